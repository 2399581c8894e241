import csv
import json
import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path

import pytest
import yaml

PROGRAMS = Path(__file__).parent / "programs"
SAMPLE = Path(__file__).parents[1] / "samples" / "capture-v1.capture"
NAME = "program.capture"
OWN_MEMORY = "link: {bandwidth: 5 GB/s}, svm: {coarse: {}, fine: {}}"
HOST_MEMORY = "slots: 2"
# A real run would otherwise wait out Python and the compiler, twice.
HASTE = ["--change", "cached-builds", "--change", "scale:host=0.01"]


def script(*arguments):
    pytest.importorskip("pyopencl")
    return [sys.executable, PROGRAMS / "capture_script.py", *arguments]


@pytest.fixture(autouse=True)
def two_devices(hetsched, monkeypatch):
    monkeypatch.setenv("POCL_CACHE_DIR", str(hetsched.build / "pocl-cache"))
    monkeypatch.setenv("POCL_WORK_GROUP_SPECIALIZATION", "0")  # one compilation for all sizes of group
    monkeypatch.setenv("PYOPENCL_NO_CACHE", "1")
    monkeypatch.setenv("OCL_ICD_VENDORS", "pocl.icd")
    monkeypatch.setenv("POCL_DEVICES", "pthread pthread cpu cpu")  # each PoCL knows one of these names


@pytest.fixture
def capture(hetsched):
    return lambda *program, **options: hetsched("record", "--capture", "--out", NAME, "--", *program, **options).stderr


def twins(hetsched, second=OWN_MEMORY, kind=None):
    kind = kind or hetsched.json("inspect", NAME)["recorded_devices"][0]["type"]
    devices = f"[{{name: a, type: {kind}, {OWN_MEMORY}}}, {{name: b, type: {kind}, {second}}}]"
    return hetsched.write("twins.yaml", f"version: 1\ndevices: {devices}")


def run_on_both(hetsched, *options, second=OWN_MEMORY, policy="round-robin"):
    """Returns how many read-backs were checked."""
    platform = twins(hetsched, second)
    result = hetsched.json("run", NAME, "--platform", platform, "--policy", policy, "--real", *options, *HASTE)
    if policy == "round-robin":
        assert all(device["executions"] > 0 for device in result["devices"])
    return result["outputs_checked"]


def tasks(hetsched):
    hetsched("convert", NAME, "--out", "tasks.jsonl")
    rows = map(json.loads, (hetsched.folder / "tasks.jsonl").read_text().splitlines())
    return {row["task"]["name"]: row["task"] for row in rows if "task" in row}


def edit(path, change):
    """Rewrites each entry as `change(name, content)` has it, with a checksum to match."""
    with closing(sqlite3.connect(path)) as archive, archive:
        for name, size, stored in archive.execute("SELECT name, sz, data FROM sqlar").fetchall():
            content = change(name, stored if len(stored) == size else zlib.decompress(stored))
            checksum = zlib.crc32(f"{name} {len(content)} ".encode() + content)
            archive.execute(
                "UPDATE sqlar SET sz = ?, crc = ?, data = ? WHERE name = ?", (len(content), checksum, content, name)
            )


@pytest.mark.parametrize(
    ("program", "read_backs"),
    [
        ("arguments", 3),
        ("copies", 4),
        ("maps", 3),
        ("sub_buffers", 2),
        ("images", 2),
        ("svm", 3),
        ("code", 1),
        ("contexts", 2),
        ("unwritten", 1),
    ],
)
def test_a_program_runs_again_on_two_devices(hetsched, capture, program, read_backs):
    assert "warning" not in capture(*script(program))
    hetsched("run", NAME, "--check")
    assert run_on_both(hetsched, second=HOST_MEMORY) == read_backs
    assert run_on_both(hetsched, "--change", "relaxed") == read_backs


