"""Calibration, real runs and validation on two PoCL devices. No test here asserts a timing."""

import csv
import json
import os
import re
import statistics

import pytest
from conftest import ROOT, Program

BUILT_IN = {"saxpy", "horner", "stencil", "reduce", "histogram", "gather", "gemm", "syrk", "trsm", "potrf"}
OWN = (ROOT / "tests/samples/kernels-v1.yaml").read_text()
FAILING = """
  - {name: typo, source: "kernel void typo() { undeclared_thing; }", arguments: [], range: [1], sizes: [1]}
  - name: wild
    source: "kernel void wild(global int* a, long far) { a[far] = 1; }"
    arguments: [{write: 4}, {long: 2^45}]
    range: [1]
    sizes: [1]
"""
# Each PoCL knows two of these four names.
TWO_DEVICES = {**os.environ, "POCL_DEVICES": "pthread basic cpu cpu-minimal", "OCL_ICD_VENDORS": "pocl.icd"}


@pytest.fixture(scope="module")
def calibrated(tmp_path_factory):
    program = Program(tmp_path_factory.mktemp("calibrated"))
    program.write("own.yaml", OWN + FAILING)
    arguments = ["--quick", "--kernels", "own.yaml", "--out", "local.yaml", "--samples", "samples.csv"]
    program.errors = program("calibrate", *arguments, status=1, env=TWO_DEVICES).stderr
    program.platform = program.folder / "local.yaml"
    return program


def run_real(hetsched, platform, workload, *options, status=0):
    arguments = ["run", workload, "--platform", platform, "--real", "--prepared", "--json", *options]
    return hetsched(*arguments, status=status, env=TWO_DEVICES)


def test_failing_kernels_lose_no_other_result(calibrated):
    assert "undeclared_thing" in calibrated.errors
    assert "'wild': it crashed" in calibrated.errors
    rows = list(csv.DictReader((calibrated.folder / "samples.csv").read_text().splitlines()))
    types = {row["type"] for row in rows}
    assert len(types) == 2
    for one in types:
        assert {row["kernel"] for row in rows if row["type"] == one and row["kernel"]} == BUILT_IN | {"scale"}
    assert {"pinned copy to device", "pageable copy to host", "build", "launch", "SVM map"} <= {r["cost"] for r in rows}


def test_vulkan_is_named_just_where_it_was_measured(calibrated):
    assert ("Vulkan calls" in calibrated.errors) == ("vulkan" in calibrated.platform.read_text())


@pytest.mark.parametrize("policy", ["round-robin", "heft", "tornado:goal=latency", "tornado:goal=performance"])
def test_cholesky_runs_for_real_and_matches_the_host(hetsched, calibrated, policy):
    done = run_real(hetsched, calibrated.platform, "cholesky:tiles=3,tile=40", "--policy", policy)
    assert "checked against the host's result: 6" in done.stderr
    result = json.loads(done.stdout)
    assert result["tasks"] == 10
    assert 0 < result["lower_bound_s"] <= result["makespan_s"]


def scale_workload(hetsched, kernels=OWN, size=4096, task=""):
    buffers = f"buffers: [{{name: x, size: {size}}}, {{name: y, size: 4096, output: true}}]\n"
    tasks = f"tasks: [{{name: scale, reads: [x], writes: [y], problem_size: 1024{task}}}]\n"
    return hetsched.write("w.yaml", kernels + buffers + tasks)


def test_a_converted_kernel_of_one_s_own_is_split_over_two_devices(hetsched, calibrated):
    hetsched("convert", scale_workload(hetsched, task=", tiles: 4"), "--out", "w.jsonl")
    done = run_real(hetsched, calibrated.platform, "w.jsonl", "--policy", "static-share:share=25%")
    assert json.loads(done.stdout)["bytes_moved"] == 2 * 1024


def test_a_wrong_output_fails_the_run(hetsched, calibrated):
    # The parts of a split task see another global size than the whole does.
    workload = scale_workload(hetsched, OWN.replace("a * x[i]", "get_global_size(0)"), task=", tiles: 4")
    done = run_real(hetsched, calibrated.platform, workload, "--policy", "static-share", status=1)
    assert "output 'y' differs from the host's result: element 0 is 512, and should be 1024" in done.stderr


