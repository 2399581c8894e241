"""Logs of batch systems, and the policies for them. Small cases are worked out by hand."""

import csv
import gzip
import json

import pytest


def gpus(hetsched, preempt=None, **counts):
    devices = [
        {"name": f"{kind}-", "type": kind, "count": count, "preempt": preempt or {}} for kind, count in counts.items()
    ]
    return hetsched.write("gpus.yaml", json.dumps({"version": 1, "devices": devices}))


def swf_line(number, submit, run, size, asked, *, requested=-1, status=1, user=-1, after=-1, think=-1):
    return (
        f"{number} {submit} -1 {run} {size} -1 -1 {requested} {asked} -1 {status} {user} -1 -1 -1 -1 {after} {think}\n"
    )


def tasks_of(hetsched, source):
    """The tasks by name, and the warnings."""
    done = hetsched("convert", source, "--out", "w.jsonl")
    rows = [json.loads(line) for line in (hetsched.folder / "w.jsonl").read_text().splitlines()]
    return {row["task"]["name"]: row["task"] for row in rows if "task" in row}, done.stderr


def spans(hetsched, workload, platform, policy, *more):
    """Each task's stretches on its first device."""
    hetsched("run", workload, "--platform", platform, "--policy", policy, "--check", "--schedule", "s.csv", *more)
    found = {}
    for row in csv.DictReader((hetsched.folder / "s.csv").read_text().splitlines()):
        if row["kind"] != "member":
            found.setdefault(row["task"], []).append((round(float(row["start_s"]), 6), round(float(row["end_s"]), 6)))
    return found


# On 8 devices, job 2 must wait for job 1, which asked for 10 s. Then 2 devices are left over.
QUEUE = [(1, 0, 8, 4, 10), (2, 1, 5, 6, 5), (3, 2, 20, 3, 20), (4, 2, 20, 2, 20), (5, 2, 1, 1, 9), (6, 2, 3, 1, 8)]


@pytest.mark.parametrize(
    ("policy", "starts"),
    [
        ("fcfs", [0, 8, 13, 13, 13, 13]),
        # 3 is too long and too wide; 4 uses up the extra; 5 is short, but asked for too much; 6 ends just in time.
        ("easy", [0, 8, 13, 2, 13, 2]),
    ],
)
def test_a_queue_worked_out_by_hand(hetsched, engine, policy, starts):
    log = hetsched.write("q.swf", "".join(swf_line(*job) for job in QUEUE))
    ran = spans(hetsched, log, gpus(hetsched, gpu=8), policy, "--engine", engine)
    assert [ran[str(job[0])][0][0] for job in QUEUE] == starts
    result = hetsched.json("run", log, "--platform", "gpus.yaml", "--policy", policy)
    assert result["mean_wait_s"] == pytest.approx((sum(starts) - 9) / 6)


def jobs_file(hetsched, **jobs):
    """Each job is (arrival, devices, time)."""
    rows = "".join(f"{name},{arrival},{size},{time}\n" for name, (arrival, size, time) in jobs.items())
    return hetsched.write("jobs.csv", "job,arrival,gpus,duration\n" + rows)


def test_las_counts_service_on_all_of_a_gang_and_preempts_it_whole(hetsched, engine):
    # a has had its 8 device seconds at 2 s. It saves for 1 s, and restores for 2 s before its last 8.
    jobs = jobs_file(hetsched, a=(0, 4, 10), b=(1, 2, 2))
    platform = gpus(hetsched, {"save": 1, "restore": 2}, gpu=4)
    ran = spans(hetsched, jobs, platform, "las:thresholds=8", "--engine", engine)
    assert ran == {"a": [(0, 3), (5, 15)], "b": [(3, 5)]}


def test_gavel_gives_a_gang_of_two_half_the_time_of_a_lone_job(hetsched, engine):
    jobs = jobs_file(hetsched, a=(0, 2, 6), b=(0, 1, 4), c=(0, 1, 4))
    ran = spans(hetsched, jobs, gpus(hetsched, gpu=2), "gavel:round=2s", "--engine", engine)
    assert ran == {"a": [(2, 4), (6, 10)], "b": [(0, 2), (4, 6)], "c": [(0, 2), (4, 6)]}


def test_gavel_moves_a_job_to_a_faster_type_with_its_progress(hetsched):
    # Only b can use the slow type. It does a tenth of its work there, and the rest when a has gone.
    jobs = hetsched.write("j.csv", "job,arrival,gpus,duration:fast,duration:slow\na,0,2,3,\nb,0,2,10,40\n")
    ran = spans(hetsched, jobs, gpus(hetsched, slow=2, fast=2), "gavel:round=4s")
    assert ran == {"a": [(0, 3)], "b": [(0, 4), (4, 13)]}


@pytest.mark.parametrize("policy", ["las", "gavel"])
def test_a_policy_that_cannot_preempt_says_so(hetsched, policy):
    arguments = ("run", jobs_file(hetsched, a=(0, 2, 6)), "--policy", policy, "--platform")
    assert hetsched.json(*arguments, gpus(hetsched, gpu=2))["warnings"] == []
    plain = hetsched.write("p.yaml", "version: 1\ndevices: [{name: gpu, count: 2}]")
    assert "no device has `preempt`" in hetsched.json(*arguments, plain)["warnings"][0]


