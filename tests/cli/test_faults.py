"""Inputs that once got a wrong answer, one to a folder of tests/faults.

A case.json holds a "command" and what to "expect" of it. Without them, the folder has a script `check`, which is
given the program and exits with 0 if the answer is right.
"""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

FAULTS = sorted(case.parent for case in (Path(__file__).resolve().parents[1] / "faults").glob("*/case.json"))


@pytest.mark.parametrize("folder", FAULTS, ids=lambda folder: folder.name)
def test_a_fault_stays_mended(hetsched, folder, request):
    if folder.name.startswith("simgrid"):
        request.getfixturevalue("simgrid")
    if any(folder.glob("*.c")) and hetsched.built_with("-fsanitize"):
        pytest.skip("a sanitized recorder cannot be loaded into a plain program")
    case = json.loads((folder / "case.json").read_text())
    if any(".py" in word for word in case.get("command", [])) and hetsched.built_with("HETSCHED_PYTHON:BOOL=OFF"):
        pytest.skip("this build has no Python")
    shutil.copytree(folder, hetsched.folder, dirs_exist_ok=True)
    if "expect" in case:
        hetsched.meets(case["expect"], *case["command"], tolerance=1e-6, why=case.get("why"))
        return
    command = [hetsched.folder / "check", hetsched.path]
    done = subprocess.run(command, cwd=hetsched.folder, capture_output=True, text=True, errors="replace", check=False)
    assert done.returncode == 0, f"{case.get('why')}\n{done.stdout}{done.stderr}"