def test_a_real_comparison_gives_median_runs_and_loses_only_the_policy_that_is_wrong(hetsched, calibrated):
    workload = scale_workload(hetsched, OWN.replace("a * x[i]", "get_global_size(0)"), task=", tiles: 4")
    command = ["compare", workload, "--platform", calibrated.platform, "--prepared", "--runs", "3", "--json"]
    policies = [f"--policy={name}" for name in ("eager", "static-share", "first-device")]
    done = hetsched(*command, *policies, "--real", status=1, env=TWO_DEVICES)
    assert "static-share failed: output 'y' differs" in done.stderr
    results = json.loads(done.stdout)
    assert {result["policy"] for result in results} == {"eager", "first-device"}
    for result in results:
        assert (len(result["runs"]), result["outputs_checked"]) == (3, 1)
        assert result["makespan_s"] == statistics.median(result["runs"])
    assert "--runs goes with --real" in hetsched(*command, status=2).stderr
    assert "do not go with --real" in hetsched(*command, "--real", "--noise", "5%", status=2).stderr


def test_a_real_run_drops_jobs_and_refuses_preemption_and_batches_by_name(hetsched, calibrated):
    late = scale_workload(hetsched, OWN + "jobs: [{name: j, deadline: 0}]\n", task=", job: j")
    result = json.loads(run_real(hetsched, calibrated.platform, late, "--policy", "edf:drop=true").stdout)
    assert (result["dropped"], result["outputs_checked"]) == (1, 0)
    setting = f"devices.{result['devices'][0]['name']}.preempt.save=0"
    assert "cannot have preemption" in run_real(hetsched, calibrated.platform, late, "--set", setting, status=2).stderr
    requests = "tasks: [&t {kernel: scale, reads: [x], writes: [y], problem_size: 1024}, {<<: *t, writes: [z]}]\n"
    buffers = "buffers: [{name: x, size: 4096}, {name: y, size: 4096}, {name: z, size: 4096}]\n"
    pair = hetsched.write("pair.yaml", OWN + buffers + requests.replace("1024", "1024, time: 1, unsplit: 1"))
    assert (
        "cannot have a batch" in run_real(hetsched, calibrated.platform, pair, "--policy", "batching", status=1).stderr
    )


def test_a_real_run_refuses_a_collective_by_name(hetsched, calibrated):
    workload = hetsched.write("sum.yaml", "version: 1\ntasks: [{collective: all-reduce, time: 1, devices: [rank0]}]")
    assert (
        "no collectives, such as this all-reduce" in run_real(hetsched, calibrated.platform, workload, status=2).stderr
    )


def test_a_buffer_too_small_for_its_kernel_is_refused(hetsched, calibrated):
    done = run_real(hetsched, calibrated.platform, scale_workload(hetsched, size=100), status=2)
    assert "needs 4096 bytes of buffer 'x', which has 100" in done.stderr


@pytest.mark.parametrize(
    ("key", "name"), [("states: [{name: a}]", "power states"), ("reconfigure: {}", "reconfiguration")]
)
def test_what_opencl_cannot_do_is_refused_by_name(hetsched, calibrated, key, name):
    found = next(csv.DictReader((calibrated.folder / "samples.csv").read_text().splitlines()))["type"]
    hetsched.write("p.yaml", f"version: 1\ndevices: [{{name: d, type: {found}, link: {{}}, {key}}}]\n")
    done = run_real(hetsched, "p.yaml", scale_workload(hetsched, task=", time: 1"), status=2)
    assert f"a real run cannot have {name}" in done.stderr


def test_a_changed_driver_warns(hetsched, calibrated):
    workload = scale_workload(hetsched)
    assert "calibrate again" not in run_real(hetsched, calibrated.platform, workload).stderr
    hetsched.write("old.yaml", re.sub(r"driver: [^\n,}]+", "driver: ancient", calibrated.platform.read_text()))
    assert 'calibrated with the driver "ancient"' in run_real(hetsched, "old.yaml", workload).stderr


