"""What `run`, `compare` and `list` take and give."""

import csv
import gzip
import json
import re
import resource
import signal

import pytest

# The upload takes 10 ms, the kernels 4 and 2 ms, and the download 1 ms.
WORKLOAD = """version: 1
buffers: [{name: a, size: 100 MB}, {name: b, size: 1 MB}, {name: c, size: 10 MB, output: true}]
tasks:
  - {name: first, reads: [a], writes: [b], time: {gpu: 4 ms, cpu: 50 ms}}
  - {name: "=second,2", reads: [b], writes: [c], time: {gpu: 2 ms, cpu: 50 ms}}
"""
PLATFORM = """version: 1
devices:
  - {name: cpu}
  - {name: gpu, link: {bandwidth: 10 GB/s}, power: {idle: 10 W, busy: 100 W}}
"""
INPUTS = ("w.yaml", "--platform", "p.yaml")


@pytest.fixture(autouse=True)
def inputs(hetsched):
    hetsched.write("w.yaml", WORKLOAD)
    hetsched.write("p.yaml", PLATFORM)


def test_json_has_the_totals_the_breakdown_and_each_device_and_link(hetsched):
    result = hetsched.json("run", *INPUTS, "--check")
    totals = {
        "tasks": 2,
        "makespan_s": 0.017,
        "bytes_moved": 110e6,
        "energy_j": 0.71,
        "compute_s": 0.006,
        "copy_s": 0.011,
    }
    assert {key: result[key] for key in totals} == pytest.approx(totals)
    assert (result["policy"], result["bottleneck"], result["warnings"]) == ("dmda", "host>gpu", [])
    assert [(device["name"], device["executions"]) for device in result["devices"]] == [("cpu", 0), ("gpu", 2)]
    assert {link["name"]: link["bytes"] for link in result["links"]} == {"host>gpu": 100e6, "gpu>host": 10e6}


def test_the_table_names_the_bottleneck_and_splits_the_time(hetsched):
    text = " ".join(hetsched("run", *INPUTS).stdout.split())
    for part in ("dmda finishes in 17 ms", "bottleneck is host>gpu", "copy 11 ms 64.7%", "host>gpu 100 MB 10 ms 58.8%"):
        assert part in text


def test_the_schedule_has_no_formula_and_replays(hetsched):
    hetsched("run", *INPUTS, "--schedule", "s.csv")
    rows = list(csv.DictReader((hetsched.folder / "s.csv").read_text().splitlines()))
    assert [(row["task"], row["device"]) for row in rows] == [("first", "gpu"), ("'=second,2", "gpu")]
    assert [float(row[key]) for row in rows for key in ("start_s", "end_s")] == pytest.approx(
        [0.01, 0.014, 0.014, 0.016]
    )
    assert hetsched.json("run", *INPUTS, "--policy", "replay:file=s.csv")["makespan_s"] == pytest.approx(0.017)


def timeline_bars(text):
    events = json.loads(text)["traceEvents"]
    threads = {event["tid"]: event["args"]["name"] for event in events if event["name"] == "thread_name"}
    return [(threads[event["tid"]], event["name"], event["ts"], event["dur"]) for event in events if event["ph"] == "X"]


def test_the_timeline_has_kernels_and_copies_in_microseconds(hetsched):
    hetsched("run", *INPUTS, "--timeline", "t.json.gz")
    assert timeline_bars(gzip.decompress((hetsched.folder / "t.json.gz").read_bytes())) == [
        ("host>gpu", "a", 0, 10000),
        ("gpu", "first", 10000, 4000),
        ("gpu", "=second,2", 14000, 2000),
        ("gpu>host", "c", 16000, 1000),
    ]


def test_kernels_that_overlap_get_a_timeline_row_for_each_slot(hetsched):
    hetsched.write("slots.yaml", "version: 1\ndevices: [{name: d, slots: 3}]")
    hetsched("run", "stream:chains=5,tasks=50", "--platform", "slots.yaml", "--noise", "30%", "--timeline", "t.json")
    ends = {}
    for thread, _, start, length in timeline_bars((hetsched.folder / "t.json").read_text()):
        assert start >= ends.get(thread, 0) - 1e-6
        ends[thread] = start + length
    assert sorted(ends) == ["d", "d (2)", "d (3)"]


