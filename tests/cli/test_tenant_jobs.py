"""Tenants whose jobs vary, share buffers, or arrive as a file says."""

import json
import statistics
from collections import Counter

import pytest
from experiment_folder import rows

REQUEST = """version: 1
buffers: [{name: weights, size: 1 GB}, {name: prompt, size: 1 kB}, {name: answer, size: 2 kB, output: true}]
tasks: [{name: infer, time: 1 ms, reads: [weights, prompt], writes: [answer]}]
"""
PLATFORM = "version: 1\ndevices: [{name: gpu, link: {bandwidth: 100 GB/s}}]\n"
ONE_SECOND = "stream:tasks=1,time=1s"


def run(hetsched, *tenants, options=(), status=0):
    hetsched.write("request.yaml", REQUEST)
    hetsched.write("t.yaml", json.dumps({"version": 1, "tenants": [{"name": "a", **one} for one in tenants]}))
    inputs = "tenants:file=t.yaml", "--platform", hetsched.write("p.yaml", PLATFORM)
    return hetsched("run", *inputs, "--json", "--check", "--per-job", "jobs.csv", *options, status=status)


def column(hetsched, name):
    return [float(row[name]) for row in rows(hetsched, "jobs.csv")]


@pytest.mark.parametrize(
    ("keys", "moved"),
    [({}, 100 * (10**9 + 3000)), ({"shared": ["weights"]}, 10**9 + 300_000), ({"shared": "*"}, 10**9 + 201_000)],
)
def test_a_hundred_requests_to_a_shared_model_move_it_once(hetsched, engine, keys, moved):
    tenant = {"workload": "request.yaml", "jobs": 100, "rate": 20, **keys}
    assert json.loads(run(hetsched, tenant, options=["--engine", engine]).stdout)["bytes_moved"] == moved


def test_a_tenants_workloads_share_by_name_but_tenants_do_not(hetsched):
    tenant = {"workload": [f"stream:tasks={n},shared=1MB" for n in (1, 2)], "jobs": 20, "rate": 1, "shared": ["b0"]}
    assert json.loads(run(hetsched, tenant, {**tenant, "name": "b"}).stdout)["bytes_moved"] == 2 * 10**6


def test_jobs_draw_their_workloads_by_share_and_keep_their_arrivals(hetsched):
    tenant = {"workload": ONE_SECOND, "jobs": 400, "rate": 1}
    run(hetsched, tenant)
    releases = column(hetsched, "release_s")
    shares = [{"source": ONE_SECOND, "share": 3}, "stream:tasks=2,time=1s", {"source": "stream:tasks=3", "share": 0}]
    run(hetsched, {**tenant, "workload": shares})
    counts = Counter(column(hetsched, "ideal_s"))
    assert set(counts) == {1, 2}
    assert 270 < counts[1] < 330  # 300, with a deviation of 8.7
    assert column(hetsched, "release_s") == releases


def test_a_spread_has_that_deviation_about_the_same_mean(hetsched):
    run(hetsched, {"workload": ONE_SECOND, "jobs": 1000, "rate": 0.1, "spread": "30%"})
    times = column(hetsched, "ideal_s")
    assert (statistics.mean(times), statistics.stdev(times)) == pytest.approx((1, 0.3), abs=0.03)


@pytest.mark.parametrize(("redraw", "graphs"), [(False, 1), (True, 5)])
def test_a_random_generator_is_drawn_once_unless_redrawn(hetsched, redraw, graphs):
    run(hetsched, {"workload": "layered:tasks=4", "at": [0] * 5, "redraw": redraw})
    assert len(set(column(hetsched, "ideal_s"))) == graphs


def test_the_sample_gives_each_job_its_own_time_size_and_deadline(hetsched, root):
    sample = f"tenants:file={root}/tests/samples/tenants-v1-varied.yaml"
    result = hetsched.json("run", sample, "--platform", hetsched.write("p.yaml", PLATFORM), "--per-job", "jobs.csv")
    jobs = rows(hetsched, "jobs.csv")
    assert [job["job"] for job in jobs] == ["chat.0", "chat.1", "mix.0", "mix.1"]
    assert column(hetsched, "release_s") == pytest.approx([0.1, 0.2505, 0.9, 1.5])
    assert column(hetsched, "ideal_s")[:2] == pytest.approx([2e-3, 3 * 1.5e-3])
    assert ([job["missed"] for job in jobs[:2]], result["tasks"]) == (["false", "true"], 15)


@pytest.mark.parametrize(
    "text",
    [
        "time\n0\n1.5\n60\n",
        "Requests of Monday\n\nid;Arrival time (ms);time\n1;60000;9\n2;0;9\n3;1500,0;9\n",
        "TIMESTAMP,tokens\n2023-12-31 23:59:30.2500000,1\n2023-12-31 23:59:31.75,1\n2024-01-01T01:00:30.25+01:00,1\n",
        "timestamp_ms\n1700000000000\n1700000001500\n1700000060000\n",
        "release\n0\n1500 ms\n1 min\n",
    ],
)
def test_arrivals_are_read_as_logs_and_spreadsheets_write_them(hetsched, text):
    done = run(hetsched, {"workload": ONE_SECOND, "arrivals": hetsched.write("a.csv", text)})
    assert column(hetsched, "release_s") == pytest.approx([0, 1.5, 60], abs=1e-6)
    assert ("1970" in done.stderr) == text.startswith("timestamp_ms")


def test_the_jobs_of_one_run_are_the_arrivals_of_the_next(hetsched):
    tenants = [{"name": name, "workload": ONE_SECOND} for name in "ab"]
    first = run(hetsched, *({**one, "jobs": 9, "rate": 1, "deadline": 3} for one in tenants)).stdout
    (hetsched.folder / "jobs.csv").rename(hetsched.folder / "a.csv")
    assert run(hetsched, *({**one, "arrivals": "a.csv"} for one in tenants)).stdout == first


