"""Repeated graphs, tenants and the Chai suite as workloads, and the per-job output."""

import csv
import itertools
import json

import pytest

GPU = "version: 1\ndevices: [{name: gpu, link: {bandwidth: 1 kB/s}, svm: {fine: {}}}]\n"
CHAI = ["bs", "cedd", "hsti", "hsto", "pad", "rscd", "sc", "trns", "rsct", "tq", "tqh", "bfs", "sssp", "cedt"]


def test_a_graph_becomes_executions_with_their_own_sizes(hetsched, root):
    sample = root / "tests/samples/graphs-v1.yaml"
    assert [row["size"] for row in hetsched.rows_of(sample, "instance")] == pytest.approx([10, 10, 1, 10, 100, 10])
    tasks = {task["name"]: task for task in hetsched.rows_of(sample, "task")}
    assert tasks["g.1.a"]["reads"] == ["g.1.in", "g.0.kept", "table"]
    assert tasks["g.4.a"]["reads"] == ["g.4.in", "g.4.kept", "table"]
    assert tasks["g.4.a"]["time"] == {"gpu": 10, "cpu": 5e-9}
    assert tasks["g.4.a"]["traffic"] == 10_000
    assert tasks["g.4.t1"]["after"] == ["g.4.a"]
    assert tasks["g.4.a"]["after"] == ["g.3.return"]
    assert (tasks["g.4.t1"]["unsplit"], tasks["g.4.t1"]["persistent"]) == (0.25, True)
    assert tasks["g.4.return"]["reads"] == ["g.0.out"]
    assert tasks["g.5.return"]["reads"] == ["g.5.kept", "g.0.out"]
    assert {(task["job"], task["release"]) for task in tasks.values()} == {("night", 2)}


@pytest.mark.parametrize(
    ("upload", "download", "copies"),
    [("every", "every", 6), ("once", "every", 4), ("once", "last", 2), ("once", "none", 1)],
)
def test_transfer_modes_decide_the_copies_and_the_caller_waits_for_them(hetsched, engine, upload, download, copies):
    workload = f"repeated:executions=3,in=1kB,out=1kB,upload={upload},download={download}"
    result = hetsched.json(
        "run", workload, "--platform", hetsched.write("gpu.yaml", GPU), "--engine", engine, "--check"
    )
    assert result["bytes_moved"] == 1000 * copies
    assert result["makespan_s"] == pytest.approx(copies + 0.003)


def test_a_graph_reads_the_same_from_json_lines(hetsched):
    graph = {"name": "g", "sizes": [1, 2], "tasks": [{"time": "3*n"}]}
    hetsched.write("g.jsonl", '{"version":1}\n' + json.dumps({"graph": graph}) + "\n")
    assert hetsched.json("inspect", "g.jsonl")["critical_path_s"] == 9


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("tasks: [{time: 2*n+}]", "'2*n+' is not a formula in n"),
        ("tasks: [{time: 1-2*n}]", "'1-2*n' is -1 at n = 1"),
        ("tasks: [{time: 1, reads: [x]}]", "unknown buffer 'x'"),
        ("tasks: [{tme: 1}]", "unknown key 'tme'"),
        ("tasks: [{time: 1}], buffers: [{name: a, size: 1, upload: always}]", "'always'"),
        ("tasks: [{time: 1}], sizes: [{from: 0, to: 5}]", "'from' and 'to' above 0"),
        ("tasks: [{time: 1}], executions: 40000000", "over the limit"),
        ("tasks: []", "a graph needs a 'name' and 'tasks'"),
    ],
)
def test_a_mistake_in_a_graph_is_named_with_its_line(hetsched, keys, cause):
    hetsched.write("g.yaml", f"version: 1\ngraphs:\n  - {{name: g, {keys}}}\n")
    message = hetsched("inspect", "g.yaml", status=2).stderr
    assert "g.yaml:3" in message
    assert cause in message


def test_tenants_arrive_at_their_rate_in_bursts_or_at_given_times(hetsched, root):
    source = f"tenants:file={root}/tests/samples/tenants-v1.yaml,load=2"
    result = hetsched.json(
        "run", source, "--platform", hetsched.write("gpu.yaml", GPU), "--per-job", "jobs.csv", "--check"
    )
    with (hetsched.folder / "jobs.csv").open() as file:
        jobs = list(csv.DictReader(file))
    releases = [float(job["release_s"]) for job in jobs if job["tenant"] == "bursty"]
    assert len(releases) == 4000
    assert len(set(releases)) == pytest.approx(1000, rel=0.1)
    assert max(releases) == pytest.approx(200, rel=0.15)
    graphs = [job for job in jobs if job["tenant"] == "graphs"]
    assert [float(job["release_s"]) for job in graphs] == [2.25, 2.5]
    assert float(graphs[0]["ideal_s"]) == pytest.approx(14.1 + 6 + 0.006)
    assert [tenant["jobs"] for tenant in result["tenants"]] == [4000, 2]
    assert result["p99_turnaround_s"] == sorted(float(job["turnaround_s"]) for job in jobs)[3961]