def test_the_first_version_runs_under_any_policy(hetsched):
    shutil.copy(SAMPLE, hetsched.folder / NAME)
    assert hetsched.json("inspect", NAME)["kernels"] == 4
    here = hetsched("record", "--out", "here.jsonl", "--", sys.executable, PROGRAMS / "dlopen_script.py")
    assert "Recorded" in here.stderr
    platform = twins(hetsched, kind=hetsched.json("inspect", "here.jsonl")["recorded_devices"][0]["type"])
    for policy in "eager", "random", "dmda", "heft", "search:budget=20":
        options = ["--policy", policy, *([] if policy == "eager" else HASTE)]
        assert hetsched.json("run", NAME, "--platform", platform, *options, "--real")["outputs_checked"] == 3


def test_a_changed_capture_runs(hetsched, capture):
    capture(*script("copies"))
    for change in "unprofiled", "pinned", "graph", "prefetch":
        assert run_on_both(hetsched, "--change", change) == 4, change


def test_a_kernel_writes_only_what_it_was_seen_to(hetsched, capture):
    capture(*script("dependencies"))
    found = tasks(hetsched)
    shared, zeros = found["twice#0"]["reads"], found["zero#0"]["reads"]
    assert found["twice#1"]["reads"] == shared
    assert not set(shared) & set(found["twice#0"]["writes"] + found["twice#1"]["writes"])
    # Zeros over zeros changed nothing, but they are a write, and so are the zeros made of them.
    assert found["zero#0"]["writes"] == zeros == found["twice#2"]["reads"]
    assert found["twice#2"]["writes"] == found["read#2"]["reads"]


def test_launches_on_different_bytes_of_a_buffer_are_independent(hetsched, capture):
    assert "warning" not in capture(*script("ranges"))
    found = tasks(hetsched)

    def ordered(*names):
        reads, writes = ([set(found[name].get(key, [])) for name in names] for key in ("reads", "writes"))
        return bool(writes[0] & (reads[1] | writes[1]) or writes[1] & reads[0])

    for n in range(4):
        assert [m for m in range(4) if ordered(f"twice#{n}", f"twice#{m}")] == [n]
        assert [m for m in range(4) if ordered(f"twice#{n}", f"write#{m}")] == [n]
        assert ordered(f"twice#{n}", "read#0")
    pairs = {(n, m) for m in range(4) for n in range(m) if ordered(f"move#{n}", f"move#{m}")}
    assert pairs == {(0, 3), (2, 3)}
    assert run_on_both(hetsched, "--change", "relaxed", second=HOST_MEMORY) == 2


def test_launches_are_split_by_work_groups_and_their_results_merged(hetsched, capture):
    assert "warning" not in capture(*script("parts"))
    divisible = {name: task for name, task in tasks(hetsched).items() if "tiles" in task}
    assert {task["tiles"] for task in divisible.values()} == {16}
    # How many inputs each needs whole, and how many outputs are merged. The rest are sliced.
    assert {
        name: [len(task.get(key, [])) for key in ("replicated", "reduced")] for name, task in divisible.items()
    } == {
        "twice#0": [1, 0],  # its input stays for the next reader
        "bump#0": [0, 0],
        "by_group#0": [0, 0],
        "turn_over#0": [1, 1],
        "strided#0": [0, 1],
        "larger#0": [1, 0],
        "twice#1": [0, 0],
        "scatter#0": [0, 0],
        "scatter#1": [0, 1],
    }
    for second in OWN_MEMORY, HOST_MEMORY:
        options = [
            "--platform",
            twins(hetsched, second),
            "--policy",
            "static-share:share=100%",
            "--schedule",
            "ran.csv",
        ]
        assert hetsched.json("run", NAME, *options, *HASTE, "--real")["outputs_checked"] == 4
        rows = csv.DictReader((hetsched.folder / "ran.csv").read_text().splitlines())
        assert {row["device"] for row in rows if row["task"] == "bump#0" and row["kind"] == "part"} == {"a", "b"}


