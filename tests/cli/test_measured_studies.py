"""The five systems' published runs: their predictions repeat with no device, and their pages hold their figures."""

import importlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from manual import PAGES, ROOT

RUNS = ROOT / "experiments/studies/systems/runs"
RESULTS = sorted(RUNS.glob("*/*.jsonl"))
each_result = pytest.mark.parametrize("results", RESULTS, ids=lambda path: f"{path.parent.name}-{path.stem}")


@pytest.fixture
def suite(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    return lambda module: importlib.import_module(f"experiments.studies.systems.{module}")


@pytest.fixture
def predict(hetsched, monkeypatch):
    monkeypatch.setenv("OCL_ICD_VENDORS", str(hetsched.folder))  # which hides every device

    def again(folder, study):
        command = [sys.executable, "-m", "experiments.studies.systems", "predict", folder, "--study", study]
        return subprocess.run(
            [*command, "--hetsched", hetsched.path], cwd=ROOT, capture_output=True, text=True, check=False
        )

    return again


@each_result
def test_a_published_prediction_repeats_with_no_device(predict, results):
    done, count = predict(results.parent, results.stem), len(results.read_text().splitlines())
    assert (done.returncode, done.stdout) == (0, f"{results.stem}: {count} of {count} predictions are as stored\n")


def test_a_prediction_that_its_calibration_does_not_give_fails(hetsched, predict):
    platform = shutil.copytree(RUNS / "first", hetsched.folder / "run") / "vcomputelib/platform.yaml"
    platform.write_text(platform.read_text().replace("record: 5.256 us", "record: 6 us"))
    done = predict(hetsched.folder / "run", "vcomputelib")
    assert done.returncode == 1
    assert "0 of 20 predictions are as stored" in done.stdout


def test_a_folder_with_no_prediction_to_repeat_is_refused(hetsched, predict):
    shutil.copy(RUNS / "first/platform.yaml", hetsched.folder)
    done = predict(hetsched.folder, "chai")
    assert done.returncode == 2
    assert "has no results of chai" in done.stderr


def test_the_summary_holds_cases_to_both_gates(suite):
    def case(workload, predicted, *runs):
        return suite("harness").Case(workload, str(predicted), [], predicted=predicted, runs=list(runs))

    # The errors are -4%, +25%, -50% and 0. The first pick loses by 4.2%, and the second by 33%.
    cases = [case("a", 24, 25, 20, 99), case("a", 30, 24), case("b", 2, 4), case("b", 3, 3), case("c", 1)]
    assert suite("tables").summary(cases) == (
        "Over the 4 of 5 cases that ran, the median error is 14.5% (gate **missed**) and the worst 50%. "
        "The pick is right on 1 of 2 workloads (gate **missed**)."
    )


@each_result
def test_a_page_has_the_summary_of_every_run(suite, results):
    cases = suite("harness").Run(Path(), results.parent).load(results.stem)
    assert suite("tables").summary(cases) in " ".join(PAGES[f"docs/systems/{results.stem}.md"].split())


@pytest.mark.parametrize("study", sorted({path.stem for path in RESULTS}))
def test_a_pages_tables_hold_the_stored_times(suite, study):
    tables = re.findall(r"^\| (\w+) run \|(.*)\|\n.*\n((?:\|.*\n)+)", PAGES[f"docs/systems/{study}.md"], re.MULTILINE)
    assert tables
    for run, head, rows in tables:
        stored = suite("tables").rivals(suite("harness").Run(Path(), RUNS / run.lower()).load(study))
        for row in rows.splitlines():
            workload, *cells = map(str.strip, row.strip("|").split("|"))
            for variant, cell in zip(map(str.strip, head.split("|")), cells, strict=True):
                case = stored[workload].get(variant)
                expected = [1e3 * case.predicted, 1e3 * case.measured] if case else []
                assert [float(time) for time in cell.split("/") if time] == pytest.approx(expected, rel=0.005)


def test_tornadovms_page_has_the_gains_of_its_sweep(suite):
    cases = suite("harness").Run(Path(), RUNS / "third").load("tornadovm")
    assert "Over 9 workloads" in suite("tornadovm").gains(cases)
    assert suite("tornadovm").gains(cases) in PAGES["docs/systems/tornadovm.md"]
