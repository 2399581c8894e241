#!/usr/bin/env python3
"""Fails if a simulated task takes too many instructions. A count does not depend on the machine's load."""

import argparse
import sys
from pathlib import Path

from jobs import cholesky_tasks, simulation, stream_job
from measuring import Command, instructions, judge


def within(name: str, small: Command, large: Command, added_tasks: int, most: int) -> bool:
    each = (instructions(large) - instructions(small)) / added_tasks
    return judge(f"instructions a task, {name}", round(each), most, at_most=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the folder that holds hetsched")
    parser.add_argument("--guard", action="store_true", help="CI's budgets, just above what is reached, for targets")
    arguments = parser.parse_args()
    build = arguments.build
    stream, cholesky = (4050, 7350) if arguments.guard else (4000, 8500)
    few, many = (simulation(build, f"cholesky:tiles={tiles},tile=960", "cores-and-gpus", "dmdas") for tiles in (20, 50))
    met = [
        within("stream job held whole", stream_job(build, 4, 1000), stream_job(build, 4, 51_000), 50_000, stream),
        within("stream job streamed", stream_job(build, 4, 300_000), stream_job(build, 4, 600_000), 300_000, stream),
        within("Cholesky under dmdas", few, many, cholesky_tasks(50) - cholesky_tasks(20), cholesky),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
