"""Deadlines and weights, from the files that give them to the results that count them."""

import csv

import pytest

ONE_GPU = "version: 1\ndevices: [{name: gpu}]\n"


def on_one_gpu(hetsched, workload, *options):
    return hetsched.json("run", workload, "--platform", hetsched.write("p.yaml", ONE_GPU), "--check", *options)


def test_a_deadline_counts_from_the_first_release_and_ending_on_the_dot_is_in_time(hetsched, root, engine):
    # j1 runs from 10 to 40 ms and is due at 40; j2 ends at 45 and is due at 41.
    sample = root / "tests/samples/deadlines-v1.yaml"
    result = on_one_gpu(hetsched, sample, "--policy", "eager", "--engine", engine, "--per-job", "jobs.csv")
    assert (result["deadline_misses"], result["dropped"], result["preemptions"]) == (1, 0, 0)
    assert result["tenants"][0]["deadline_misses"] == 1
    jobs = csv.DictReader((hetsched.folder / "jobs.csv").read_text().splitlines())
    assert [(job["deadline_s"], job["missed"]) for job in jobs] == [("0.03", "false"), ("0.025", "true"), ("", "false")]


def test_convert_keeps_deadlines_and_weights(hetsched, root):
    hetsched("convert", root / "tests/samples/deadlines-v1.yaml", "--out", "a.jsonl")
    hetsched("convert", "a.jsonl", "--out", "b.yaml")
    assert hetsched.rows_of("b.yaml", "tenant") == [{"name": "chat", "weight": 3}]
    assert hetsched.rows_of("b.yaml", "job") == [
        {"name": "j1", "tenant": "chat", "deadline": 0.03},
        {"name": "j2", "tenant": "chat", "deadline": 0.025, "weight": 0.5},
        {"name": "j3"},
    ]


def test_a_tenant_gives_each_of_its_jobs_a_deadline(hetsched, root):
    # Chat's jobs end at 10, 20 and 30 ms, and are due at 20, 21 and 22.
    source = f"tenants:file={root}/tests/samples/tenants-v1-deadlines.yaml"
    assert hetsched.rows_of(source, "tenant") == [{"name": "chat", "weight": 2}]
    result = on_one_gpu(hetsched, source, "--policy", "eager")
    assert [tenant["deadline_misses"] for tenant in result["tenants"]] == [1, 0]


def test_any_row_of_a_table_may_describe_its_job(hetsched):
    table = "name,time,job,tenant,Deadline (ms)\na,1,j,chat,\nb,1,j,,30\nc,1,,,5\n"
    assert hetsched.rows_of(hetsched.write("w.csv", table), "job") == [
        {"name": "j", "tenant": "chat", "deadline": 0.03},
        {"name": "c", "deadline": 0.005},
    ]
    said = hetsched("inspect", hetsched.write("w.csv", table + "d,1,j,,31\n"), status=2).stderr
    assert "w.csv:5: job 'j' has another deadline" in said


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("jobs: [{name: j, deadline: -1 ms}]", "negative"),
        ("jobs: [{name: j, weight: 0}]", "'0'"),
        ("tenants: [{name: caht, weight: 2}]", "no job has the tenant 'caht'"),
        ("tenants: [{name: chat, workload: a.yaml}]", "tenants:file="),
    ],
)
def test_a_bad_deadline_or_weight_is_refused_at_its_line(hetsched, row, cause):
    workload = hetsched.write("w.yaml", f"version: 1\n{row}\ntasks: [{{time: 1, job: j}}]\n")
    said = hetsched("inspect", workload, status=2).stderr
    assert "w.yaml:2:" in said
    assert cause in said


def test_convert_keeps_free_preemption_apart_from_none(hetsched, root):
    hetsched("convert", root / "tests/samples/platform-v1-preempt.yaml", "--out", "p.yaml")
    text = (hetsched.folder / "p.yaml").read_text()
    assert (text.count("preempt:"), text.count("preempt: {}"), text.count("restore: 30 us")) == (2, 1, 1)
