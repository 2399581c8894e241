import json
import runpy


def test_the_page_shows_every_stored_validation(root):
    study = root / "experiments/studies/accuracy"
    show = runpy.run_path(str(study / "show.py"))
    page = (study / "README.md").read_text()
    reports = {file.stem: json.loads(file.read_text()) for file in study.glob("*/seed-*.json")}
    for report in reports.values():
        assert show["summary"]([report]).splitlines()[-1] in page
    shipped = reports["seed-93763"]
    assert f"validate, seed {shipped['seed']}" in (root / "models/platforms/h100-xeon.yaml").read_text()
    reported = [json.loads(file.read_text()) for file in study.glob("runs/*.json")]
    assert show["together"](reported) in (root / "docs/accuracy.md").read_text().replace("**", "")
    assert show["tables"](shipped) in page
    assert show["plot"](shipped) == (root / "docs/images/accuracy.svg").read_text()


def test_the_shipped_calibration_runs_under_the_checker_with_no_warning(hetsched):
    done = hetsched(
        "compare",
        "cholesky:tiles=4,tile=240",
        "--platform",
        "h100-xeon",
        "--policy",
        "heft",
        "--policy",
        "eager",
        "--check",
    )
    assert done.stderr == ""
