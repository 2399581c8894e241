import json
import math
import os
import sqlite3
import statistics
import subprocess
from xml.etree import ElementTree

import pytest
from experiment_folder import GPUS, PLATFORM, experiment, outputs, rows

RANDOM = 'four.yaml, {name: random, source: "layered:tasks=30"}'


def test_a_row_per_combination_in_the_order_written(hetsched):
    done = hetsched("sweep", experiment(hetsched, GPUS, "seeds: 2", policies="eager, dmda"), "--out", "out")
    table = rows(hetsched)
    assert list(table[0])[:6] == ["workload", "platform", "policy", "seed", "status", "error"]
    expected = [
        ("1", "eager", 10),
        ("1", "dmda", 4),
        ("2", "eager", 10),
        ("2", "dmda", 2),
        ("4", "eager", 10),
        ("4", "dmda", 1),
    ]
    assert [(row["gpus"], row["policy"], round(1000 * float(row["makespan_s"]), 9), row["seed"]) for row in table] == [
        (*cell, seed) for cell in expected for seed in "12"
    ]
    # The geometric mean of 4, 2 and 1 ms is 2 ms, against 10 ms.
    assert "dmda wins: its makespan is 80.0% below that of eager on every seed" in done.stdout
    assert "Of the 3 cases, dmda clearly wins 3. Against eager, dmda spends 8 ms less with kernels" in done.stdout
    assert "out/report.html" in done.stdout
    assert "12 of 12 simulations" in done.stderr


def test_the_bytes_do_not_depend_on_the_number_of_jobs(hetsched):
    file = experiment(hetsched, GPUS, "seeds: 5", "noise: 20%", workloads=RANDOM, policies="random, lws, heft")
    printed = {
        hetsched("sweep", file, "--out", "out" + jobs, "--jobs", jobs).stdout.split("results:")[0] for jobs in "17"
    }
    assert outputs(hetsched, "out1") == outputs(hetsched, "out7")
    assert len(printed) == 1


def test_each_row_is_repeated_by_its_command(hetsched):
    file = experiment(
        hetsched,
        "seeds: [3, 8]",
        "noise: [measured, 7%]",
        "warm_up: 20 ms",
        "check: true",
        "axes:",
        "  load: {workload: rate, values: [400], only: [open]}",
        "  beta: {policy: beta, values: [1, 9], only: [dmda]}",
        "  wrong: {option: estimate_error, values: [130%]}",
        "  link: {platform: devices.gpu.link, values: [{bandwidth: 2 GB/s, latency: 1 us}]}",
        workloads=RANDOM + ', {name: open, source: "poisson:jobs=30"}',
        platforms="{name: wide, source: node.yaml, set: {devices.cpu.count: 2}}",
        policies="random, dmda",
    )
    hetsched("sweep", file, "--out", "out")
    environment = {**os.environ, "PATH": str(hetsched.build)}
    table = rows(hetsched)
    for row in table:
        printed = subprocess.check_output(row["command"] + " --json", shell=True, cwd=hetsched.folder, env=environment)
        numbers = {key: value for key, value in json.loads(printed).items() if isinstance(value, int | float)}
        assert "makespan_s" in numbers
        assert {key: float(row[key]) for key in numbers} == numbers
    assert hetsched("sweep", file, "--dry-run").stdout.splitlines() == [row["command"] for row in table]


def test_a_prepared_platform_pays_for_no_build(hetsched):
    slow = "source: node.yaml, set: {devices.gpu.build.time: 1 ms}"
    platforms = f"{{name: cold, {slow}}}, {{name: prepared, prepared: true, {slow}}}"
    hetsched("sweep", experiment(hetsched, platforms=platforms, policies="dmda"), "--out", "out")
    cold, prepared = rows(hetsched)
    assert (float(cold["makespan_s"]), float(prepared["makespan_s"])) == pytest.approx((0.008, 0.004))
    assert "--prepared" in prepared["command"]


def test_the_engines_can_be_an_axis(hetsched, simgrid):
    axis = "axes: {engine: {option: engine, values: [native, simgrid]}}"
    file = experiment(hetsched, axis, "seeds: 3", workloads='"layered:tasks=20"', platforms="desktop", policies="heft")
    hetsched("sweep", file, "--out", "out", "--jobs", "3")
    makespans = [float(row["makespan_s"]) for row in rows(hetsched)]
    assert makespans[3:] == pytest.approx(makespans[:3], rel=1e-6)
    assert "--engine simgrid" in rows(hetsched)[3]["command"]