def test_validation_reports_every_case_and_sums_them_up(hetsched, calibrated):
    options = "--quick", "--json", "--keep", "kept", "--store", "known.yaml"
    done = hetsched("validate", "--platform", calibrated.platform, *options, env=TWO_DEVICES)
    report = json.loads(done.stdout)
    assert len(report["workloads"]) == 13
    assert len(report["cases"]) == 12 * 4 + 5
    for case in report["cases"]:
        assert len(case["runs_s"]) == 9
        assert case["measured_s"] == statistics.median(case["runs_s"])
    errors = [abs(case["predicted_s"] / case["measured_s"] - 1) for case in report["cases"]]
    assert report["median_error"] == pytest.approx(statistics.median(errors))
    assert report["p95_error"] == pytest.approx(statistics.quantiles(errors, n=20, method="inclusive")[-1])
    assert report["differing"]["workloads"] == sum(workload["differs"] for workload in report["workloads"])
    assert all(pair["without_model_s"] <= pair["predicted_s"] for pair in report["pairs"]["cases"])

    passes = [(case, case["runs_s"][first : first + 3]) for case in report["cases"] for first in (0, 3, 6)]
    ratios = [statistics.median(runs) / case["predicted_s"] for case, runs in passes]
    result = hetsched.json("run", "cholesky:tiles=2,tile=48", "--platform", "known.yaml")
    ends = [result[key] / result["makespan_s"] for key in ("makespan_low_s", "makespan_high_s")]
    twentieths = statistics.quantiles(ratios, n=20, method="exclusive")
    assert ends == pytest.approx([twentieths[0], twentieths[-1]], rel=1e-3)

    rows = csv.DictReader((calibrated.folder / "samples.csv").read_text().splitlines())
    measured = {(row["kernel"], float(row["size"])) for row in rows}
    lines = [
        json.loads(line) for file in hetsched.folder.glob("kept/*.jsonl") for line in file.read_text().splitlines()
    ]
    used = {(line["task"]["kernel"], line["task"]["problem_size"]) for line in lines if "task" in line}
    assert {kernel for kernel, _ in used} == BUILT_IN
    assert not used & measured

    for name in (workload["workload"] for workload in report["workloads"]):
        hetsched("run", f"kept/{name}.jsonl", "--platform", f"kept/{name}.platform.yaml", "--policy", "eager")


def test_validation_says_when_the_machine_is_not_as_calibrated(hetsched, calibrated):
    slow = re.sub(r"pinned:\n( +- \[.*\n)+", "pinned: [[1 B, 1 s], [1 MiB, 1 s]]\n", calibrated.platform.read_text())
    done = hetsched("validate", "--platform", hetsched.write("slow.yaml", slow), "--quick", "--json", env=TWO_DEVICES)
    report = json.loads(done.stdout)
    checks = report["spot_checks"]
    assert [check["cost"] for check in checks] == [
        "launch",
        "gemm",
        "pinned upload",
        "pageable upload",
        "launch",
        "gemm",
    ]
    assert {len(check["measured_s"]) for check in checks} == {len(report["workloads"])}
    assert (checks[2]["calibrated_s"], checks[2]["drifted"]) == (1, True)
    [warning] = [text for text in report["warnings"] if "pinned upload took 1 s then" in text]
    assert warning in done.stderr


def test_with_no_device_it_says_what_to_install(hetsched):
    (hetsched.folder / "none").mkdir()
    nothing = {**os.environ, "OCL_ICD_VENDORS": str(hetsched.folder / "none")}
    assert "pocl-opencl-icd" in hetsched("calibrate", "--out", "p.yaml", status=1, env=nothing).stderr
    assert not (hetsched.folder / "p.yaml").exists()


def test_kernels_to_calibrate_may_stand_in_a_workload_with_any_tables(hetsched):
    (hetsched.folder / "none").mkdir()
    nothing = {**os.environ, "OCL_ICD_VENDORS": str(hetsched.folder / "none")}
    table = hetsched.write("own.yaml", OWN + "\ngraphs: []\ntenants: []\n")
    failed = hetsched("calibrate", "--kernels", table, "--out", "p.yaml", status=1, env=nothing)
    assert "no OpenCL device was found" in failed.stderr
