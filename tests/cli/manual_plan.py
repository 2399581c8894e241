#!/usr/bin/python3
"""Deals every command of the manual to the part of CI that runs it. As a program, runs one part in this folder."""

import argparse
import re
import subprocess
import sys

from manual import PAGES, commands_of

# (page, command, part, the file that runs the part). The first row whose patterns match decides.
PARTS = [
    ("README.md", "^scripts/", "start", ".ci/run"),
    ("docs/walkthroughs/", "", "walkthrough", "tests/cli/test_docs.py"),
    ("docs/development.md", "", "by-hand", "scripts/ci.d/by-hand"),
    ("docs/performance.md", "^scripts/benchmark", "benchmark", "scripts/ci.d/hot-path"),
    ("docs/installing.md", "make-wheel|venv|^pip", "pip", "scripts/ci.d/installs"),
    ("docs/installing.md", "^scripts/|^cmake --preset", "build", "scripts/ci.d/installs"),
    ("docs/installing.md", "", "system", "scripts/ci.d/installs"),
    ("docs/writing-policies.md", "plugins", "plugin", "scripts/ci.d/installs"),
    ("", " --slurm", "slurm", "scripts/ci.d/slurm"),
    ("", "sweep experiments/studies/|search/table.py", "studies", "scripts/ci.d/studies"),
    ("", r"\bsampling\b|blast\.json", "public", "tests/cli/test_docs.py"),
    ("", "", "pages", "tests/cli/test_docs.py"),
]

# (page, as written, as run). Everything else runs as written.
SUBSTITUTIONS = [
    # CI has no GPU, and no time for a full measurement.
    ("docs/recordings.md", "gpu 8192 30", "cpu 64 10"),
    ("docs/policies.md", "table.py", "table.py --seeds 1"),
    # No test may depend on a timing.
    ("docs/recordings.md", "--device gpu", "--device cpu --pairs 1 --limit inf"),
    # The system stays as it is, and lends its pandas and matplotlib.
    ("docs/installing.md", "sudo apt install", "apt install --simulate"),
    ("docs/installing.md", "-m venv", "-m venv --system-site-packages"),
    ("docs/installing.md", "/path/to/hetsched", "$PWD"),
]


def row_of(page, command):
    return next(row for row in PARTS if re.search(row[0], page) and re.search(row[1], command))


def as_run(page, command):
    for where, written, run in SUBSTITUTIONS:
        if where == page:
            command = command.replace(written, run)
    return command


def commands_for(part, pages=PAGES):
    return [
        as_run(page, command)
        for page in pages
        for command in commands_of(PAGES[page])
        if row_of(page, command)[2] == part
    ]


def run(commands, **options):
    for command in commands:
        print(f"$ {command}", flush=True)
        subprocess.run(["bash", "-e", "-o", "pipefail", "-c", command], check=True, **options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part")
    parser.add_argument("--list", action="store_true", help="print the commands instead")
    arguments = parser.parse_args()
    commands = commands_for(arguments.part)
    if not commands:
        sys.exit(f"failed: the manual has no command for the part '{arguments.part}'")
    if arguments.list:
        print(*commands, sep="\n")
    else:
        try:
            run(commands)
        except subprocess.CalledProcessError as error:
            sys.exit(f"failed with status {error.returncode}: {error.cmd[-1]}")