def test_warm_up_leaves_early_jobs_out(hetsched):
    jobs = "[{name: a, time: 9 ms, job: a}, {name: b, time: 1 ms, job: b, release: 50 ms}]"
    hetsched.write("jobs.yaml", f"{{version: 1, tasks: {jobs}}}")
    axis = "axes: {skip: {option: warm_up, values: [0, 10 ms]}}"
    hetsched("sweep", experiment(hetsched, axis, workloads="../jobs.yaml", policies="eager"), "--out", "out")
    assert [float(row["mean_turnaround_s"]) for row in rows(hetsched)] == pytest.approx([0.005, 0.001])


def test_rows_that_an_axis_does_not_reach_are_simulated_once(hetsched):
    axis = "axes: {beta: {policy: beta, values: [1, 2, 3], only: dmda}}"
    done = hetsched("sweep", experiment(hetsched, axis, policies="eager, dmda"), "--out", "out")
    assert "4 of 4 simulations" in done.stderr
    assert [row["makespan_s"] for row in rows(hetsched) if row["policy"] == "eager"] == ["0.01"] * 3


def test_a_recording_needs_no_platform(hetsched, public_data):
    trace = public_data / "profiler" / "h100-resnet18-inference.json.gz"
    hetsched.write("e.yaml", f"{{version: 1, workloads: ['{trace}'], policies: [eager]}}")
    hetsched("sweep", "e.yaml", "--out", "out")
    assert float(rows(hetsched)[0]["makespan_s"]) == pytest.approx(15.758e-3, rel=0.02)


def test_a_failed_run_is_a_row_and_the_others_stand(hetsched):
    file = experiment(hetsched, platforms="{name: other, source: node.yaml, set: {devices: [{name: fpga}]}}, node.yaml")
    done = hetsched("sweep", file, "--out", "out", status=1)
    table = rows(hetsched)
    assert [row["status"] for row in table] == ["failed"] * 3 + ["ok"] * 3
    assert "t0" in table[0]["error"]
    assert table[0]["makespan_s"] == table[3]["error"] == ""
    assert "eager for four.yaml on other, seed 1" in done.stdout
    assert "over 1 of 2 cases" in done.stdout


def test_rankings_match_statistics_worked_out_from_the_rows(hetsched):
    file = experiment(
        hetsched, "seeds: 5", "noise: 20%", "baseline_policy: dmda", workloads=RANDOM, policies="eager, dmda"
    )
    hetsched("sweep", file, "--out", "out")
    spans = {}
    for row in rows(hetsched):
        spans.setdefault((row["workload"], row["policy"]), []).append(float(row["makespan_s"]))
    ranked = {(row["workload"], row["policy"]): row for row in rows(hetsched, "out/rankings.csv")}
    eager, dmda = spans["random", "eager"], spans["random", "dmda"]
    ratio = statistics.mean(eager) / statistics.mean(dmda)
    residuals = [(a - ratio * b) / statistics.mean(dmda) for a, b in zip(eager, dmda, strict=True)]
    reach = 2.776445 / math.sqrt(5)
    assert [
        float(ranked["random", "eager"][key]) for key in ("mean", "half_width", "change", "change_half_width")
    ] == pytest.approx(
        [
            statistics.mean(eager),
            reach * statistics.stdev(eager),
            ratio - 1,
            reach * statistics.stdev(residuals),
        ]
    )
    means = [statistics.mean(spans[workload, "eager"]) for workload in ("four.yaml", "random")]
    assert float(ranked["", "eager"]["mean"]) == pytest.approx(statistics.geometric_mean(means))


@pytest.mark.parametrize(
    ("error", "answer"), [("70%", "within the calibration's error of 70.0%"), ("5%", "exceeds the")]
)
def test_a_lead_is_held_against_the_calibration(hetsched, error, answer):
    file = experiment(hetsched, "seeds: 2")
    hetsched.write("study/node.yaml", PLATFORM.replace("count: 1", f"source: {{kind: measured, error: {error}}}"))
    assert answer in hetsched("sweep", file, "--out", "out").stdout


