import csv
import functools
import itertools
import json
import re
import subprocess

import pytest


def makespans(hetsched, root, study, *axes):
    hetsched("sweep", root / "experiments/studies" / study, "--out", "out")
    with (hetsched.folder / "out/results.csv").open() as rows:
        return {(r["workload"], *(r[axis] for axis in axes)): float(r["makespan_s"]) for r in csv.DictReader(rows)}


def test_batching_gains_with_short_kernels_and_not_with_long_ones(hetsched, root):
    times = makespans(hetsched, root, "vcomputelib/batching.yaml", "api", "batch")
    submission = 8.97e-6 + 37.9e-6
    for workload, kernel in ("short", 5e-6), ("long", 5e-3):
        always = 256 * (kernel + 0.822e-6)
        assert times[workload, "vulkan", "1"] == pytest.approx(always + 256 * submission)
        assert times[workload, "vulkan", "64"] == pytest.approx(always + 4 * submission + 252 * 2.29e-6)
    assert times["short", "vulkan", "64"] < 0.2 * times["short", "vulkan", "1"]
    assert times["long", "vulkan", "64"] > 0.99 * times["long", "vulkan", "1"]
    assert times["deciding", "vulkan", "64"] == times["short", "vulkan", "1"]


def test_a_stored_profile_that_overlaps_hides_the_recording_of_later_kernels(hetsched, root):
    platform = root / "tests/samples/platform-v1-overlap.yaml"
    result = hetsched.json("run", "iterative:launches=4,time=10us", "--platform", platform, "--policy=eager", "--check")
    assert result["makespan_s"] == pytest.approx((10 + 4 * 10 + 3 * 3) * 1e-6)


def test_uncached_translation_costs_once_per_launch(hetsched, root):
    times = makespans(hetsched, root, "caracal/caching.yaml", "cache", "launches")
    for launches in 1, 10, 100, 1000:
        for cache, translations in ("none", launches), ("process", 1), ("persistent", 0):
            extra = times["translated", cache, str(launches)] - times["native", cache, str(launches)]
            assert extra == pytest.approx(translations * 0.026)


def test_conversion_keeps_code_formats_profiles_and_translators(hetsched, root):
    hetsched("convert", "iterative:launches=3,time=1ms,format=ptx,code_size=12kB", "--out", "w.yaml")
    hetsched("convert", root / "experiments/studies/caracal/radeon.yaml", "--out", "radeon.yaml")
    hetsched("convert", root / "experiments/studies/vcomputelib/h100.yaml", "--out", "h100.yaml")
    for platform, overhead in ("radeon.yaml", 26.01e-3), ("h100.yaml", 47.692e-6):
        result = hetsched.json("run", "w.yaml", "--platform", platform, "--policy", "eager")
        assert result["makespan_s"] == pytest.approx(3 * (1e-3 + overhead))


def test_a_chain_of_launches_has_the_same_result_in_both_apis_and_any_batches(hetsched):
    program = hetsched.build / "hetsched-launch-chains"
    if not program.exists():
        pytest.skip("this build has no Vulkan")
    lines = "opencl paths 16 16 1 2\nvulkan paths 16 16 5 2\nopencl heat 32 7 7 2\nvulkan heat 32 7 1 2\n"
    done = subprocess.run([program], input=lines, capture_output=True, text=True, check=False)
    if "no Vulkan device" in done.stderr:
        pytest.skip("lavapipe is not installed")
    rows = [line.split() for line in done.stdout.splitlines()]
    assert [len(row) for row in rows] == [3] * 4, done.stderr
    cells = [(own * 2654435761) % 2**32 >> 8 for own in range(256)]
    paths = list(cells)
    for via, y, x in itertools.product(range(16), repeat=3):
        paths[16 * y + x] = min(paths[16 * y + x], paths[16 * y + via] + paths[16 * via + x])
    checksum = functools.reduce(lambda sum_, word: (sum_ * 1_000_003 + word) % 2**64, paths + cells)
    assert int(rows[0][0]) == int(rows[1][0]) == checksum
    assert rows[2][0] == rows[3][0]


def test_the_vulkan_probe_measures_lavapipe(hetsched):
    probe = hetsched.build / "hetsched-vulkan-probe"
    if not probe.exists():
        pytest.skip("this build has no Vulkan")
    output = subprocess.check_output([probe, "3"], text=True)
    devices = json.loads(re.sub(r"(\w+): ", r'"\1": ', output))
    lavapipe = next((device for device in devices if "llvmpipe" in device["device"]), None)
    if lavapipe is None:
        pytest.skip("lavapipe is not installed")
    assert lavapipe["cpu"]
    assert lavapipe["submit"] > 0
    assert lavapipe["unoptimised_speed"] > 0
    assert min(lavapipe[cost] for cost in ("record", "barrier", "round_trip")) >= 0


def test_a_calibrated_profile_and_setting_can_be_selected(hetsched, monkeypatch):
    monkeypatch.setenv("POCL_CACHE_DIR", str(hetsched.build / "pocl-cache"))
    hetsched("calibrate", "--quick", "--out", "here.yaml")
    text = (hetsched.folder / "here.yaml").read_text()
    device = re.search(r"name: (\S+)", text)[1]
    assert {"opencl", "default", "unoptimised", "fast-math"} <= set(re.findall(r"name: ([\w-]+)", text))
    speed = float(re.search(r"name: fast-math\s+speed: (\S+)", text)[1])
    selections = ["--set", f"devices.{device}.api.use=opencl", "--set", f"devices.{device}.compiler.use=fast-math"]
    run = ["run", "iterative:launches=1,time=1000s", "--platform", "here.yaml", "--policy", "eager", "--prepared"]
    assert 0 < hetsched.json(*run, *selections, "--check")["makespan_s"] - 1000 / speed < 1
