import importlib.util
import json
import os
import shutil
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "programs"


def script(*arguments):
    if importlib.util.find_spec("pyopencl") is None:
        pytest.skip("PyOpenCL is not installed")
    return [sys.executable, PROGRAMS / "pyopencl_script.py", *arguments]


class Trace:
    def __init__(self, path):
        rows = [json.loads(line) for line in path.read_text().splitlines()]
        self.devices = [row["recorded_device"] for row in rows if "recorded_device" in row]
        self.buffers = {row["buffer"]["name"]: row["buffer"] for row in rows if "buffer" in row}
        self.tasks = {row["task"]["name"]: row["task"] for row in rows if "task" in row}
        self.kernels = [task for task in self.tasks.values() if "kernel" in task]
        self.copies = [task for task in self.tasks.values() if task.get("kind") == "copy"]

    def waits_for(self, name):
        """Every task that `name` follows through `after` alone."""
        found, open_names = set(), [name]
        while open_names:
            fresh = set(self.tasks[open_names.pop()].get("after", [])) - found
            found |= fresh
            open_names += fresh
        return found

    def uses(self, name):
        return self.tasks[name].get("reads", []), self.tasks[name].get("writes", [])


@pytest.fixture(autouse=True)
def kernel_cache(hetsched, monkeypatch):
    monkeypatch.setenv("POCL_CACHE_DIR", str(hetsched.build / "pocl-cache"))
    monkeypatch.setenv("PYOPENCL_NO_CACHE", "1")


@pytest.fixture
def record(hetsched):
    def run(*program, replay=True, **options):
        done = hetsched("record", "--out", "trace.jsonl", "--", *program, **options)
        trace = Trace(hetsched.folder / "trace.jsonl")
        trace.done = done
        if replay:
            assert hetsched.json("run", "trace.jsonl", "--policy", "eager", "--check")["tasks"] == len(trace.tasks)
        return trace

    return run


def test_a_pipeline_keeps_its_commands_buffers_gaps_output_and_status(record):
    trace = record(*script("pipeline"), status=7, input="typed")
    # 128 floats of 1 * 2 + 1; and the queue still says that it does not profile.
    assert trace.done.stdout == "384.0 0 typed\n"
    assert "to standard error" in trace.done.stderr
    assert [(k["kernel"], k["problem_size"], k["recorded"]["range"]) for k in trace.kernels] == [
        ("twice", 256, "16x16/4x2"),
        ("bump", 256, "256/16"),
        ("bump", 256, "256/16"),
    ]
    assert all(kernel["recorded"]["time"] > 0 for kernel in trace.kernels)
    assert [(c["name"], c["direction"], c["bytes"], c.get("pageable", False)) for c in trace.copies] == [
        ("write#0", "to_device", 1024, True),
        ("copy#0", "within_device", 1024, False),
        ("fill#0", "within_device", 512, False),
        ("read#0", "to_host", 1024, True),
    ]
    assert trace.uses("write#0") == ([], ["b0"])
    assert trace.uses("twice#0") == (["b0"], ["b1"])  # a const argument, and a buffer with nothing in it yet
    assert trace.uses("bump#0") == (["b1"], ["b1"])
    assert trace.uses("fill#0") == (["b2"], ["b2"])  # half of it
    assert "build#0" in trace.waits_for("write#0")
    after = trace.tasks.get("launch:bump#1", trace.tasks["bump#1"])["after"]
    call = trace.tasks[next(name for name in after if name.startswith("call"))]
    assert call["recorded"]["as"] == "launch"
    sleep = trace.tasks[call["after"][0]]
    assert sleep["kind"] == "host"
    assert sleep["recorded"]["time"] >= 0.05
    assert "read#0" in trace.waits_for(sleep["name"])
    assert not any("release" in task for task in trace.tasks.values())


def test_maps_pinned_memory_svm_sub_buffers_and_images(record):
    trace = record(*script("memory"))
    moves = {c["name"]: (c["direction"], c["bytes"], c.get("pageable", False)) for c in trace.copies}
    assert moves["map#0"] == ("within_device", 1024, False)  # staging memory
    assert moves["write#0"] == ("to_device", 1024, False)  # from it
    assert moves["map#1"] == ("to_host", 256, False)
    assert moves["unmap#0"] == ("to_device", 256, False)
    assert moves["write#1"] == ("to_device", 8 * 4 * 16, True)  # RGBA floats
    coarse, fine, region = (trace.buffers[kernel["writes"][0]] for kernel in trace.kernels)
    assert (coarse["svm"], coarse["size"]) == ("coarse", 1024)
    assert trace.uses("unmap#1") == ([], [coarse["name"]])
    assert (fine["svm"], fine["size"]) == ("fine", 2048)  # reached through an address in its middle
    reads, (before, middle, after) = trace.uses("fill#0")  # of the parent
    assert (reads, middle) == ([], region["name"])
    assert [trace.buffers[name]["size"] for name in (before, middle, after)] == [1024, 1024, 2048]