def test_gavel_ends_even_if_a_round_is_shorter_than_restoring(hetsched):
    jobs = jobs_file(hetsched, a=(0, 2, 6), b=(0, 2, 6))
    assert set(spans(hetsched, jobs, gpus(hetsched, {"restore": 5}, gpu=2), "gavel:round=1s")) == {"a", "b"}


def test_a_schedule_of_gangs_replays_on_the_same_devices(hetsched):
    log = hetsched.write("q.swf", "".join(swf_line(*job) for job in QUEUE))
    spans(hetsched, log, gpus(hetsched, gpu=8), "easy", "--timeline", "t.json")
    planned = (hetsched.folder / "s.csv").read_text()
    assert len(planned.splitlines()) == 1 + sum(job[3] for job in QUEUE)
    events = json.loads((hetsched.folder / "t.json").read_text())["traceEvents"]
    assert len({event["tid"] for event in events if event["name"] == "2"}) == 6
    spans(hetsched, log, "gpus.yaml", "replay:file=" + hetsched.write("plan.csv", planned))
    assert sorted((hetsched.folder / "s.csv").read_text().splitlines()) == sorted(planned.splitlines())


def test_swf_counts_what_it_leaves_out_or_assumes(hetsched):
    lines = [
        "; MaxProcs: 64\n",
        swf_line(1, 0, 10, 8, 5, user=3),
        swf_line(2, 1, -1, -1, 5, requested=4, status=5),
        swf_line(3, 2, 7, -1, -1, requested=9, status=0, after=1, think=4),
        swf_line(4, 3, -1, 2, 5),
        swf_line(5, 4, 6, 2, 9),
        swf_line(5, 4, 2, 2, 9, status=2),
        swf_line(5, -1, 4, 2, 9, status=3),
        swf_line(6, 5, 1, -1, 9),
        swf_line(7, 6, 2, 1, 9, status=2),
        swf_line(7, -1, 3, 1, 9, status=3),
    ]
    tasks, warnings = tasks_of(hetsched, hetsched.write("log.swf", "".join(lines)))
    assert {name: (task.get("gang", 1), task["time"], task.get("estimate")) for name, task in tasks.items()} == {
        "1": (8, 10, 5),
        "3": (9, 7, None),
        "5": (2, 6, 9),
        "7": (1, 5, 9),
    }
    assert tasks["3"]["after"] == ["1"]
    for words in (
        "cancelled before they ran, left out: 1 (the first on line 3)",
        "no run time, left out: 1",
        "no number of processors, left out: 1",
        "runs in one piece: 4",
        "failed or were cancelled, kept for as long as they ran: 1",
        "no requested time, whose true time policies see: 1",
        "outlast their requested time, and are not cut short: 1",
        "think times ignored",
    ):
        assert words in warnings
    tasks, _ = tasks_of(hetsched, "swf:file=log.swf,per_device=8,tenants=user")
    assert [task.get("gang", 1) for task in tasks.values()] == [1, 2, 1, 1]
    assert '"user3"' in (hetsched.folder / "w.jsonl").read_text()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.swf", swf_line(1, 0, 1, 1, 1) + "2 0 0 1\n", "a.swf:2: a job has 18 fields"),
        ("a.swf", swf_line(1, 0, "x", 1, 1), "a.swf:1: field 4"),
        ("a.swf", swf_line(1, 0, 1, 1, 1) * 2, "job 1 is also on line 1"),
        ("a.swf", swf_line(1, 0, -1, 1, 1), "there is no job to run"),
        ("a.csv", "arrival,gpus\n0,1\n", "a job needs a 'duration'"),
        ("a.csv", "arrival,gpus,duration\n0,1.5,3\n", "a.csv:2: 'gpus'"),
        ("a.csv", "arrival,gpus,duration\n0,1,-3\n", "is negative"),
        ("a.csv", "arrival,gpus,job_type,steps\n0,1,m,3\n", "throughputs_file=FILE"),
        ("a.yaml", "version: 1\ntasks: [{gang: 0, time: 1}]", "'gang'"),
        ("a.yaml", "version: 1\ntasks: [{gang: 2, tiles: 2, time: 1}]", "cannot have 'tiles'"),
        ("a.yaml", "version: 1\ntasks: [{gang: 2, time: {a: 1}, spread: {b: 2}}]", "no 'time' for the type 'b'"),
        ("a.yaml", "version: 1\ntasks: [{gang: 2, time: 1, resize: {2: 2}}]", "for other sizes"),
    ],
)
def test_bad_jobs_are_refused_with_the_cause(hetsched, name, text, cause):
    assert cause in hetsched("inspect", hetsched.write(name, text), status=2).stderr


