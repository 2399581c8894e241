"""`run` streams a large workload by itself, and its output does not show whether it did."""

import pytest

OVER_THE_LIMIT = "stream:tasks=60000000"


@pytest.mark.parametrize("source", ["stream:chains=3,tasks=250000,in=1MB,out=0.5MB", "layered:tasks=250000,width=3"])
def test_a_streamed_run_prints_what_a_whole_one_does(hetsched, source):
    if not hetsched.built_with("CMAKE_BUILD_TYPE:STRING=Release"):
        pytest.skip("a workload that is large enough to stream needs an optimised build")
    run = ["run", source, "--platform", "gpu-server", "--noise", "10%"]
    assert hetsched(*run).stdout == hetsched(*run, "--per-job", "jobs.csv").stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--policy", "heft"], "policy 'heft' may look at all tasks"),
        (["--schedule", "s.csv"], "need all tasks"),
        (["--check"], "the checker needs the whole run"),
    ],
)
def test_what_can_be_neither_held_nor_streamed_is_refused(hetsched, options, cause):
    assert cause in hetsched("run", OVER_THE_LIMIT, "--platform", "desktop", *options, status=2).stderr


def test_a_failure_above_the_limit_is_reported_as_itself(hetsched):
    leaving = "version: 1\ndevices: [{name: gpu}]\nchanges: [{at: 10.05 ms, device: gpu, state: offline}]"
    done = hetsched("run", OVER_THE_LIMIT, "--platform", hetsched.write("leaving.yaml", leaving), status=1)
    assert done.stderr.startswith("error: policy 'dmda' is stuck after 101 tasks")  # of 100 us; the last runs on


def test_a_large_file_of_another_tool_is_refused_by_its_name(hetsched):
    row = '{"Type":80,"CudaEvent":{"startNs":"1000","endNs":"2000","correlationId":7}}\n'
    done = hetsched("run", hetsched.write("nsys.jsonl", row * 450_000), "--platform", "desktop", status=2)
    assert "Nsight Systems" in done.stderr