@pytest.mark.parametrize(
    ("tenant", "cause"),
    [
        ("{name: a, workload: surf, jobs: 1, rate: 0}", "must be above 0"),
        ("{name: a, workload: surf, at: [0], rate: 1}", "does not go with 'at'"),
        ("{name: a, workload: absent.yaml, at: [0]}", "no such file"),
        ("{name: a, workload: 'tenants:file=mix.yaml', at: [0]}", "tenants of its own"),
        ("{name: a, workload: surf, jobs: 9000000, rate: 1}", "over the limit"),
    ],
)
def test_a_mistake_in_a_tenant_is_named_with_its_line(hetsched, tenant, cause):
    hetsched.write("mix.yaml", f"version: 1\ntenants:\n  - {tenant}\n")
    message = hetsched("inspect", "tenants:file=mix.yaml", status=2).stderr
    assert "mix.yaml:3" in message
    assert cause in message


def test_a_sweep_notices_a_change_in_a_tenants_own_file(hetsched):
    hetsched.write("gpu.yaml", GPU)
    hetsched.write("mix.yaml", "version: 1\ntenants: [{name: a, workload: job.yaml, at: [0]}]\n")
    hetsched.write(
        "e.yaml", "version: 1\nworkloads: ['tenants:file=mix.yaml']\nplatforms: [gpu.yaml]\npolicies: [eager]\n"
    )
    for time in 1, 2:
        hetsched.write("job.yaml", f"version: 1\ntasks: [{{time: {time}}}]\n")
        hetsched("sweep", "e.yaml", "--out", "out")
        with (hetsched.folder / "out/results.csv").open() as file:
            assert [float(row["makespan_s"]) for row in csv.DictReader(file)] == [time]


def test_bfs_has_the_published_levels_and_switches(hetsched):
    on_cpu = ["cpu" in task["time"] for task in hetsched.rows_of("chai:name=bfs", "task")]
    assert len(on_cpu) == 620
    assert sum(on_cpu) == pytest.approx(131, rel=0.05)
    assert sum(a != b for a, b in itertools.pairwise(on_cpu)) == 14


@pytest.mark.parametrize("name", CHAI)
def test_each_chai_benchmark_passes_the_checker_in_both_builds(hetsched, root, name):
    platform = root / "experiments/studies/chai/apu.yaml"
    unified, discrete = (
        hetsched.json("run", f"chai:name={name},memory={memory}", "--platform", platform, "--policy", policy, "--check")
        for memory, policy in (("unified", "dynamic-pull"), ("discrete", "static-share:share=25%"))
    )
    assert unified["bytes_moved"] == 0
    assert discrete["bytes_moved"] > 0
    assert any("assumed" in warning for warning in unified["warnings"])


@pytest.mark.usefixtures("simgrid")
@pytest.mark.parametrize("workload", ["chai:name=pad,memory=discrete", "chai:name=cedt", "chai:name=bs"])
def test_the_engines_agree_on_a_shared_bus(hetsched, root, workload):
    command = "run", workload, "--platform", root / "experiments/studies/chai/apu.yaml", "--policy", "static-share"
    native, simgrid = (hetsched.json(*command, "--check", "--engine", engine) for engine in ("native", "simgrid"))
    assert simgrid["makespan_s"] == pytest.approx(native["makespan_s"], rel=1e-6)


def test_the_producer_is_never_more_than_two_queues_ahead(hetsched, root):
    platform = root / "experiments/studies/chai/apu.yaml"
    hetsched("run", "chai:name=tq", "--platform", platform, "--policy", "eager", "--schedule", "s.csv")
    with (hetsched.folder / "s.csv").open() as file:
        rows = list(csv.DictReader(file))
    fills = sorted(float(row["start_s"]) for row in rows if row["kernel"] == "produce")
    ends = [float(row["end_s"]) for row in rows if row["kernel"] == "consume"]
    assert [sum(end <= start for end in ends) for start in fills] == [0, 0, *range(320, 2561, 320)]


@pytest.mark.parametrize(
    ("memory", "setting", "cause"),
    [
        ("discrete", "devices.gpu.launch=0", "cannot have 'gpu' pull tiles of task 'bs'"),
        ("unified", "devices.gpu.svm={coarse: {}}", "uses fine-grain SVM, which 'gpu' does not support"),
        ("unified", "devices.gpu.svm.fine.atomics=false", "needs system-wide atomics, which 'gpu' does not support"),
    ],
)
def test_a_pairing_that_the_device_cannot_do_is_refused_by_name(hetsched, root, memory, setting, cause):
    platform = root / "experiments/studies/chai/apu.yaml"
    command = "run", f"chai:name=bs,memory={memory}", "--platform", platform, "--policy", "dynamic-pull"
    assert cause in hetsched(*command, "--set", setting, status=2).stderr


@pytest.mark.parametrize(
    ("name", "moved"), [("bs", 2_160_000), ("hsti", 6_291_456 + 1024), ("pad", 2 * 8_000_000 * 92 / 123)]
)
def test_a_discrete_build_copies_what_the_suite_does(hetsched, root, name, moved):
    command = "run", f"chai:name={name},memory=discrete", "--platform", root / "experiments/studies/chai/apu.yaml"
    assert hetsched.json(*command, "--policy", "static-share:share=25%")["bytes_moved"] == pytest.approx(moved, abs=2)
