#!/usr/bin/env python3
"""Times whole commands beside a hand-written SimGrid program. Exits with 1 if a figure misses its target."""

import argparse
import sys
from pathlib import Path

from jobs import cholesky_tasks, simulation, stream_job
from measuring import judge, measure_in_turn

STREAM_TASKS = 1_000_000
BASELINE_TASKS = {4: 100_000, 64: 25_600}
CHOLESKY_TILES = 80


def stream(build: Path, repeats: int, gpus: int, target: float) -> bool:
    baseline = [build / "simgrid-stream", gpus, BASELINE_TASKS[gpus]]
    ours, theirs = measure_in_turn([stream_job(build, gpus, STREAM_TASKS), baseline], repeats)
    rate, their_rate = STREAM_TASKS / ours.seconds, BASELINE_TASKS[gpus] / theirs.seconds
    fast = judge(
        f"stream, {gpus} GPUs: {rate:,.0f} tasks/s over SimGrid's {their_rate:,.0f}", rate / their_rate, target
    )
    return judge("  bytes of peak memory a task", ours.peak_bytes / STREAM_TASKS, 400, at_most=True) and fast


def cholesky(build: Path, repeats: int, policy: str) -> bool:
    job = simulation(build, f"cholesky:tiles={CHOLESKY_TILES},tile=960", "cores-and-gpus", policy)
    ours, theirs = measure_in_turn([job, [build / "simgrid-stream", 4, BASELINE_TASKS[4]]], repeats)
    rate, their_rate = cholesky_tasks(CHOLESKY_TILES) / ours.seconds, BASELINE_TASKS[4] / theirs.seconds
    return judge(f"Cholesky, {policy}: {rate:,.0f} tasks/s over SimGrid's {their_rate:,.0f}", rate / their_rate, 3)


def planning(build: Path, repeats: int) -> bool:
    """All that the run under HEFT takes beyond making the graph counts as planning, its own simulation included."""
    workload = "layered:tasks=100000,width=50,density=0.05"
    runs = [simulation(build, workload, "gpus", name, "--set", "devices.gpu.count=16") for name in ("heft", "dmda")]
    heft, dmda, making = measure_in_turn([*runs, [build / "hetsched", "inspect", workload]], repeats)
    plan, simulate = heft.seconds - making.seconds, dmda.seconds - making.seconds
    figure = f"HEFT, 100,000 tasks on 16 devices: {plan:.3f} s over one simulation's {simulate:.3f} s"
    return judge(figure, plan / simulate, 10, at_most=True)


def start_up(build: Path, repeats: int) -> bool:
    ours, theirs = measure_in_turn([stream_job(build, 4, 100), [build / "simgrid-stream", 4, 0]], 5 * repeats)
    figure = f"100 tasks: {ours.seconds * 1e3:.1f} ms over SimGrid's start of {theirs.seconds * 1e3:.1f} ms"
    return judge(figure, ours.seconds / theirs.seconds, 1 / 3, at_most=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the folder that holds hetsched")
    parser.add_argument("--repeats", type=int, default=7)
    arguments = parser.parse_args()
    build, repeats = arguments.build, arguments.repeats
    met = [
        stream(build, repeats, 4, 20),
        stream(build, repeats, 64, 30),
        cholesky(build, repeats, "dmda"),
        cholesky(build, repeats, "dmdas"),
        planning(build, repeats),
        start_up(build, repeats),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