def test_steps_become_times_by_type(hetsched):
    measured = {
        "v100": {"('m', 2)": {"null": 10, "('m', 2)": [1, 1]}},
        "v100_unconsolidated": {"('m', 2)": {"null": 4}},
        "k80": {"('m', 2)": {"null": 0}},
    }
    (hetsched.folder / "my-throughputs.json.gz").write_bytes(gzip.compress(json.dumps(measured).encode()))
    table = hetsched.write("t.csv", "Arrival (min);job_type;GPUs;steps\n1,5;m;2;100\n2;m;4;100\n")
    tasks, warnings = tasks_of(hetsched, table)
    assert [(task["release"], task["time"]) for task in tasks.values()] == [(90, {"v100": 10}), (120, {"v100": 5})]
    assert tasks["job0"]["spread"] == {"v100": {"2": 2.5}}
    assert "assumed to scale perfectly from the nearest: 1" in warnings
    assert len(tasks_of(hetsched, "jobs:file=t.csv,throughputs_file=my-throughputs.json.gz,unmeasured=drop")[0]) == 1
    assert "t.csv:3" in hetsched("inspect", "jobs:file=t.csv,unmeasured=refuse", status=2).stderr
    inline = hetsched.write(
        "u.csv", "id,arrival,gpus,steps,throughput:a,throughput:b\n7,0,2,100,4,0\nTotal,0,2,100,4,0\n"
    )
    assert [task["time"] for task in tasks_of(hetsched, inline)[0].values()] == [{"a": 25}]


def test_a_table_of_tasks_stays_one_whatever_its_other_columns(hetsched):
    tasks, _ = tasks_of(hetsched, hetsched.write("t.csv", "name,time,arrival,gpus,lang,gang\na,1,5,4,C,2\n"))
    assert (tasks["a"].get("release"), tasks["a"]["gang"]) == (None, 2)


def test_the_keys_of_gangs_survive_both_of_our_formats(hetsched, root):
    sample = root / "tests/samples/gangs-v1.yaml"
    tasks, _ = tasks_of(hetsched, sample)
    assert tasks["train"]["spread"] == {"v100": {"2": 1.5}, "k80": {"2": 1.1, "4": 1.2}}
    assert (tasks["train"]["estimate"], tasks["tune"]["resize"]) == (15, {"1": 1.8, "4": 0.6})
    hetsched("convert", "w.jsonl", "--out", "again.yaml")
    assert tasks_of(hetsched, "again.yaml")[0] == tasks


def test_every_public_log_loads_whole(hetsched, public_data):
    facts = json.loads((public_data / "FACTS-clusters.json").read_text())
    logs = {name: fact for name, fact in facts.items() if name.startswith("cluster/") and "jobs" in fact}
    assert len(logs) == 5
    for name, fact in logs.items():
        summary = hetsched.json("inspect", public_data / name)
        assert summary["jobs"] == fact["jobs"]
        if name.endswith(".swf"):
            assert summary["work_s"] == pytest.approx(fact["processor_seconds"])


@pytest.mark.parametrize(
    ("log", "devices", "policy", "key", "expected"),
    [
        ("batsim-easy-801-jobs.csv", 32, "easy", "mean_wait_s", 8.673),
        ("batsim-easy-801-jobs.csv", 32, "fcfs", "mean_wait_s", 19.736),
        ("tiresias-60-jobs.csv", 8, "fcfs", "mean_turnaround_s", 1556.483),
        ("tiresias-60-jobs.csv", 8, "las", "mean_turnaround_s", 715.267),
        ("tiresias-60-jobs.csv", 16, "las", "mean_turnaround_s", 190.683),
        ("tiresias-60-jobs.csv", 8, "las:thresholds=400/1600", "mean_turnaround_s", 833.883),
        ("tiresias-60-jobs.csv", 8, "las:thresholds=400/1600", "preemptions", 27),
    ],
)
def test_public_logs_give_what_independent_programs_do(hetsched, public_data, log, devices, policy, key, expected):
    platform = gpus(hetsched, gpu=devices)
    result = hetsched.json("run", public_data / "cluster" / log, "--platform", platform, "--policy", policy, "--check")
    assert result[key] == pytest.approx(expected, abs=0.001)


def test_gavel_is_within_5_percent_of_its_own_simulator_and_beats_its_baseline(hetsched, public_data):
    arguments = (
        "run",
        public_data / "cluster/gavel-96-jobs.csv",
        "--platform",
        gpus(hetsched, v100=8, p100=16, k80=24),
    )
    hours = hetsched.json(*arguments, "--policy", "gavel", "--check")["mean_turnaround_s"] / 3600
    assert hours == pytest.approx(3.82, rel=0.05)
    assert hetsched.json(*arguments, "--policy", "gavel:blind=true")["mean_turnaround_s"] / 3600 > 1.1 * hours


def test_a_table_of_jobs_takes_only_the_weights_that_our_own_format_does(hetsched):
    table = hetsched.write("jobs.csv", "arrival_us,gpus,duration,weight\n5,1,1,1e12\n")
    assert "jobs.csv:2: 'weight': '1e12' is over the limit" in hetsched("inspect", table, status=2).stderr
