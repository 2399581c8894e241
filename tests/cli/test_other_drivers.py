"""Real runs on drivers that are stricter than PoCL, which tests/driver_shim imitates."""

import json
import os
import re
import shutil
from collections import namedtuple
from itertools import pairwise

import pytest

Call = namedtuple("Call", "name queue event waits")
LINK = {"bandwidth": "10 GB/s"}
KIB = 1024


def shimmed(hetsched, **settings):
    return {
        **os.environ,
        "OCL_ICD_VENDORS": "pocl.icd",
        "LD_PRELOAD": str(hetsched.build / "libtest-driver-shim.so"),
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        **{f"SHIM_{name.upper()}": str(value) for name, value in settings.items()},
    }


def saxpy(x, y):
    return {"kernel": "saxpy", "problem_size": 1024, "time": "1 ms", "reads": [x, y], "writes": [y]}


@pytest.fixture
def run_real(hetsched):
    """Runs tasks on one PoCL device with the given keys. The result also has the driver's `calls`."""

    def run(device, buffers, tasks, status=0, **settings):
        buffers = [{"name": name, "size": 4 * KIB, **keys} for name, keys in buffers.items()]
        tasks = [{"name": f"t{number}", **task} for number, task in enumerate(tasks)]
        hetsched.write("w.yaml", json.dumps({"version": 1, "buffers": buffers, "tasks": tasks}))

        def run_on(device_type, status):
            devices = [{"name": "only", "type": device_type, **device}]
            hetsched.write("p.yaml", json.dumps({"version": 1, "devices": devices}))
            environment = shimmed(hetsched, log="calls", **settings)
            arguments = ["run", "w.yaml", "--platform", "p.yaml", "--policy", "eager", "--real", "--prepared"]
            return hetsched(*arguments, status=status, env=environment)

        log = hetsched.folder / hetsched.write("calls", "")
        done = run_on(re.search(r"which has: ([\w-]+)", run_on("absent", 2).stderr)[1], status)
        done.calls = [Call(*words[:3], words[3:]) for words in map(str.split, log.read_text().splitlines())]
        return done

    return run


@pytest.mark.parametrize(("size", "blocks"), [(100 * KIB, 1), (250 * KIB, 1), (400 * KIB, 2), (1000 * KIB, 4)])
def test_pinned_memory_comes_in_as_few_blocks_as_the_device_allows(run_real, size, blocks):
    buffers = {name: {"size": size, "output": name != "a"} for name in "abcd"}
    done = run_real({"link": LINK}, buffers, [saxpy(x, y) for x, y in pairwise("abcd")], largest_buffer=1024 * KIB)
    assert "checked against the host's result: 3" in done.stderr
    assert [call.name for call in done.calls].count("pin") == blocks


def test_a_device_that_caches_host_memory_needs_a_link(run_real):
    work = {"x": {}, "y": {"output": True}}, [saxpy("x", "y")]
    run_real({}, *work)
    run_real({"link": LINK}, *work, caches=1)
    assert "'only' has no link, but cannot work in host memory" in run_real({}, *work, status=2, caches=1).stderr


def test_calibration_claims_only_what_it_finds(hetsched):
    hetsched.path = shutil.copy(hetsched.path, hetsched.folder)  # away from the Vulkan probe
    arguments = ["calibrate", "--quick", "--cpu-memory", "host", "--out", "p.yaml"]
    steps = hetsched(*arguments, env=shimmed(hetsched, caches=1)).stderr
    assert "link:" in (hetsched.folder / "p.yaml").read_text()
    assert "OpenCL calls" in steps
    assert "Vulkan" not in steps
    assert "busy runs" not in steps


def test_a_gpu_is_also_calibrated_on_busy_runs(hetsched):
    table = hetsched("calibrate", "--quick", "--out", "p.yaml", env=shimmed(hetsched, gpu=1)).stdout
    assert re.findall(r"run of (\w+)", table) == ["launches", "long", "short", "new"]


def test_a_command_seen_to_end_is_waited_for_before_any_other_call(run_real):
    calls = run_real({"link": LINK}, {"x": {}, "y": {"output": True}}, [saxpy("x", "y")]).calls
    ends = [position for position, call in enumerate(calls) if call.name == "complete"]
    assert len(ends) == 2 * 4  # two runs of two uploads, a kernel and a download
    for end in ends:
        assert (calls[end + 1].name, calls[end + 1].waits) == ("wait", [calls[end].event])


def test_svm_is_unmapped_for_a_kernel_only_after_its_map_on_another_queue(run_real):
    buffers = {"x": {"output": True}, "y": {"output": True, "svm": "coarse"}}
    device = {"link": LINK, "svm": {"coarse": {}}}
    calls = run_real(device, buffers, [saxpy("x", "y"), saxpy("y", "x"), saxpy("y", "x")]).calls
    maps = [position for position, call in enumerate(calls) if call.name == "map"]
    assert len(maps) == 2
    for position in maps:
        unmap = next(call for call in calls[position:] if call.name == "unmap")
        assert unmap.queue != calls[position].queue
        assert unmap.waits == [calls[position].event]


def test_a_kernel_waits_for_the_unmap_of_its_svm_in_another_slot(run_real):
    buffers = {"x": {"svm": "coarse"}, "y": {"output": True}, "z": {"output": True}}
    calls = run_real({"slots": 2, "svm": {"coarse": {}}}, buffers, [saxpy("x", "y"), saxpy("x", "z")]).calls
    unmap, first, barrier, second = [call for call in calls if call.name in ("unmap", "barrier", "kernel")][-4:]
    assert [call.name for call in (unmap, first, barrier, second)] == ["unmap", "kernel", "barrier", "kernel"]
    assert unmap.queue == first.queue != barrier.queue == second.queue
    assert barrier.waits == [unmap.event]
