"""What a recording pays on a platform, and what it warns of. Times are in microseconds."""

import csv
import statistics

import pytest
from recordings import Script, outcome, span_after

COSTS = (
    "launch: 7 us, completion: 8 us, dispatch: {kernel: 16 us}, build: {time: 50 ms, first_launch: 1 ms}, "
    "link: {bandwidth: 10 GB/s}"
)


def platform(hetsched, device):
    return "--platform", hetsched.write("p.yaml", f"version: 1\ndevices: [{{{device}, {COSTS}}}]\n")


def built_and_run(hetsched, **device):
    script = Script(**device)
    script.host(20_000, "build")
    script.kernel("k", 3, 100)
    script.kernel("k", 2, 100)
    script.host(6, "wait")
    return script.save(hetsched)


def test_on_a_calibration_of_its_own_device_a_recording_pays_its_own_costs_alone(hetsched):
    on = platform(hetsched, "name: h100, source: {kind: measured}")
    assert outcome(hetsched, built_and_run(hetsched), options=on) == (20_000 + 5 + 103 + 102 + 6, "")
    warnings = outcome(hetsched, "recording.jsonl", options=(*on, "--set", "devices.h100.launch=1ms"))[1]
    assert "'devices.h100.launch=1ms' changes nothing" in warnings


def test_a_setting_that_a_recording_overrides_is_named_on_a_cluster_too(hetsched):
    device = f"{{name: h100, source: {{kind: measured}}, {COSTS}}}"
    cluster = hetsched.write("c.yaml", f"version: 1\nnodes: [{{name: n, count: 2, devices: [{device}]}}]\n")
    setting = "nodes.n.devices.h100.launch=1ms"
    warnings = outcome(hetsched, built_and_run(hetsched), options=("--platform", cluster, "--set", setting))[1]
    assert f"'{setting}' changes nothing" in warnings


def test_contexts_within_the_span_cost_what_they_do_on_the_other_device(hetsched, root):
    def span(platform):
        return hetsched.json("run", root / "tests/samples/recording-v1-contexts.jsonl", "--platform", platform)[
            "makespan_s"
        ]

    assert span(root / "tests/samples/platform-v1-drivers.yaml") == pytest.approx(0.003 + 0.002 + 0.01)
    for device in "name: h100, context: 1 s", "name: other":
        assert span(hetsched.write("p.yaml", f"version: 1\ndevices: [{{{device}}}]")) == pytest.approx(0.221)


def test_another_driver_prices_the_calls_that_enqueue(hetsched):
    script = Script()
    script.host(30, "launch", overhead=2)
    script.host(40, "launch")
    source = script.save(hetsched)
    api = "api: {profiles: [{name: opencl, record: 4 us}]}"
    assert span_after(hetsched, source, options=platform(hetsched, f"name: a100, {api}")) == 4 + 2 + 4
    assert span_after(hetsched, source, "unprofiled", options=platform(hetsched, f"name: a100, {api}")) == 4 + 4
    assert span_after(hetsched, source, options=platform(hetsched, f"name: h100, {api}")) == 30 + 40
    assert span_after(hetsched, source, options=platform(hetsched, "name: a100")) == 30 + 40


@pytest.mark.parametrize("accelerator", [True, False])
def test_only_the_first_copy_to_a_buffer_pays_for_a_first_touch_that_no_call_holds(hetsched, accelerator):
    script = Script(accelerator=accelerator)
    script.host(1)
    for _ in range(2):
        script.upload("input", 0, 200)
    script.kernel("k", 0, 100, call=0, reads=["input"], writes=["output"])
    script.download("output", 0, 1, size=10_000)
    source = script.save(hetsched)

    def span(name, *options):
        costs = "link: {bandwidth: 10 GB/s}, allocation: {create: [[1 MB, 1 s]], first_touch: [[1 MB, 500 us]]}"
        file = hetsched.write("p.yaml", f"version: 1\ndevices: [{{name: {name}, {costs}}}]\n")
        return span_after(hetsched, source, options=("--platform", file, *options))

    assert span("a100") == 1 + 500 + 2 * 100 + 100 + 1
    assert span("a100", "--as-real") == 1 + 2 * 100 + 100 + 1
    assert span("h100") == (span("a100", "--as-real") if accelerator else span("a100"))


def test_a_stated_launch_replaces_the_recorded_delay(hetsched):
    on = platform(hetsched, "name: h100")
    assert outcome(hetsched, built_and_run(hetsched), options=on) == (20_000 + 5 + 2 * 107 + 6, "")


