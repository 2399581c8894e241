"""The files and commands of the first release. Other tests open its samples and run its example programs."""

import os
import subprocess

import pytest
from manual import commands_in
from manual_plan import run

README_COMMAND = """compare cholesky:tiles=10,tile=960 --platform examples/node.yaml
  --set devices.gpu.link.bandwidth=6GB/s
  --policy heft --policy dmda --policy dmdas --policy heteroprio --policy eager --report report.html"""
README_OUTPUT = """heft wins, finishing in 79.21 ms, 10.2% less time than dmda.
  policy      makespan  vs best  vs bound     moved   energy  compute  copy  prepare  wait  bottleneck
  heft        79.21 ms     best    +13.9%  1.143 GB  61.14 J      96%    4%       0%    0%  gpu0
  dmda        88.21 ms   +11.4%    +26.8%  799.9 MB  62.18 J      91%    9%       0%    0%  gpu1
  dmdas       99.99 ms   +26.2%    +43.7%  733.6 MB  63.91 J      90%   10%       0%    0%  gpu0
  heteroprio  163.9 ms     2.1x      2.4x  1.272 GB  73.59 J      71%   29%       0%    0%  dependencies
  eager       369.9 ms     4.7x      5.3x  1.161 GB  107.3 J     100%    0%       0%    0%  cpu0"""


@pytest.fixture(autouse=True)
def checkout(hetsched, root):
    for folder in ("examples", "traces"):
        (hetsched.folder / folder).symlink_to(root / folder)


def test_its_examples_samples_and_recordings_are_unedited(root):
    """Editing one along with the code would hide a broken promise from the tests that use it."""
    subprocess.run(["sha256sum", "--check", "--quiet", "tests/released/first-files.sha256"], cwd=root, check=True)


def test_the_command_of_its_readme_prints_what_that_showed(hetsched):
    printed = hetsched(*README_COMMAND.split()).stdout.splitlines()
    assert [line for line in README_OUTPUT.splitlines() if line not in printed] == []


def test_the_commands_of_its_manual_succeed(hetsched, root, simgrid):
    commands = commands_in("sh", (root / "tests/released/first-commands.txt").read_text())
    assert commands
    run(commands, cwd=hetsched.folder, env=os.environ | {"PATH": f"{hetsched.build}:{os.environ['PATH']}"})
