#!/usr/bin/env python3
"""A million tasks on 1,024 GPUs in 128 nodes, against as many tasks for each GPU on one such node."""

import argparse
import sys
from pathlib import Path

from jobs import simulation, stream_workload
from measuring import Command, instructions, judge, measure_once

NODES = 128
GPUS_IN_NODE = 8


def stream(build: Path, nodes: int, tasks: int, policy: str, direct: bool) -> Command:
    """All inputs come from the first node, and all outputs go there. The noise keeps copies from ending together."""
    workload = stream_workload(nodes * GPUS_IN_NODE, tasks)
    settings = ["--set", f"nodes.n.count={nodes}", "--set", f"nodes.n.nic.direct={direct}"]
    return simulation(build, workload, "nodes", policy, "--noise", "10%", *settings)


def instructions_a_task(build: Path, nodes: int, tasks: int, policy: str, direct: bool) -> float:
    few = tasks // 10
    counts = [instructions(stream(build, nodes, count, policy, direct)) for count in (few, tasks)]
    return (counts[1] - counts[0]) / (tasks - few)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the folder that holds hetsched")
    parser.add_argument("--tasks", type=int, default=1_000_000, help="of the runs whose instructions are counted")
    options = parser.parse_args()
    met = []
    for policy, direct in [("eager", True), ("eager", False), ("dmda", True)]:
        name = f"{policy}, {'direct cards' if direct else 'through the hosts'}"
        # dmda asks every device about every task, so its cost grows with them. It is shown, and not judged.
        tasks = options.tasks // (20 if policy == "dmda" else 1)
        one, all_nodes = (instructions_a_task(options.build, n, tasks, policy, direct) for n in (1, NODES))
        print(f"{name}: {one:,.0f} instructions a task on one node, {all_nodes:,.0f} on {NODES}")
        if policy == "dmda":
            continue
        met.append(judge(f"{name}: instructions, against one node", all_nodes / one, 3, at_most=True))
        peak = measure_once(stream(options.build, NODES, 1_000_000, policy, direct)).peak_bytes
        met.append(judge(f"{name}: peak memory of a million tasks, in GB", peak / 1e9, 1, at_most=True))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