def test_another_device_builds_for_itself_and_warns_of_the_kernels_times(hetsched):
    on = platform(hetsched, "name: a100")
    span, warnings = outcome(hetsched, built_and_run(hetsched), options=on)
    assert span == 5 + 51_000 + 2 * 107 + 6
    assert "on 'a100', the times of 1 kernel are those recorded on 'h100'" in warnings
    assert "hetsched convert" in warnings
    assert span_after(hetsched, "recording.jsonl", "cached-builds", options=on) == 2200 + 5 + 2 * 107 + 6


def test_a_lone_device_builds_where_the_program_did(hetsched):
    script = Script()
    for name, build in ("k", 1000), ("other", 2000):
        script.host(build, "build")
        script.kernel(name, 0, 40_000)
    source = script.save(hetsched)
    # The builds take a third and two thirds of 2 x 51 ms, and the second hides the first kernel.
    assert span_after(hetsched, source, options=platform(hetsched, "name: a100")) == 102_000 + 2 * 5 + 7 + 40_000
    lazily = 5 + 2 * (51_000 + 7 + 40_000)
    assert (
        span_after(hetsched, source, options=(*platform(hetsched, "name: a100, count: 2"), "--policy=first-device"))
        == lazily
    )


def test_jobs_of_one_recording_wait_for_a_whole_build_and_share_it(hetsched):
    tenant = f"{{name: t, workload: {built_and_run(hetsched)}, jobs: 2, rate: 1}}"
    tenants = hetsched.write("t.yaml", f"version: 1\ntenants: [{tenant}]")
    hetsched("run", f"tenants:file={tenants}", *platform(hetsched, "name: a100"), "--per-job", "jobs.csv")
    rows = csv.DictReader((hetsched.folder / "jobs.csv").read_text().splitlines())
    first, second = (float(row["turnaround_s"]) for row in rows)
    assert first - second == pytest.approx(0.051)


def test_kernels_timed_on_another_device_warn_that_the_program_might_choose_others(hetsched):
    text = "version: 1\ndevices: [{name: a100}]\nkernels: [{kernel: k, type: a100, curve: [[1, 50 us]]}]\n"
    warnings = outcome(hetsched, built_and_run(hetsched), options=("--platform", hetsched.write("p.yaml", text)))[1]
    assert "chose for 'h100'. Run on 'a100' itself, it may choose other kernels" in warnings
    assert "are those recorded" not in warnings


def test_a_recording_on_a_cpu_says_why_the_accelerator_stays_idle(hetsched):
    source = built_and_run(hetsched, device_type="xeon", accelerator=False)
    warnings = outcome(hetsched, source, options=("--platform", "h100-xeon"))[1]
    assert "recorded on 'xeon' and have no times for 'h100'" in warnings


@pytest.mark.parametrize(("life", "warns"), [("2 s", True), ("22 ms", False)])
def test_a_span_that_is_a_small_part_of_the_programs_life_says_so(hetsched, life, warns):
    warnings = outcome(hetsched, built_and_run(hetsched, span="20 ms", life=life))[1]
    assert ("the recorded span of 20 ms is only 1% of the 2 s that the program ran" in warnings) == warns


def test_a_recording_that_only_names_its_tasks_is_understood_by_those_names(hetsched, root):
    result = hetsched.json("run", root / "traces/recorded/h100-clblast-solver.jsonl.gz")
    assert result["bottleneck"] == "preparation"
    assert result["prepare_s"] == pytest.approx(0.9895, rel=1e-3)  # the sum of its three `build#` tasks


def test_the_sample_with_every_recorded_key_opens(hetsched, root):
    sample = root / "tests/samples/recording-v1-labelled.jsonl"
    assert span_after(hetsched, sample) == 2000 + 30 + 5 + 3 + 0.5 * 300 + 100 + 6
    hetsched("convert", sample, "--out", "again.jsonl")
    assert (hetsched.folder / "again.jsonl").read_text() == sample.read_text()


def test_real_h100_recordings_keep_their_span_on_its_calibration(hetsched, public_data):
    errors = []
    for source in sorted((public_data / "two-devices").glob("*.h100.jsonl.gz")):
        moved, recorded = (hetsched.json("run", source, *on)["makespan_s"] for on in (("--platform", "h100-xeon"), ()))
        errors.append(abs(moved / recorded - 1))
    assert len(errors) == 7
    assert statistics.median(errors) <= 0.05
    assert max(errors) <= 0.15


def test_a_recordings_parts_are_merged_at_the_platforms_rate(hetsched):
    script = Script()
    script.kernel("k", 0, 100, writes=["x"], reduced=["x"], tiles=2)
    twins = hetsched.write("p.yaml", "version: 1\ndevices: [{name: d, type: h100, count: 2}]")
    options = ["--platform", twins, "--policy=static-share:share=50%", "--set=devices.d.dispatch.merge=1GB/s"]
    span, warnings = outcome(hetsched, script.save(hetsched), options=options)
    assert span == 5 + 50 + 2 * 1000
    assert "changes nothing" not in warnings