def test_a_merged_part_that_cannot_be_launched_gets_its_error(hetsched, capture, monkeypatch):
    capture(*script("merged_in_large_groups"))
    assert len(tasks(hetsched)["k#0"]["reduced"]) == 2
    kind = hetsched.json("inspect", NAME)["recorded_devices"][0]["type"]
    platform = hetsched.write("p.yaml", f"version: 1\ndevices: [{{name: d, type: {kind}, count: 2}}]")
    monkeypatch.setenv("POCL_MAX_WORK_GROUP_SIZE", "64")
    done = hetsched("run", NAME, "--platform", platform, "--policy=static-share:share=50%", "--real", *HASTE, status=1)
    assert "cannot run that 'group'" in done.stderr


def test_contexts_are_recorded_only_within_the_span(hetsched):
    hetsched("record", "--out", "r.jsonl", "--", *script("contexts"))
    rows = map(json.loads, (hetsched.folder / "r.jsonl").read_text().splitlines())
    times = [row["task"]["recorded"] for row in rows if "task" in row]
    steps = [time["in"] for time in times if time.get("as") == "context" and "in" in time]
    # The first of its three is made before the span, and the last two are released after it.
    assert steps == ["create", "release", "create"]


def test_a_read_back_that_differs_fails_the_run(hetsched, capture):
    capture(*script("dependencies"))
    edit(hetsched.folder / NAME, lambda name, content: content.replace(b"= 2 * in", b"= 3 * in"))
    done = hetsched("run", NAME, "--platform", twins(hetsched), *HASTE, "--real", status=1)
    assert "'read#0' differs from the program's own: as floats, element 1 is 3, and the program's was 2" in done.stderr


def test_what_a_kernel_prints_stays_out_of_the_results(hetsched):
    assert hetsched("record", "--capture", "--out", NAME, "--", *script("printing")).stdout == "hello\n"
    assert run_on_both(hetsched, policy="eager") == 1


def test_a_program_that_does_not_repeat_is_found_out(hetsched, capture):
    said = (
        "does not repeat: 1 of its 2 read-backs came out otherwise on the same device, the first after kernel 'where'"
    )
    assert said in capture(*script("varying"))
    assert said in hetsched("run", NAME).stderr
    assert run_on_both(hetsched) == 1


def test_pointers_inside_svm_are_named_and_the_rest_simulates(hetsched, capture):
    said = "kernel 'follow' follows pointers inside SVM"
    assert said in capture(*script("pointers"))
    assert said in hetsched("run", NAME).stderr
    assert said in hetsched("run", NAME, "--platform", twins(hetsched), "--real", status=2).stderr.splitlines()[-1]


