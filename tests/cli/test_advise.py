"""`advise`, on recordings worked out by hand and on real ones."""

import subprocess
import sys

import pytest
from recordings import Script, span_after, two_steps

SOLVER = "traces/recorded/h100-clblast-solver.jsonl.gz"


def test_the_critical_path_is_summed_by_kind_and_by_name(hetsched):
    advice = hetsched.json("advise", two_steps().save(hetsched))
    assert advice["recorded_s"] == advice["unprofiled_s"] == pytest.approx(1004e-6)
    assert [(part["kind"], round(part["time_s"] * 1e6)) for part in advice["time"]] == [
        ("copies", 2 * (240 + 6)),
        ("kernels", 400),
        ("driver delays", 2 * (20 + 3 + 2 + 6)),
        ("host work", 2 * 20),  # the work between the launches hides behind the first kernel
        ("launch calls", 2 * 5),
    ]
    first = advice["critical_path"][0]
    assert (first["name"], first["count"]) == ("uploads from pageable memory", 2)


def test_a_combination_is_listed_only_if_each_part_earns_its_place(hetsched):
    source = two_steps().save(hetsched)
    advice = hetsched.json("advise", source)["advice"]
    # At 53 GB/s an upload is over before the launch that needs it, so `prefetch` adds nothing; `graph` gains 2%.
    assert [(option["changes"], option["within_error"]) for option in advice][:2] == [
        (["pinned"], False),
        (["graph"], True),
    ]
    assert all(len(option["changes"]) == 1 for option in advice)
    text = hetsched("advise", source).stdout
    assert "within the error" in text
    assert "CL_MEM_ALLOC_HOST_PTR" in text


def test_with_nothing_to_gain_it_says_so(hetsched):
    script = Script()
    script.kernel("\x1b[31mred", 0, 100)
    text = hetsched("advise", script.save(hetsched)).stdout
    assert "No change gains more than the error" in text
    assert "\x1b" not in text


def test_compiling_comes_first_for_the_shipped_solver_in_one_screen(hetsched, root):
    lines = hetsched("advise", root / SOLVER).stdout.splitlines()
    assert "in compiling. With cached-builds" in lines[2]
    assert len(lines) <= 40


@pytest.mark.parametrize("on", [(), ("--platform", "h100-xeon")])
@pytest.mark.parametrize("source", [SOLVER, "traces/recorded/h100-resnet18-inference.json.gz"])
def test_each_figure_is_what_run_gives_for_those_changes(hetsched, root, source, on):
    advice = hetsched.json("advise", root / source, *on)
    times = [option["makespan_s"] for option in advice["advice"]]
    assert len(times) > 1
    assert times == sorted(times)
    for option in advice["advice"] + advice["twice_as_fast"]:
        assert span_after(hetsched, root / source, *option["changes"], options=on) == pytest.approx(
            option["makespan_s"] * 1e6
        )


def test_a_platforms_build_is_compiling_even_where_the_recorded_one_was_quick(hetsched):
    script = Script()
    script.host(1000, "build")
    platform = hetsched.write(
        "p.yaml", "version: 1\ndevices: [{name: other, build: {time: 200 ms}, link: {bandwidth: 1 GB/s}}]"
    )
    advice = hetsched.json("advise", two_steps(script).save(hetsched), "--platform", platform)
    assert (advice["time"][0]["kind"], advice["time"][0]["time_s"]) == ("builds", pytest.approx(0.4))
    assert advice["advice"]
    assert all(option["within_error"] or "cached-builds" in option["changes"] for option in advice["advice"])


def test_a_workload_that_is_no_recording_is_refused(hetsched):
    assert "this is no recording" in hetsched("advise", "cholesky:tiles=3", status=2).stderr


def check(hetsched, root, folder, *limits):
    script = root / "experiments/studies/what-if/check.py"
    done = subprocess.run(
        [sys.executable, script, hetsched.path, folder, *limits], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_changes_really_made_to_the_development_loops_are_predicted(hetsched, root, public_data):
    check(hetsched, root, public_data / "what-if", "0.04", "0.15")


@pytest.mark.parametrize(("suite", "limits"), [("second-suite", ("0.05", "0.2")), ("denoise", ("0.1", "0.1"))])
def test_the_published_errors_are_those_of_the_stored_suites(hetsched, root, suite, limits):
    table = check(hetsched, root, root / "experiments/studies/what-if" / suite, *limits)
    assert table in (root / "docs/accuracy.md").read_text()
