#!/usr/bin/env python3
"""Times reading tasks from JSON Lines against simulating them, at two sizes. Exits with 1 on a miss."""

import argparse
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = (100_000, 1_000_000)
REPEATS = 15
MOST_RATIO = 3
PLATFORM = Path(__file__).resolve().parents[1] / "platforms" / "gpus.yaml"


def measure(build: Path, tasks: int) -> list[float]:
    """Medians, for each task: seconds reading, peak bytes, seconds simulating. A task is three lines of the file."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "stream.jsonl"
        stream = f"stream:chains=4,tasks={tasks},in=1MB,out=0.5MB,time=100us"
        subprocess.run([build / "hetsched", "convert", stream, "--out", file], check=True)
        runs = [subprocess.check_output([build / "read-and-simulate", file, PLATFORM]).split() for _ in range(REPEATS)]
    return [statistics.median(map(float, column)) / tasks for column in zip(*runs, strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="the folder that holds hetsched")
    build = parser.parse_args().build.resolve()
    subprocess.run(["cmake", "--build", build, "--target", "read-and-simulate"], check=True, stdout=subprocess.DEVNULL)
    print(f"    tasks  read, us/task  simulate, us/task  ratio (target: {MOST_RATIO})  peak bytes/task")
    met = []
    for tasks in SIZES:
        read, memory, simulate = measure(build, tasks)
        met.append(read <= MOST_RATIO * simulate)
        row = f"{tasks:9,}  {read * 1e6:13.2f}  {simulate * 1e6:17.2f}  {read / simulate:17.2f}  {memory:15.0f}"
        print(row if met[-1] else f"{row}  MISSED")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
