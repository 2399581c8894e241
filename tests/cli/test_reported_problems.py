"""Mistakes that users of other simulators have met."""

import pytest

GPU = "version: 1\ndevices: [{name: gpu, link: {bandwidth: 1 GB/s}}]\n"


def one_task(hetsched, problem_size):
    return hetsched.write("work.yaml", f"version: 1\ntasks: [{{kernel: k, problem_size: {problem_size}}}]\n")


def test_two_slow_first_runs_are_reported_and_do_not_move_a_fit(hetsched):
    rows = "".join(f"k,gpu,100,{time}\n" for time in [90000, 85000] + [190] * 8)
    timings = hetsched.write("timings.csv", "kernel,type,size,time_us\n" + rows)
    done = hetsched("calibrate", "--timings", timings, "--out", "fitted.yaml", "--samples", "samples.csv")
    assert "outliers" in done.stdout
    assert "2 of 10" in done.stdout
    result = hetsched.json("run", one_task(hetsched, 100), "--platform", "fitted.yaml")
    assert result["makespan_s"] == pytest.approx(190e-6, rel=0.01)


@pytest.mark.parametrize(("size", "warns"), [(5, True), (10, False), (20, False), (21, True)])
def test_a_run_warns_outside_the_calibrated_range(hetsched, size, warns):
    platform = hetsched.write("gpu.yaml", GPU + "kernels: [{kernel: k, type: gpu, curve: [[10, 1], [20, 2]]}]\n")
    done = hetsched("run", one_task(hetsched, size), "--platform", platform)
    assert ("outside the calibrated range" in done.stderr) == warns


def test_a_misspelt_sweep_key_is_refused_and_does_not_silently_change_nothing(hetsched):
    hetsched.write("gpu.yaml", GPU)
    experiment = """version: 1
workloads: ["stream:chains=1,tasks=2,in=1MB,out=1MB,time=1ms"]
platforms: [gpu.yaml]
policies: [eager]
axes: {link: {platform: devices.gpu.link.bandwith, values: [1 GB/s, 2 GB/s]}}
"""
    message = hetsched("sweep", hetsched.write("e.yaml", experiment), "--out", "results", status=2).stderr
    assert "'bandwith'" in message
    assert "'bandwidth'" in message