def test_rows_that_no_tenant_reads_are_counted_in_a_warning(hetsched):
    tenant = {"workload": ONE_SECOND, "arrivals": hetsched.write("a.csv", "time,tenant\n0,a\n1,b\n2,B\n3,B\n")}
    warning = "a.csv: left out 2 rows of tenants that do not read this file, such as 'B'"
    assert warning in run(hetsched, tenant, {**tenant, "name": "b"}).stderr


def test_a_sweep_runs_again_when_the_arrivals_or_a_workload_that_they_name_change(hetsched):
    run(hetsched, {"workload": "{model}.yaml", "arrivals": hetsched.write("a.csv", "time,model\n0,request\n")})
    hetsched.write("e.yaml", "{version: 1, workloads: ['tenants:file=t.yaml'], platforms: [p.yaml], policies: [dmda]}")
    makespans = []
    for name, text in [
        ("p.yaml", PLATFORM),
        ("a.csv", "time,model\n5,request\n"),
        ("request.yaml", REQUEST.replace("1 ms", "1001 ms")),
    ]:
        hetsched.write(name, text)
        hetsched("sweep", "e.yaml", "--out", "out")
        makespans.append(round(float(rows(hetsched)[0]["makespan_s"])))
    assert makespans == [0, 5, 6]


@pytest.mark.parametrize(
    ("keys", "table", "cause"),
    [
        ({"shared": ["weight"]}, "time\n0\n", "t.yaml:1: jobs share only buffers that no task writes: unknown buffer"),
        ({"shared": ["answer"]}, "time\n0\n", "unknown buffer 'answer'"),
        ({"workload": "stream:shared={n}", "shared": "b0"}, "time,n\n0,1\n0,2\n", "has 2 bytes"),
        ({"redraw": True}, "time\n0\n", "needs a random generator"),
        ({"rate": 1}, "time\n0\n", "'rate' does not go with 'arrivals'"),
        ({"workload": []}, "time\n0\n", "no workload of the list"),
        ({"workload": "{modle}"}, "time,model\n0,x\n", "a.csv:1: for the workload: unknown column 'modle'"),
        ({"workload": "{model}"}, "time,model\n0,\n", "a.csv:2: the workload needs a value for 'model'"),
        ({"workload": "{model}"}, "time,model\n0,tenants:file=t.yaml\n", "cannot have tenants of its own"),
        ({}, "0\n1\n", "a.csv: no column 'arrival'"),
        ({}, "time\n", "there are no rows"),
        ({}, "time\n0\n-1\n", "a.csv:3: 'time'"),
        ({}, "time\n2024-01-01 10:00\n", "a.csv:2"),
        ({}, "time\n01/02/2024 10:00:00\n", "a date and time as in 2024-05-31"),
        ({}, "time\n2024-01-01 10:00:00\n5\n", "a.csv:3: some rows have a date"),
        ({}, "time\n1700000000000\n", "put the unit in the heading"),
        ({}, "time,tenant\n0,b\n", "no row has the tenant 'a'"),
    ],
)
def test_bad_tenants_are_refused_with_the_place_and_the_cause(hetsched, keys, table, cause):
    tenant = {"workload": "request.yaml", "arrivals": hetsched.write("a.csv", table), **keys}
    assert cause in run(hetsched, tenant, status=2).stderr


def test_a_jobs_buffers_stay_on_their_nodes(hetsched):
    task = {"time": 1, "reads": ["x"], "device": "n1.cpu"}
    hetsched.write(
        "far.yaml", json.dumps({"version": 1, "buffers": [{"name": "x", "size": 100, "node": "n1"}], "tasks": [task]})
    )
    nodes = "version: 1\nnodes: [{name: n, count: 2, devices: [{name: cpu}], nic: {bandwidth: 10}}]"
    for shared in ({}, {"shared": "x"}):
        tenants = {"version": 1, "tenants": [{"name": "a", "workload": "far.yaml", "at": [0], **shared}]}
        source = "tenants:file=" + hetsched.write("t.yaml", json.dumps(tenants))
        result = hetsched.json("run", source, "--platform", hetsched.write("p.yaml", nodes))
        assert (result["makespan_s"], result["bytes_moved"]) == (1, 0)


def test_no_scale_or_share_is_negative(hetsched):
    tenant = {"workload": ONE_SECOND, "arrivals": hetsched.write("a.csv", "arrival,scale\n0,-1\n")}
    assert "a.csv:2: 'scale': '-1' must be at least 0" in run(hetsched, tenant, status=2).stderr
    tenant = {"workload": [{"source": ONE_SECOND, "share": share} for share in (3, -1)], "at": [0]}
    assert "a share cannot be negative" in run(hetsched, tenant, status=2).stderr


def test_a_jobs_kernels_keep_their_areas(hetsched):
    """Each kernel needs both regions, so the first is loaded again: three loads of 1 s and three tasks of 1 s."""
    kernels = [{"name": name, "area": 2} for name in "ab"]
    tasks = [{"kernel": name, "time": 1} for name in "aba"]
    hetsched.write("wide.yaml", json.dumps({"version": 1, "kernels": kernels, "tasks": tasks}))
    hetsched.write("t.yaml", "version: 1\ntenants: [{name: t, workload: wide.yaml, at: [0]}]")
    hetsched.write("p.yaml", "version: 1\ndevices: [{name: fpga, reconfigure: {time: 1, regions: 2}}]")
    assert hetsched.json("run", "tenants:file=t.yaml", "--platform", "p.yaml", "--policy", "eager")["makespan_s"] == 6
