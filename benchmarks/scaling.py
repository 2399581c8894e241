#!/usr/bin/env python3
"""What ten times the tasks cost under each online policy. Exits with 1 if a figure misses its target."""

import argparse
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jobs import cholesky_tasks, simulation
from measuring import Command, instructions, measure_once

MOST_INSTRUCTIONS = 13
MOST_MEMORY = 12
MOST_BYTES = 3e9
MOST_READY = 1_000_000
POLICIES = (
    "eager random round-robin lws dmda dmdas heteroprio met min-min max-min sufferage energy "
    "first-device shortest-queue fair-share virtcl reconfig-aware adaptive tornado static-share dynamic-pull"
)
# They cost each ready task against the rest of its batch, so their work a task grows until batches are full.
# Only their memory is measured.
SCANNING = {"min-min", "max-min", "sufferage"}

# A shape gives a command for about so many tasks, and their exact number.
Shape = Callable[[Path, str, int], tuple[Command, int]]


def chains(build: Path, policy: str, tasks: int) -> tuple[Command, int]:
    return simulation(build, f"stream:chains=4,tasks={tasks},in=1MB,out=0.5MB", "gpus", policy), tasks


def ready_at_once(build: Path, policy: str, tasks: int) -> tuple[Command, int]:
    workload = f"stream:chains={min(tasks, MOST_READY)},tasks={tasks},in=1MB,out=0.5MB"
    return simulation(build, workload, "gpus", policy), tasks


def one_buffer(build: Path, policy: str, tasks: int) -> tuple[Command, int]:
    return simulation(build, f"stream:chains={min(tasks, MOST_READY)},tasks={tasks},shared=1MB", "gpus", policy), tasks


def eviction(build: Path, policy: str, tasks: int) -> tuple[Command, int]:
    tiles = round((6 * tasks) ** (1 / 3)) - 1
    sixteen_tiles = ["--set", "devices.gpu.memory=60MB", "--set", "devices.gpu.speed=2e12"]
    return simulation(build, f"cholesky:tiles={tiles},tile=960", "gpus", policy, *sixteen_tiles), cholesky_tasks(tiles)


SHAPES: dict[str, Shape] = {
    "four chains": chains,
    "ready at once": ready_at_once,
    "one buffer": one_buffer,
    "eviction": eviction,
}


def growth(shape: Shape, build: Path, policy: str, most: int, cost: Callable[[Command], int]) -> tuple[float, int]:
    """The cost of `most` tasks over that of exactly a tenth as many, and the former."""
    (small, few), (large, many) = shape(build, policy, most // 10), shape(build, policy, most)
    largest = cost(large)
    return largest / cost(small) * 10 * few / many, largest


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the folder that holds hetsched")
    parser.add_argument("--counted", type=int, default=10_000_000, help="most tasks whose instructions are counted")
    parser.add_argument("--tasks", type=int, default=10_000_000, help="most tasks whose memory is measured")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("policies", nargs="*", default=POLICIES.split())
    options = parser.parse_args()

    def row(case: tuple[str, str]) -> tuple[str, bool]:
        policy, name = case
        memory, peak = growth(SHAPES[name], options.build, policy, options.tasks, lambda c: measure_once(c).peak_bytes)
        met = memory <= MOST_MEMORY and peak <= MOST_BYTES
        figures = f"{memory:8.1f}{peak / 1e9:9.2f}"
        if policy not in SCANNING:
            work, counted = growth(SHAPES[name], options.build, policy, options.counted, instructions)
            met = met and work <= MOST_INSTRUCTIONS
            figures += f"{work:14.1f}{counted / options.counted:9.0f}"
        return f"{policy:16}{name:14}{figures}{'' if met else '  MISSED'}", met

    print(f"{'policy':16}{'shape':14}{'memory':>8}{'peak GB':>9}{'instructions':>14}{'a task':>9}")
    all_met = True
    with ThreadPoolExecutor(options.jobs) as pool:
        for text, met in pool.map(row, [(policy, name) for policy in options.policies for name in SHAPES]):
            print(text, flush=True)
            all_met = all_met and met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
