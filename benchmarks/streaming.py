#!/usr/bin/env python3
"""The peak memory of runs that stream. Exits with 1 if a figure misses its target."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from jobs import simulation, stream_job, stream_workload
from measuring import judge, measure_once

GENERATED_TASKS = 100_000_000
FILE_TASKS = (300_000, 3_000_000)


def peak_from_file(build: Path, tasks: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "stream.jsonl"
        subprocess.run([build / "hetsched", "convert", stream_workload(4, tasks), "--out", file], check=True)
        return measure_once(simulation(build, str(file), "gpus", "dmda")).peak_bytes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the folder that holds hetsched")
    build = parser.parse_args().build
    peak = measure_once(stream_job(build, 4, GENERATED_TASKS)).peak_bytes
    generated = judge(f"{GENERATED_TASKS:,} generated tasks under dmda, peak MB", peak / 1e6, 1000, at_most=True)
    few, many = (peak_from_file(build, tasks) for tasks in FILE_TASKS)
    figure = (
        f"JSON Lines: {many / 1e6:.0f} MB for {FILE_TASKS[1]:,} tasks over {few / 1e6:.0f} MB for {FILE_TASKS[0]:,}"
    )
    return 0 if judge(figure, many / few, 1.5, at_most=True) and generated else 1


if __name__ == "__main__":
    sys.exit(main())
