import json
import runpy


def test_the_page_shows_the_stored_validation(root):
    study = root / "experiments/studies/accuracy"
    show = runpy.run_path(str(study / "show.py"))
    report = json.loads((study / "h100-xeon.json").read_text())
    page = (study / "README.md").read_text()
    assert show["tables"](report) in page
    others = [json.loads(file.read_text()) for file in sorted(study.glob("other-runs/*.json"))]
    assert show["summary"]([report, *others]) in page
    assert all(sum(show["checks_off"](report)) <= sum(show["checks_off"](other)) for other in others)
    assert show["plot"](report) == (root / "docs/images/accuracy.svg").read_text()


def test_the_page_shows_every_stored_run_of_pairs_and_energy(root):
    page = (root / "experiments/studies/accuracy/README.md").read_text()
    reports = [json.loads(file.read_text()) for file in root.glob("experiments/studies/accuracy/loads/*.json")]
    assert reports
    for report in reports:
        [row] = [line for line in page.splitlines() if line.startswith(f"| {report['seed']} |")]
        for loads in report["pairs"], report["energy"]:
            assert f"| {loads['median_error']:.1%}, {max(abs(case['error']) for case in loads['cases']):.0%} |" in row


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