def test_data_flows_between_sub_buffers_that_share_bytes(record):
    trace = record(*script("sub_buffers"))
    assert trace.uses("write#0") == ([], ["b0"])
    assert trace.uses("bump#0") == (["b0"], ["b0"])  # the same region, made again with other flags
    assert trace.uses("write#1") == ([], ["b1"])
    assert trace.uses("read#0") == (["b0", "b1"], [])


def test_queues_events_and_barriers_order_kernels_that_share_no_buffer(record):
    trace = record(*script("events"))
    # A user event held the in-order queue back until the out-of-order one had run.
    after = {n: {int(name[5:]) for name in trace.waits_for(f"bump#{n}") if name.startswith("bump")} for n in range(6)}
    assert after[0] == after[1] == set()
    assert after[2] == {0, 1}
    assert after[3] == {0, 1, 2}
    assert after[4] == {0, 1, 2, 3}
    assert after[5] == {0, 1, 2, 3, 4}


def test_each_thread_has_its_own_chain_and_the_first_waits_for_them(record):
    trace = record(*script("threads"))
    assert {name.split("#")[0] for name in trace.tasks if name.startswith("thread")} == {f"thread{n}" for n in range(5)}
    assert sorted(Counter(kernel["writes"][0] for kernel in trace.kernels).values()) == [1, 25, 25, 25, 25]
    assert all("build#0" in trace.waits_for(kernel["name"]) for kernel in trace.kernels)
    assert {f"thread{n}#25" for n in range(1, 5)} <= trace.waits_for("twice#0")


def test_a_killed_program_leaves_all_that_it_had_waited_for(record, hetsched):
    trace = record(*script("crash"), status=128 + signal.SIGKILL)
    assert len(trace.kernels) == 2000
    assert "1 of its commands failed or were not seen to finish" in trace.done.stderr
    assert hetsched.json("inspect", "trace.jsonl")["kernels"] == 2000


@pytest.mark.parametrize("wait", ["event", "blocking-copy"])
def test_commands_that_overtook_a_held_one_survive_a_sudden_exit(record, wait):
    trace = record(*script("overtaking", wait))
    assert len(trace.kernels) == 2
    assert "1 of its commands failed or were not seen to finish" in trace.done.stderr


def test_a_command_that_was_waited_for_survives_however_many_it_overtook(record):
    trace = record(*script("far_overtaking"))
    assert len(trace.kernels) == 1
    assert "40 of its commands failed or were not seen to finish" in trace.done.stderr


def test_a_user_event_is_set_only_by_the_call_that_succeeds(record):
    trace = record(*script("refused_statuses"))
    assert trace.done.stdout.split() == ["-30", "0", "-59"]
    assert "bump#0" in trace.waits_for("bump#1")  # which ran between the first call and the second


def test_an_empty_launch_is_no_work_and_no_marker(record):
    trace = record(*script("empty_launch"))
    assert [kernel["recorded"]["range"] for kernel in trace.kernels] == ["256/16"]
    assert list(trace.buffers) == ["b0"]
    assert sum(name.startswith("event") for name in trace.waits_for("bump#0")) == 2  # itself and the gate
    assert "not seen to finish" not in trace.done.stderr


def test_a_queue_gives_back_the_properties_that_it_was_made_with(record):
    assert record(*script("queue_properties")).done.stdout.splitlines() == ["[] 0", "[0] 0", "[4243, 1, 0] -30"]


@pytest.mark.parametrize(
    "way", ["migrate-both-twice", "migrate-home", "map-to-read", "map-to-write", "map-a-part", "map-an-empty-one"]
)
def test_maps_and_migrations_move_each_buffer_once(record, hetsched, way):
    record(*script("moves", way))
    hetsched.write("node.yaml", "version: 1\ndevices: [{name: gpu, link: {bandwidth: 1 GB/s}}]")
    assert hetsched.json("run", "trace.jsonl", "--platform", "node.yaml", "--check")["bytes_moved"] == 2 * 1024


def test_a_build_keeps_the_options_that_the_drivers_cache_knows(record):
    alone = subprocess.check_output(script("builds"), text=True)
    assert record(*script("builds")).done.stdout == alone


def test_code_generated_for_a_programs_binaries_counts_as_building(record, monkeypatch, tmp_path):
    monkeypatch.setenv("POCL_CACHE_DIR", str(tmp_path / "cache"))
    trace = record(*script("binaries"))
    last_build = [task for name, task in trace.tasks.items() if name.startswith("build#")][-1]
    assert last_build["recorded"]["time"] > float(trace.done.stdout) / 2
    builds = [task for name, task in record(*script("binaries_of_another")).tasks.items() if name.startswith("build#")]
    assert [task["recorded"].get("in") for task in builds[-3:]] == ["first", "second", None]