def test_spir_v_keeps_its_constants_and_pipes_are_named(hetsched, capture, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setenv("OPENCL_LAYERS", str(hetsched.build / "libtest-newer-opencl.so"))
        assert "kernel 'zero' uses a pipe" in capture(*script("piped"))
        assert "uses a pipe" in hetsched("run", NAME, "--platform", twins(hetsched), "--real", status=2).stderr
        assert "warning" not in capture(*script("specialized"))
        assert run_on_both(hetsched, policy="eager") == 1
    done = hetsched("run", NAME, "--platform", twins(hetsched), "--real", status=1)
    assert "kernel 'add': it is SPIR-V, which" in done.stderr


def test_a_real_run_is_predicted_with_a_wait_for_each_kernel(hetsched):
    kind = hetsched.json("inspect", SAMPLE)["recorded_devices"][0]["type"]
    device = f"{{name: a, type: {kind}, launch: 10 s, completion: 100 s}}"
    options = ["run", SAMPLE, "--platform", hetsched.write("slow.yaml", f"version: 1\ndevices: [{device}]")]
    # The program's one queue has four kernels, and its own time is under ten seconds.
    assert 40 < hetsched.json(*options)["makespan_s"] < 50
    assert 440 < hetsched.json(*options, "--as-real", "--check")["makespan_s"] < 450


def test_a_binary_runs_where_it_was_captured(hetsched, capture):
    subprocess.run(script("save_binary"), cwd=hetsched.folder, check=True)
    assert "loaded 'bump' from binaries" in capture(*script("load_binary"))
    assert run_on_both(hetsched, policy="eager") == 1
    edit(
        hetsched.folder / NAME, lambda name, content: bytes(len(content)) if content.startswith(b"poclbin") else content
    )
    done = hetsched("run", NAME, "--platform", twins(hetsched), "--real", status=1)
    assert "kernel 'bump': it is a binary for another device" in done.stderr


def test_equal_contents_are_stored_once(hetsched, capture):
    capture(*script("uploads", 3, 10))
    assert 3 << 20 < (hetsched.folder / NAME).stat().st_size < 3.1 * (1 << 20)
    assert [path.name for path in hetsched.folder.iterdir()] == [NAME]


def test_a_capture_over_its_limit_fails_and_still_simulates(hetsched):
    done = hetsched("record", "--capture", "--limit", "2MiB", "--out", NAME, "--", *script("uploads", 3, 1), status=1)
    assert "is cut short: the program's data is over the limit" in done.stderr.splitlines()[-1]
    assert "cut short" in hetsched("run", NAME).stderr
    assert (
        "cut short" in hetsched("run", NAME, "--platform", twins(hetsched), "--real", status=2).stderr.splitlines()[-1]
    )


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--capture", "--out", "trace.jsonl"], "must end in .capture"),
        (["--out", NAME], "add --capture"),
        (["--limit", "1GB", "--out", "trace.jsonl"], "goes with --capture"),
        (["--capture", "--out", "absent/" + NAME], "cannot write"),
    ],
)
def test_wrong_options_are_refused_before_the_program_runs(hetsched, options, reason):
    done = hetsched("record", *options, "--", "echo", "ran", status=2)
    assert (reason in done.stderr, done.stdout) == (True, "")


def test_an_empty_capture_keeps_the_old_file(hetsched, capture):
    hetsched.write(NAME, "old")
    capture("true", status=2)
    assert [(path.name, path.read_text()) for path in hetsched.folder.iterdir()] == [(NAME, "old")]


def test_simulating_needs_no_device(hetsched, monkeypatch):
    monkeypatch.setenv("OCL_ICD_VENDORS", str(hetsched.folder))
    for command in ["inspect"], ["run"], ["compare", "--platform", "desktop"]:
        hetsched(command[0], SAMPLE, *command[1:])


def test_a_cut_or_damaged_capture_is_refused(hetsched):
    whole = SAMPLE.read_bytes()
    at = whole.index(b"workload.jsonl", 8192 - 4096) + 60
    for content in whole[:40], whole[:4096], whole[:-4096], whole[:-1], whole[:at] + bytes(8) + whole[at + 8 :]:
        (hetsched.folder / NAME).write_bytes(content)
        for command in ["run", NAME], ["calibrate", "--kernels", NAME, "--out", "local.yaml"]:
            assert f"{NAME}: the capture is cut short or damaged" in hetsched(*command, status=2).stderr
    (hetsched.folder / NAME).write_bytes(whole[:63] + b"\x02" + whole[64:])
    assert "a capture of version 2" in hetsched("run", NAME, status=2).stderr


def test_parts_that_do_not_fit_are_refused(hetsched):
    shutil.copy(SAMPLE, hetsched.folder / NAME)
    edit(hetsched.folder / NAME, lambda name, content: content.replace(b'"piece":0', b'"piece":99'))
    assert "do not fit together" in hetsched("calibrate", "--kernels", NAME, "--out", "local.yaml", status=2).stderr