def test_a_setting_changes_the_platform(hetsched):
    result = hetsched.json("run", *INPUTS, "--set", "devices.gpu.link.bandwidth=20GB/s", "--set", "devices.cpu.count=2")
    assert result["makespan_s"] == pytest.approx(0.0115)
    assert [device["name"] for device in result["devices"]] == ["cpu0", "cpu1", "gpu"]


def test_the_seed_draws_a_random_workload_too(hetsched):
    spans = [
        hetsched.json("run", "poisson:jobs=20", "--platform", "p.yaml", "--seed", seed)["makespan_s"]
        for seed in (1, 1, 2)
    ]
    assert spans[0] == spans[1] != spans[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rnu", "did you mean 'run'"),
        ("run", "WORKLOAD is required"),
        ("run w.yaml", "--platform is required"),
        ("run w.yaml --platform desktp", "did you mean 'desktop'"),
        ("run w.yaml --platfrom p.yaml", "did you mean '--platform'"),
        ("run w.yaml --platform p.yaml extra", "unexpected argument 'extra'"),
        ("run w.yaml --platform p.yaml --policy heft --policy eager", "--policy is given twice"),
        ("run w.yaml --platform p.yaml --noise 5", "--noise: '5' is ambiguous"),
        ("run w.yaml --platform p.yaml --noise 5% --noise 6%", "--noise: a spread is given twice"),
        ("run w.yaml --platform p.yaml --seed=-1", "--seed: '-1' must be at least 0"),
        ("run w.yaml --platform p.yaml --set devices.gpu.link.bandwith=1", "did you mean 'bandwidth'"),
        ("run w.yaml --platform p.yaml --set devices.gup.count=1", "did you mean 'gpu'"),
        ("run w.yaml --platform p.yaml --schedule absent/s.csv", "absent/s.csv: cannot write"),
        ("run w.yaml --platform p.yaml --schedule ./w.yaml", "is also the file of the workload"),
        ("run yaml:file=w.yaml --platform p.yaml --schedule w.yaml", "is also the file of the workload"),
        ("run poisson:unsplit=200% --platform p.yaml", "unsplit: it cannot be above 100%"),
        ("compare w.yaml --platform p.yaml --policy eager --policy hetf", "did you mean 'heft'"),
    ],
)
def test_bad_usage_exits_2_with_the_cause_and_no_result(hetsched, arguments, message):
    done = hetsched(*arguments.split(), status=2)
    assert message in done.stderr
    assert done.stdout == ""
    assert (hetsched.folder / "w.yaml").read_text() == WORKLOAD


def test_an_output_may_be_standard_output(hetsched):
    text = hetsched("run", *INPUTS, "--schedule", "/dev/stdout").stdout
    assert text.startswith("task,device,start_s,end_s")
    assert "finishes in 17 ms" in text


def test_a_full_disk_fails_the_run_and_keeps_the_old_file(hetsched):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

    hetsched.write("s.csv", "old")
    assert (
        "s.csv: cannot write" in hetsched("run", *INPUTS, "--schedule", "s.csv", status=1, preexec_fn=fill_disk).stderr
    )
    assert (hetsched.folder / "s.csv").read_text() == "old"
    assert sorted(path.name for path in hetsched.folder.iterdir()) == ["p.yaml", "s.csv", "w.yaml"]


def test_compare_ranks_the_default_policies_as_run_gives_them(hetsched):
    results = hetsched.json("compare", *INPUTS, "--noise", "5%")
    spans = [result["makespan_s"] for result in results]
    assert spans == sorted(spans)
    assert {"eager", "dmda", "heft"} <= {result["policy"] for result in results}
    assert results[-1] == hetsched.json("run", *INPUTS, "--noise", "5%", "--policy", results[-1]["policy"])


def test_compare_says_who_wins_and_writes_the_winners_schedule(hetsched):
    # eager leaves both tasks on the CPU, the device written first: 100 ms.
    text = hetsched("compare", *INPUTS, "--policy", "eager", "--policy", "heft", "--schedule", "s.csv").stdout
    assert "heft wins, finishing in 17 ms, 83.0% less time than eager." in text
    assert "first,gpu" in (hetsched.folder / "s.csv").read_text()
    assert "No winner" in hetsched("compare", *INPUTS, "--policy", "dmda", "--policy", "heft").stdout


