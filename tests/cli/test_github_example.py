"""Runs the shell steps of examples/ci/github-actions.yml as GitHub would, in a repository laid out as its comment says.

scripts/ci.d/installs sets HETSCHED_WHEEL. Without it the build stands in for the step that installs.
"""

import os
import shutil
import subprocess
import sys

import pytest
import yaml
from conftest import ROOT

STEPS = yaml.safe_load((ROOT / "examples/ci/github-actions.yml").read_text())["jobs"]["sweep"]["steps"]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """The folder of programs that setup-python puts on the path, if a wheel is to be installed."""
    if "HETSCHED_WHEEL" not in os.environ:
        return None
    folder = tmp_path_factory.mktemp("python")
    subprocess.run([sys.executable, "-m", "venv", "--system-site-packages", folder], check=True)
    return folder / "bin"


@pytest.fixture
def job(hetsched, python):
    """Gives the name of the step that failed, if one did, and the summary."""
    shutil.copytree(ROOT / "examples/ci", hetsched.folder / "ci")
    summary = hetsched.folder / hetsched.write("step-summary", "")
    variables = {"${{ vars.HETSCHED_WHEEL }}": os.environ.get("HETSCHED_WHEEL")}
    runner = os.environ | {"PATH": f"{python or hetsched.build}:/usr/bin", "GITHUB_STEP_SUMMARY": str(summary)}

    def run():
        failed = []
        for step in STEPS:
            if "run" not in step or (failed and step.get("if") != "always()"):
                continue
            if python is None and step["run"].startswith("pip install"):
                continue
            environment = runner | {name: variables[value] for name, value in step.get("env", {}).items()}
            if subprocess.run(["bash", "-e", "-c", step["run"]], cwd=hetsched.folder, env=environment).returncode != 0:
                failed.append(step["name"])
        return failed, summary.read_text()

    return run


def edit_experiment(hetsched, old, new):
    file = hetsched.folder / "ci/experiment.yaml"
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_the_example_passes_and_leaves_its_report_where_the_last_step_looks(hetsched, job):
    failed, summary = job()
    assert failed == []
    assert "Scheduling gates" in summary
    assert "FAILED" not in summary
    assert (hetsched.folder / STEPS[-1]["with"]["path"] / "report.html").is_file()


@pytest.mark.parametrize(
    ("old", "new"), [("tiles=8", "tiles=10"), ("policy: dmda, beats: eager", "policy: eager, beats: dmda")]
)
def test_a_slower_run_or_a_broken_gate_fails_the_job_and_shows_in_the_summary(hetsched, job, old, new):
    edit_experiment(hetsched, old, new)
    failed, summary = job()
    assert failed == ["Sweep"]
    assert "FAILED" in summary


def test_a_refused_experiment_fails_the_sweep_alone(hetsched, job):
    edit_experiment(hetsched, "seeds:", "sedes:")
    assert job() == (["Sweep"], "")