def test_kernels_are_timed_on_each_device_and_those_that_fail_lose_no_other(hetsched, capture, monkeypatch):
    monkeypatch.setenv("POCL_DEVICES", "pthread basic cpu cpu-minimal")
    capture(*script("five_kernels"))
    shutil.copy(hetsched.folder / NAME, hetsched.folder / "whole.capture")
    edit(
        hetsched.folder / NAME,
        lambda name, content: content.replace(b"a[0] = 1;", b"a[0] = x;").replace(b"<< 00", b"<< 45"),
    )
    done = hetsched(
        "calibrate", "--quick", "--kernels", NAME, "--out", "local.yaml", "--samples", "samples.csv", status=1
    )
    assert done.stderr.count("kernel 'picky': it does not build") == 2
    assert done.stderr.count("kernel 'wild': it crashed") == 2
    rows = list(csv.DictReader((hetsched.folder / "samples.csv").read_text().splitlines()))
    timed = {
        (row["type"], row["kernel"], row["size"]) for row in rows if row["kernel"] in ("bump", "twice", "picky", "wild")
    }
    assert len(timed) == 6
    assert {(kernel, size) for _, kernel, size in timed} == {("bump", "256"), ("twice", "256"), ("twice", "128")}
    # The two that failed keep their recorded times and device, and the others may go anywhere.
    result = hetsched.json("run", "whole.capture", "--platform", "local.yaml", "--policy", "round-robin", "--real")
    assert all(device["executions"] > 0 for device in result["devices"])
    assert result["outputs_checked"] == 1


def test_the_parts_of_divisible_kernels_are_timed(hetsched, capture):
    capture(*script("parts"))
    kind = hetsched.json("inspect", NAME)["recorded_devices"][0]["type"]
    hetsched.write("old.yaml", f"version: 1\ndevices: [{{name: here, type: {kind}}}]")
    done = hetsched("calibrate", "--quick", "--kernels", NAME, "--platform", "old.yaml", "--out", "new.yaml")
    assert "parts were timed" not in done.stderr
    models = yaml.safe_load((hetsched.folder / "new.yaml").read_text())["kernels"]
    divisible = {task["kernel"] for task in tasks(hetsched).values() if "tiles" in task}
    assert {model["kernel"] for model in models if "unsplit" in model} == divisible
    assert {model["kernel"] for model in models} == divisible | {"count"}


def test_kernels_are_also_timed_as_a_real_run_gives_them_their_ranges(hetsched, capture):
    capture(*script("ranges"))
    kind = hetsched.json("inspect", NAME)["recorded_devices"][0]["type"]
    hetsched.write("old.yaml", f"version: 1\ndevices: [{{name: here, type: {kind}}}]")
    hetsched("calibrate", "--quick", "--kernels", NAME, "--platform", "old.yaml", "--out", "new.yaml")
    models = yaml.safe_load((hetsched.folder / "new.yaml").read_text())["kernels"]
    assert {model["kernel"]: [size for size, _ in model["as_real"]] for model in models} == {
        "twice": [256],
        "move": [256],
    }


def test_kernels_are_added_to_a_platform_that_keeps_its_other_costs(hetsched, capture):
    capture(*script("dependencies"))
    kind = hetsched.json("inspect", NAME)["recorded_devices"][0]["type"]
    costs = "launch: 7 ms, build: {time: 3 s, first_launch: 2 s}"
    model = f"{{kernel: mine, type: {kind}, curve: [[1, 11 s]]}}"
    devices = f"[{{name: here, type: {kind}, {costs}}}, {{name: away, type: fpga}}]"
    hetsched.write("old.yaml", f"version: 1\ndevices: {devices}\nkernels: [{model}]")
    hetsched.write("mine.yaml", "version: 1\ntasks: [{name: t, kernel: mine, problem_size: 1}]")
    add = ["calibrate", "--quick", "--kernels", NAME, "--out", "new.yaml", "--platform"]
    assert "no device of type 'fpga'" in hetsched(*add, "old.yaml").stderr
    once = (hetsched.folder / "new.yaml").read_text().count("kernel:")
    hetsched(*add, "new.yaml")
    assert (hetsched.folder / "new.yaml").read_text().count("kernel:") == once > 1
    assert hetsched.json("run", "mine.yaml", "--platform", "new.yaml")["makespan_s"] == pytest.approx(
        3 + 2 + 0.007 + 11
    )
    hetsched.write("other.yaml", "version: 1\ndevices: [{name: away, type: fpga}]")
    assert "other.yaml: it has no device of this computer's types" in hetsched(*add, "other.yaml", status=2).stderr