def test_the_report_has_the_schedules_of_the_first_case_even_after_a_reordering(hetsched):
    for values, dmda in (("1, 2", 0.004), ("2, 1", 0.002)):
        file = experiment(hetsched, GPUS.replace("1, 2, 4", values), policies="eager, dmda")
        hetsched("sweep", file, "--out", "out")
        page = (hetsched.folder / "out/report.html").read_text()
        data, _ = json.JSONDecoder().raw_decode(page, page.index('{"schedules"'))
        assert [(one["policy"], one["chart"]["makespan_s"]) for one in data["schedules"]] == [
            ("dmda", dmda),
            ("eager", 0.01),
        ]


def test_the_folder_keeps_the_resolved_configuration(hetsched):
    hetsched("sweep", experiment(hetsched, GPUS, "noise: 5%"), "--out", "out")
    configuration = json.loads((hetsched.folder / "out/configuration.json").read_text())
    assert (configuration["noise"], configuration["seeds"], configuration["platforms"][0]["engine"]) == (
        0.05,
        [1],
        "native",
    )
    assert set(configuration["files"]) == {"study/four.yaml", "study/node.yaml"}
    hetsched.write("kept.yaml", configuration["platforms"][2]["yaml"])
    assert hetsched.json("run", "study/four.yaml", "--platform", "kept.yaml", "--policy", "dmda")["makespan_s"] == 0.001


def test_names_stay_text_in_every_output(hetsched):
    name = '=1+1 <b>|*x*</b> \'); DROP TABLE runs; -- "é" &amp;'
    quoted = json.dumps(name)
    axis = f"axes: {{{quoted}: {{option: noise, values: [0]}}}}"
    gate = f"expect: [{{policy: {quoted}, at_most: 1 ms}}]"
    file = experiment(hetsched, f"name: {quoted}", axis, gate, policies=f"{{name: {quoted}, source: dmda}}, eager")
    hetsched("sweep", file, "--out", "out", status=1)
    out = hetsched.folder / "out"
    for table in ("results.csv", "rankings.csv"):
        first = rows(hetsched, "out/" + table)[0]
        assert (first["policy"], first["'" + name]) == ("'" + name, "0")
    assert name in ElementTree.parse(out / "junit.xml").find(".//failure").text
    assert r"\<b\>\|\*x\*\</b\>" in (out / "summary.md").read_text()
    assert "<b>|" not in (out / "summary.md").read_text() + (out / "report.html").read_text()
    policy, axes = (
        sqlite3.connect(out / "results.sqlite").execute("SELECT policy, axes FROM results ORDER BY run").fetchone()
    )
    assert (policy, json.loads(axes)) == (name, {name: "0"})


