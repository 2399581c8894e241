#!/usr/bin/env python3
"""How long scripts/test and .ci/run last took from a clean checkout, beside their targets. They record it here."""

import argparse
import json
import os
import sys
from datetime import date
from pathlib import Path

RECORDS = Path(__file__).resolve().parents[1] / ".cache" / "times"
# The script, its target, and the most minutes that meet that.
CHECKS = {"test": ("scripts/test", "about 10", 12), "ci": (".ci/run", "under 40", 40)}


def record(name: str, seconds: float) -> None:
    RECORDS.mkdir(parents=True, exist_ok=True)
    timing = {"minutes": seconds / 60, "cores": len(os.sched_getaffinity(0)), "date": str(date.today())}
    draft = RECORDS / f"{name}.part"
    draft.write_text(json.dumps(timing))
    draft.replace(RECORDS / name)


def show(name: str) -> bool:
    """False if the target was missed."""
    script, target, most = CHECKS[name]
    found, met = "not timed yet; run it in a clean checkout", True
    if (RECORDS / name).exists():
        timing = json.loads((RECORDS / name).read_text())
        found, met = "{minutes:.1f} on {cores} cores, on {date}".format(**timing), timing["minutes"] < most
    print(f"minutes for {script}: {found} ({target} on two cores){'' if met else ' MISSED'}")
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, help="not used; scripts/benchmark gives it to every benchmark")
    parser.add_argument("--record", nargs=2, metavar=("NAME", "SECONDS"), help="never fails: no check rests on a time")
    arguments = parser.parse_args()
    if arguments.record:
        name, seconds = arguments.record
        record(name, float(seconds))
        show(name)
        return 0
    met = [show(name) for name in CHECKS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