def test_captures_share_the_devices_as_tenants(hetsched, capture):
    capture(*script("sub_buffers"))
    shutil.copy(hetsched.folder / NAME, hetsched.folder / "other.capture")
    capture(*script("dependencies"))
    tenants = f"[{{name: one, workload: {NAME}, at: [0, 1 ms]}}, {{name: two, workload: other.capture, at: [0]}}]"
    hetsched.write("tenants.yaml", f"version: 1\ntenants: {tenants}")
    result = hetsched.json("run", "tenants:file=tenants.yaml", "--platform", twins(hetsched), "--real")
    assert result["outputs_checked"] == 3 + 3 + 2


def test_validate_predicts_and_measures_a_capture(hetsched, capture):
    capture(*script("dependencies"))
    options = ["--platform", twins(hetsched), "--change", "cached-builds", "--change", "relaxed"]
    report = hetsched.json("validate", "--workload", NAME, "--quick", "--policy", "eager", "--policy", "heft", *options)
    assert [(case["workload"], case["policy"], len(case["runs_s"])) for case in report["cases"]] == [
        (NAME, "eager", 9),
        (NAME, "heft", 9),
    ]
    assert report["cases"][1]["predicted_s"] == pytest.approx(
        hetsched.json("run", NAME, "--policy", "heft", "--as-real", *options)["makespan_s"]
    )
    edit(hetsched.folder / NAME, lambda name, content: content.replace(b"= 2 * in", b"= 3 * in"))
    assert "differs from the program's own" in hetsched("validate", "--workload", NAME, *options, status=1).stderr


def installed(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def compiled(hetsched, name, header):
    if not Path("/usr/include", header).exists():
        pytest.skip(f"{header} is not installed")
    subprocess.run(["c++", "-w", PROGRAMS / f"{name}.cpp", "-o", name, "-lOpenCL"], cwd=hetsched.folder, check=True)
    return [f"./{name}"]


def viennacl_solver(hetsched):
    program = compiled(hetsched, "viennacl_solver", "viennacl")
    if subprocess.run(program, cwd=hetsched.folder, capture_output=True, check=False).returncode < 0:
        pytest.skip("ViennaCL's solver crashes by itself on this PoCL, as on 5.0")
    return program


def clblast_solver(hetsched):
    program = hetsched.build / "conjugate-gradient"
    return [program, "cpu", 64, 10] if program.exists() else pytest.skip("CLBlast is not installed")


LIBRARIES = {
    "clfft": lambda _: [installed("clFFT-client"), "-c", "-x", 64, "-y", 64, "-o", "-p", 2],
    "clblast": clblast_solver,
    "viennacl": viennacl_solver,
    "boost-compute": lambda hetsched: compiled(hetsched, "boost_compute", "boost/compute"),
    "pyopencl": lambda _: script("radix_sort"),
}


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library_runs_again_on_two_devices(hetsched, capture, library):
    assert "warning: " not in capture(*LIBRARIES[library](hetsched))
    reads = [name for name, task in tasks(hetsched).items() if task.get("direction") == "to_host" and "reads" in task]
    assert run_on_both(hetsched, "--change", "relaxed") == len(reads) > 0