@pytest.mark.parametrize(
    ("lines", "lists", "message"),
    [
        (["seed: 3"], {}, ":5: unknown key 'seed'; did you mean 'seeds'?"),
        (["seeds: 0"], {}, ":5: "),
        (["noise: 5"], {}, ":5: '5' is ambiguous"),
        (["seeds: [1, 1]"], {}, ":5: seed '1' is listed twice"),
        (["seeds: 1000000"], {}, "3000000 runs are more than the limit"),
        (["metric: makespan"], {}, ":5: unknown metric 'makespan'; did you mean 'makespan_s'?"),
        (["baseline_policy: heft"], {}, ":5: unknown policy 'heft'"),
        (["tolerances: {energy: 1%}"], {}, "did you mean 'energy_j'?"),
        ([], {"policies": "eager, dmdaa"}, ":4: policy 'dmdaa'"),
        ([], {"policies": "eager, eager"}, ":4: policy 'eager' is listed twice"),
        ([], {"policies": ""}, ":4: 'policies' is an empty list"),
        ([], {"workloads": "four.yaml, five.yaml"}, ":2: workload 'five.yaml': study/five.yaml"),
        ([], {"platforms": "recorded"}, ":2: workload 'four.yaml': it is not a recording"),
        (["axes: {n: {platform: devices.gpu.cuont, values: [1]}}"], {}, "did you mean 'count'?"),
        (["axes: {n: {platform: devices.gpu.count, values: [1, many]}}"], {}, "devices.gpu.count=many from an axis"),
        (["axes: {n: {policy: beta, values: [1]}}"], {}, ":4: policy 'eager', with beta=1 from an axis"),
        (["axes: {n: {policy: beta, values: [1], only: [dmdaa]}}"], {}, "did you mean 'dmda'?"),
        (["axes: {n: {workload: tiles, values: [1]}}"], {}, "a file has no parameters"),
        (["axes: {n: {option: nois, values: [1]}}"], {}, "did you mean 'noise'?"),
        (["axes: {n: {option: noise, values: [loud]}}"], {}, "'loud'"),
        (["axes: {n: {option: noise, values: [0]}, m: {option: noise, values: [1%]}}"], {}, "two axes set 'noise'"),
        (
            ["axes: {n: {policy: beta, values: [1]}, m: {policy: beta, values: [2]}}"],
            {"policies": "dmda"},
            "two axes set",
        ),
        (["axes: {n: {values: [1]}}"], {}, "sets nothing"),
        (["axes: {seed: {option: noise, values: [0]}}"], {}, "already a column"),
    ],
)
def test_the_whole_file_is_checked_before_anything_is_written(hetsched, lines, lists, message):
    error = hetsched("sweep", experiment(hetsched, *lines, **lists), "--out", "out", status=2).stderr
    assert "study/e.yaml:" in error
    assert message in error
    assert not (hetsched.folder / "out").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--shard 0/2", "from 1 to N, not '0/2'"),
        ("--shard 3/2", "from 1 to N, not '3/2'"),
        ("--shard 2", "from 1 to N, not '2'"),
        ("--jobs 0", "--jobs: '0' must be at least 1"),
        ("--tolerance 1%", "a tolerance needs a baseline"),
        ("--slurm --shard 1/2", "--slurm makes its own shards"),
        ("--slurm-shards 2", "need --slurm"),
    ],
)
def test_bad_options_are_refused(hetsched, options, cause):
    assert cause in hetsched("sweep", experiment(hetsched), "--out", "out", *options.split(), status=2).stderr
    assert not (hetsched.folder / "out").exists()


@pytest.mark.parametrize(
    ("path", "values", "bare"),
    [
        ("link.bandwidth", "1,5 GB/s, 16 GB/s", "'1'"),
        ("link.bandwidth", "8, 16, 32 GB/s", "'8', '16'"),
        ("launch", "1 us, 2, 4", "'2', '4'"),
        ("power.busy", "1,500 W", "'1'"),
        ("launch", "0, 5 us", None),
        ("launch", "0.001, 0.002", None),
        ("link.bandwidth", "unlimited, 1e9", None),
    ],
)
def test_bare_numbers_among_values_with_a_unit_are_warned_of(hetsched, path, values, bare):
    file = experiment(hetsched, f"axes: {{x: {{platform: devices.gpu.{path}, values: [{values}]}}}}", policies="dmda")
    for words in (["--dry-run"], ["--out", "out"]):
        printed = hetsched("sweep", file, *words).stderr
        assert f"e.yaml:5: the axis 'x' has {bare} with no unit" in printed if bare else "no unit" not in printed


def test_a_decimal_comma_in_the_noise_is_refused(hetsched):
    assert "given twice" in hetsched("sweep", experiment(hetsched, "noise: [1,5%]"), "--dry-run", status=2).stderr


def test_a_lead_of_under_a_thousandth_is_a_tie_in_one_row(hetsched):
    file = experiment(hetsched, "seeds: 2", policies="eager, dmda")
    hetsched.write("study/four.yaml", "version: 1\ntasks: [{name: t, time: {cpu: 1.000007 s, gpu: 1 s}}]")
    printed = hetsched("sweep", file, "--out", "out").stdout
    assert "No clear winner: dmda ties with eager." in printed
    for text in (printed, (hetsched.folder / "out/summary.md").read_text()):
        assert ["dmda, eager (tie)" in line for line in text.splitlines() if "baseline" in line] == [True]
    ranked = [(row["policy"], row["rank"], row["verdict"]) for row in rows(hetsched, "out/rankings.csv")]
    assert ranked == [("dmda", "1", "unclear"), ("eager", "2", "unclear")]