def test_objects_live_no_longer_and_what_is_left_out_is_counted(record, hetsched):
    subprocess.run(["cc", PROGRAMS / "lifetimes.c", "-o", hetsched.folder / "lifetimes", "-lOpenCL"], check=True)
    trace = record("./lifetimes")
    assert trace.done.stdout == subprocess.check_output(hetsched.folder / "lifetimes", text=True)
    assert len(trace.copies) == 6
    assert "lacks 1 native kernel" in trace.done.stderr


@pytest.mark.parametrize(("room", "written"), [(1 << 20, True), (1 << 17, False)])
def test_a_log_that_runs_out_of_room_fails_the_command(hetsched, room, written):
    program = ["prlimit", f"--fsize={room}", sys.executable, PROGRAMS / "dlopen_script.py", 5000]
    done = hetsched("record", "--out", "trace.jsonl.gz", "--", *program, status=1)
    last = done.stderr.splitlines()[-1]
    assert ("is cut short" if written else "nothing was recorded") in last
    assert "File too large" in last
    assert (hetsched.folder / "trace.jsonl.gz").exists() == written


def test_stopping_the_recorder_stops_the_program_and_writes_the_trace(hetsched):
    command = [hetsched.path, "record", "--out", hetsched.folder / "trace.jsonl", "--", *script("hang")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "waiting\n"
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
    assert len(Trace(hetsched.folder / "trace.jsonl").kernels) == 1


def test_the_programs_of_a_shell_script_follow_each_other_on_one_device(record, hetsched):
    trace = record("sh", "-c", '"$0" cpu 1 1 1 && "$0" cpu 1 1 1', hetsched.build / "spin-kernels")
    assert len(trace.devices) == 1
    assert {"spin#0", "spin#1"} <= trace.waits_for("build#1")
    assert len(trace.kernels) == 4


def test_functions_found_with_dlsym_are_recorded(record):
    assert [copy["bytes"] for copy in record(sys.executable, PROGRAMS / "dlopen_script.py").copies] == [64]


def test_a_loader_without_layers_is_recorded(record):
    assert len(record("env", "-u", "OPENCL_LAYERS", *script("one_kernel")).kernels) == 1


def test_the_cuda_toolkits_loader_is_recorded(record, hetsched):
    home = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
    loader = next(home.glob("lib*/libOpenCL.so.1"), None)
    if loader is None:
        pytest.skip(f"{home} has no OpenCL loader")
    environment = {**os.environ, "LD_LIBRARY_PATH": str(loader.parent)}
    program = hetsched.build / "spin-kernels"
    assert str(loader) in subprocess.check_output(["ldd", program], env=environment, text=True)
    assert len(record(program, "cpu", 1, 5, 1, env=environment).kernels) == 6


@pytest.mark.parametrize(
    ("program", "status", "reason"),
    [
        (lambda: ["true"], 2, "made no OpenCL command queue"),
        (lambda: ["sh", "-c", "exit 5"], 5, "made no OpenCL command queue"),
        (lambda: script("idle"), 2, "enqueued no kernel or copy"),
        (lambda: ["./absent"], 2, "cannot run './absent': No such file"),
    ],
)
def test_an_empty_recording_says_why_and_keeps_the_old_file(hetsched, program, status, reason):
    hetsched.write("trace.jsonl", "old")
    assert reason in hetsched("record", "--out", "trace.jsonl", "--", *program(), status=status).stderr
    assert [(path.name, path.read_text()) for path in hetsched.folder.iterdir()] == [("trace.jsonl", "old")]


@pytest.mark.parametrize("out", ["absent/trace.jsonl", "trace.txt"])
def test_an_output_that_cannot_be_written_is_refused_before_the_program_runs(hetsched, out):
    done = hetsched("record", "--out", out, "--", "echo", "ran", status=2)
    assert out in done.stderr
    assert done.stdout == ""


def test_clpeak(record):
    if shutil.which("clpeak") is None:
        pytest.skip("clpeak is not installed")
    trace = record("clpeak", "-p", 0, "-d", 0, "--kernel-latency", replay=False)
    assert "Kernel launch latency" in trace.done.stdout
    assert len(trace.kernels) == 20002


def test_a_clblast_program(record, hetsched):
    program = hetsched.build / "conjugate-gradient"
    if not program.exists():
        pytest.skip("CLBlast is not installed")
    trace = record(program, "cpu", 64, 10)
    assert float(trace.done.stdout.split()[0]) < 0.01  # from 64
    launches = Counter(kernel["kernel"][:5] for kernel in trace.kernels)
    assert launches == {"Xgemv": 10, "Xaxpy": 40, "Xdot": 21, "XdotE": 21}
    assert Counter(copy["direction"] for copy in trace.copies) == {"to_device": 5, "to_host": 22}
    product = next(kernel for kernel in trace.kernels if kernel["kernel"].startswith("Xgemv"))
    assert [trace.buffers[name]["size"] for name in product["writes"]] == [64 * 4]
    assert 64 * 64 * 4 in [trace.buffers[name]["size"] for name in product["reads"]]