def compare_on_two(hetsched, slow_time, *policies):
    """eager takes the first device, which needs `slow_time`. Policies that heed times take 1 s on the other."""
    hetsched.write("w.yaml", f"version: 1\ntasks: [{{name: t, time: {{slow: {slow_time}, fast: 1 s}}}}]")
    hetsched.write(
        "p.yaml", "version: 1\ndevices: [{name: slow, power: {busy: 2 W}}, {name: fast, power: {busy: 3 W}}]"
    )
    return ("compare", *INPUTS, *(word for policy in policies for word in ("--policy", policy)))


def table_rows(text):
    return [re.split(r"  +", line.strip()) for line in text.splitlines() if line.startswith("  ")][1:]


def test_policies_within_a_thousandth_tie_in_one_row_and_keep_their_order_in_json(hetsched):
    command = compare_on_two(hetsched, "1.000007 s", "eager", "heft")
    text = hetsched(*command).stdout
    assert "No winner: both policies tie, finishing in 1 s." in text
    (row,) = table_rows(text)
    assert (row[0], row[5], row[-1]) == ("heft, eager (tie)", "2-3 J", "fast, slow")
    assert [(one["policy"], one["makespan_s"]) for one in hetsched.json(*command)] == [("heft", 1), ("eager", 1.000007)]


def test_a_lead_of_over_a_thousandth_counts_and_a_long_tie_is_spelt_out_below(hetsched):
    text = hetsched(*compare_on_two(hetsched, "1.002 s", "eager", "dmda", "heft", "min-min", "max-min", "met")).stdout
    assert "tie for first, finishing in 1 s, 0.2% less time than eager." in text
    assert [row[0] for row in table_rows(text)] == ["dmda and 4 others (tie)", "eager"]
    assert "dmda ties with heft, min-min, max-min, met." in text


@pytest.mark.parametrize(("error", "verdict"), [("80%", "exceeds"), ("90%", "is within")])
def test_compare_sets_the_lead_against_the_calibrations_error(hetsched, error, verdict):
    policies = ("--policy", "eager", "--policy", "heft")
    text = hetsched("compare", *INPUTS, *policies, "--set", f"devices.gpu.source.error={error}").stdout
    assert f"The lead {verdict} the calibration's error" in text
    assert "heft cuts the work of the busiest device from 100 ms (cpu) to 6 ms (gpu)" in text


def test_one_failing_policy_leaves_the_others_standing(hetsched):
    hetsched.write("s.csv", "task,device,start_s,end_s\nfirst,gpu,0,1\n")
    done = hetsched("compare", *INPUTS, "--policy", "replay:file=s.csv", "--policy", "heft", "--json", status=2)
    assert [result["policy"] for result in json.loads(done.stdout)] == ["heft"]
    assert "replay:file=s.csv failed" in done.stderr


def test_list_shows_each_kind_with_its_parameters(hetsched):
    text = hetsched("list").stdout
    for word in ("heft", "beta=1", "cholesky", "tiles=", "jsonl", "desktop", "starpu"):
        assert word in text
    assert "cholesky" not in hetsched("list", "policies").stdout


@pytest.mark.parametrize(
    "text",
    [
        "version: 1\nnodes: [{name: n, count: 2, devices: [{name: gpu}]}]",
        '{"version": 1, "Devices": [{"name": "gpu", "count": 2}]}',
    ],
)
def test_a_platform_is_known_for_one_however_it_is_written(hetsched, text):
    hetsched("convert", hetsched.write("two.yaml", text), "--out", "again.yaml")
    assert hetsched.json("run", "stream:tasks=2,chains=2,time=1s", "--platform", "again.yaml")["makespan_s"] == 1
    assert "this is a platform, not a workload" in hetsched("inspect", "two.yaml", status=2).stderr


def test_a_large_platform_shows_only_the_devices_that_worked(hetsched):
    platform = hetsched.write("many.yaml", "version: 1\ndevices: [{name: gpu, count: 30}]")
    assert "and 28 less busy" in hetsched("run", "stream:chains=2", "--platform", platform).stdout
