"""Changes to recordings small enough to work out by hand. Times are in microseconds."""

import csv

import pytest
from profiler_traces import call, event, gpus, launch, tasks_of, trace
from recordings import Script, outcome, span_after, two_steps

PINNED = "pinned:bandwidth=10GB/s"
# The upload ends at 10 + 9 + 100, and the first kernel is queued by then: 119 + 2 + 202 + 12.
PINNED_STEP = 335


@pytest.fixture
def steps(hetsched):
    return two_steps().save(hetsched)


def test_with_no_change_or_one_of_factor_one_a_recording_keeps_its_span(hetsched, steps):
    assert outcome(hetsched, steps) == (1004, "")
    assert outcome(hetsched, steps, "scale:by=1,host=1,copies=1") == (1004, "")


def test_pinned_uploads_are_faster_and_do_not_block(hetsched, steps):
    assert outcome(hetsched, steps, PINNED) == (2 * PINNED_STEP, "")


def test_the_pinned_rate_is_the_given_then_the_platforms_then_the_recordings_then_assumed(hetsched, steps):
    on_link = gpus(hetsched, "20GB/s")
    span, warnings = outcome(hetsched, steps, "pinned", options=on_link)
    assert span_after(hetsched, steps, PINNED, options=on_link) - span == pytest.approx(2 * (100 - 50))
    assert "pinned copies" not in warnings

    script = Script()
    script.upload("first", 0, 100, pageable=False)
    script.host(0, "wait")
    script.download("first", 0, 500, size=2_000_000, pageable=True)
    assert outcome(hetsched, script.save(hetsched, "own.jsonl"), "pinned") == (100 + 200, "")

    assert "assumed to be 53 GB/s" in outcome(hetsched, steps, "pinned")[1]


def test_a_wait_for_an_upload_still_waits_for_the_download_before_it(hetsched):
    script = Script()
    script.download("result", 0, 300)
    script.upload("input", 0, 100, pageable=False)
    script.host(0, "wait")
    script.host(1000)
    assert span_after(hetsched, script.save(hetsched), "pinned") == 300 + 1000


def test_a_wait_for_an_upload_still_waits_for_a_kernel_on_shared_memory(hetsched):
    script = Script()
    script.kernel("k", 0, 300, call=0, writes=["shared"])
    next(row for row in script.rows if "buffer" in row)["buffer"]["svm"] = "fine"
    script.upload("input", 0, 100, pageable=False)
    script.host(0, "wait")
    script.host(1000)
    assert span_after(hetsched, script.save(hetsched), "pinned") == 300 + 1000


def test_a_wait_for_an_upload_still_in_order_on_two_queues(hetsched):
    script = Script()
    script.download("slow", 0, 900)
    slow, script.queue = script.queue, []
    script.download("quick", 0, 10)
    script.queue += slow
    script.upload("input", 0, 100, pageable=False)
    script.host(0, "wait")
    script.host(1000)
    assert span_after(hetsched, script.save(hetsched), "pinned") == 900 + 1000


@pytest.mark.parametrize("change", ["pinned", "prefetch", "graph"])
def test_a_change_made_twice_finds_nothing_the_second_time(hetsched, steps, change):
    warnings = outcome(hetsched, steps, PINNED, "prefetch", "graph", change)[1]
    assert f"the change '{change}' finds nothing" in warnings


@pytest.mark.parametrize(("name", "span"), [("enumerate(DataLoader)#__next__", 4125), ("Optimizer.step#SGD.step", 25)])
def test_a_graph_keeps_a_data_loader_but_not_an_optimiser(hetsched, name, span):
    fill = event("gpu_memset", "Memset", 0, 1, stream=7)
    events = [
        fill,
        *launch(105, 110, 110, 120),
        event("user_annotation", name, 115, 4100),
        *launch(4110, 4115, 4115, 4125),
    ]
    # As one graph, the 105 before it go too: the call of 5, and two kernels of 10.
    assert span_after(hetsched, trace(hetsched, events), "graph") == span


def test_relaxed_keeps_a_wait_that_may_order_two_streams(hetsched):
    events = [*launch(0, 5, 5, 105), call("cudaDeviceSynchronize", 6, 110, 1), *launch(150, 155, 155, 255, stream=8)]
    assert span_after(hetsched, trace(hetsched, events), "relaxed") == 250


def test_prefetch_hides_the_second_upload_and_needs_pinned_first(hetsched, steps):
    # The second step's host takes 10 + 9 + 10 + 5 and the launch 3, and its input is there.
    span, warnings = outcome(hetsched, steps, PINNED, "prefetch")
    assert span == PINNED_STEP + 37 + 202 + 12
    assert "assumes that no input is made from the results" in warnings
    span, warnings = outcome(hetsched, steps, "prefetch")
    assert span == 1004
    assert "give 'pinned' before it" in warnings


def test_prefetch_leaves_a_buffer_that_the_host_has_just_read_back(hetsched):
    script = Script()
    for _ in range(2):
        script.upload("state", 0, 100, pageable=False)
        script.kernel("step", 0, 100, reads=["state"], writes=["state"])
        script.download("state", 0, 100)
        script.host(0, "wait")
    assert "finds nothing" in outcome(hetsched, script.save(hetsched), "prefetch")[1]


def test_a_graph_drops_the_work_between_launches_and_closes_the_gaps(hetsched, steps):
    assert span_after(hetsched, steps, "graph") == pytest.approx(2 * (502 - 10 - 2 + 0.22))


def test_a_graph_keeps_work_that_is_too_long_to_be_launching(hetsched):
    script = Script()
    for work in (0, 40, 6000, 40):
        script.host(work)
        script.kernel("k", 0, 10, reads=["x"], writes=["x"])
    # Two graphs of two. The second's call ends at 5 + (6000 - 40) + 5, and its gap is the least.
    assert span_after(hetsched, script.save(hetsched), "graph") == pytest.approx(5970 + 10 + 0.22 + 10)


def test_no_change_saves_a_call_or_a_delay_in_which_the_driver_was_setting_up(hetsched):
    script = Script()
    script.upload("x", 70_000, 10, size=8)
    script.host(0, "wait")
    script.kernel("k", 0, 10, call=80_000, reads=["x"], writes=["x"])
    script.kernel("k", 0, 10, call=90_000, reads=["x"], writes=["x"])
    script.host(60_000, "wait")
    source = script.save(hetsched)
    assert span_after(hetsched, source, "relaxed", "graph") == 70_010 + 170_000 + 60_000
    # The first kernel's call now covers the upload.
    assert span_after(hetsched, source, "pinned", "scale:host=0") == pytest.approx(70_002 + 2 * 11.28)


def test_cached_builds_load_binaries_and_leave_one_that_did_already(hetsched):
    script = Script()
    script.host(500_000, "build")
    script.host(9_000, "build")
    script.rows[-1]["task"]["time"] = "9 ms"
    script.kernel("k", 0, 100)
    source = script.save(hetsched)
    assert hetsched.json("run", source)["prepare_s"] == pytest.approx(0.509)
    assert span_after(hetsched, source, "cached-builds") == 2200 + 9000 + 105


def test_a_read_that_waited_for_a_kernels_code_gains_from_cached_builds_too(hetsched):
    script = Script("xeon", accelerator=False)
    script.host(500_000, "build")
    script.kernel("k", 40_000, 100, writes=["x"])
    script.host(30)
    script.download("x", 7, 4)
    script.host(6, "wait")
    assert span_after(hetsched, script.save(hetsched), "cached-builds") == 1500 + 5 + 1500 + 100 + 7 + 4 + 6


def test_relaxed_drops_waits_that_bring_the_host_no_data(hetsched):
    script = Script()
    for _ in range(3):
        script.kernel("k", 3, 100, reads=["x"], writes=["x"])
        script.host(6, "wait")
    script.download("x", 3, 4)
    script.host(6, "wait")
    source = script.save(hetsched)
    assert span_after(hetsched, source) == 3 * 114 + 13
    assert span_after(hetsched, source, "relaxed") == pytest.approx(8 + 3 * (100 + 1.28) + 10)


@pytest.mark.parametrize(
    ("second", "together"), [({"reads": ["x"], "writes": ["z"]}, 1), ({"writes": ["x"]}, 0), ({}, 0)]
)
def test_relaxed_orders_kernels_only_by_their_buffers_if_it_knows_any(hetsched, second, together):
    script = Script(streams=2)
    script.kernel("a", 0, 100, call=0, reads=["x"], writes=["y"])
    script.kernel("b", 0, 100, call=0, **second)
    assert span_after(hetsched, script.save(hetsched), "relaxed") == (100 if together else 200)


def test_relaxed_keeps_a_wait_for_every_download_that_the_queue_implied(hetsched):
    script = Script()
    script.kernel("slow", 0, 500, call=0, writes=["x"])
    script.download("x", 0, 10)
    script.kernel("other", 0, 100, call=0, writes=["y"])
    script.host(0, "wait")
    script.host(1000)
    assert span_after(hetsched, script.save(hetsched), "relaxed") == 500 + 10 + 1000


def test_relaxed_keeps_the_streams_of_a_profilers_trace_in_order(hetsched):
    events = [*launch(0, 5, 5, 105), call("cudaDeviceSynchronize", 6, 110, 1), *launch(150, 155, 155, 255)]
    span, warnings = outcome(hetsched, trace(hetsched, events), "relaxed")
    assert span == 200
    assert "names no buffers" in warnings


def test_scale_takes_kernels_by_pattern_the_host_and_copies(hetsched, steps):
    assert span_after(hetsched, steps, "scale:kernels=bl*,by=0.5") == 1004 - 100
    assert span_after(hetsched, steps, "scale:by=2", "scale:kernels=sum,by=0.25") == 1004 + 200 - 100
    assert span_after(hetsched, steps, "scale:copies=0.5") == 1004 - (40 + 200 + 4)
    assert span_after(hetsched, steps, "scale:host=0") == 1004 - 2 * (10 + 20 + 10 + 5 + 6)


def test_scale_holds_on_a_platform_and_on_a_generated_workload(hetsched, steps):
    on_link = gpus(hetsched, "10GB/s")
    whole = span_after(hetsched, steps, options=on_link)
    assert whole - span_after(hetsched, steps, "scale:copies=0.5", options=on_link) == pytest.approx(100.0008)
    chain = hetsched.write("w.yaml", "version: 1\ntasks: [{name: a, time: 1 ms}, {name: b, time: 2 ms, after: [a]}]")
    assert span_after(hetsched, chain, "scale:kernels=b,by=3", options=on_link) == 7000


def test_unprofiled_takes_out_the_overhead_or_fits_the_hosts_to_a_span(hetsched):
    script = Script(span="1105us")
    script.host(1000, overhead=200)
    script.kernel("k", 0, 100, overhead=4)
    source = script.save(hetsched)
    assert outcome(hetsched, source, "unprofiled") == (901, "")
    assert span_after(hetsched, source, "unprofiled:span=700us") == pytest.approx(700)
    span, warnings = outcome(hetsched, source, "unprofiled:span=2ms")
    assert span == 1101
    assert "no overhead explains a span of 2 ms" in warnings
    assert "the change 'unprofiled' takes it out" in outcome(hetsched, source, "scale:by=2")[1]


def test_overhead_is_charged_by_the_event_so_that_other_work_stays(hetsched):
    def overhead(*operators):
        events = [*launch(-10, 0, 0, 10), *operators, *launch(10_000, 10_010, 10_010, 10_020)]
        source = trace(hetsched, events)
        return span_after(hetsched, source) - span_after(hetsched, source, "unprofiled")

    # The 15 after the first call, and the 10 of the second.
    assert overhead() == pytest.approx(0.476 * 25, abs=0.01)
    # Each operator adds the 15 after its start and the 15 after its end, and its shapes a fixed cost.
    starts = range(1000, 9000, 1000)
    operators = [event("cpu_op", "aten::add", start, start + 200) for start in starts]
    assert overhead(*operators) == pytest.approx(0.476 * (25 + 8 * 30), abs=0.01)
    operators = [event("cpu_op", "aten::add", start, start + 200, **{"Input Dims": [[2]]}) for start in starts]
    assert overhead(*operators) == pytest.approx(0.476 * (25 + 8 * 30) + 8 * 0.821, abs=0.01)


def test_host_time_is_sorted_and_named_after_its_operator(hetsched):
    events = [
        *launch(-5, 0, 0, 100),
        call("cudaStreamSynchronize", 10, 107, 1),
        event("user_annotation", "compile_fx (dynamo_timed)", 107, 900),
        event("cpu_op", "aten::linear", 905, 990),
        event("cpu_op", "aten::addmm", 910, 985),
        *launch(960, 970, 973, 1000),
    ]
    recorded = [task["recorded"] for task in tasks_of(hetsched, trace(hetsched, events))[1] if "kind" in task]
    assert [(each.get("as", "work"), each.get("in"), round(each["time"] * 1e6)) for each in recorded] == [
        ("work", None, 10),
        ("wait", None, 7),
        ("build", "compile_fx (dynamo_timed)", 793),
        ("work", "aten::linear", 60),
        ("launch", None, 10),
        ("delay", None, 3),
    ]


def on_streams(warps):
    """A kernel of 100 on each of two streams, and one that joins them. The slow host keeps them apart."""
    events = [
        *launch(-1, 0, 0, 100),
        *launch(199, 200, 200, 300, stream=8),
        call("cudaEventRecord", 210, 211, 1),
        call("cudaStreamWaitEvent", 212, 213, 2),
        *launch(399, 400, 400, 410),
    ]
    for each in events:
        each["args"] |= {"warps per SM": warps} if each["cat"] == "kernel" else {}
    return events


@pytest.mark.parametrize(("warps", "together"), [(16, 100), (48, 150), (500, 200)])
def test_kernels_that_a_change_brings_together_share_the_device_and_still_join(hetsched, warps, together):
    assert span_after(hetsched, trace(hetsched, on_streams(warps)), "scale:host=0") == together + 10


@pytest.mark.parametrize(
    "change", ["unprofiled", "cached-builds", "pinned", "relaxed", "graph", "scale:kernels=x,by=2"]
)
def test_a_change_that_finds_nothing_says_so(hetsched, change):
    script = Script()
    script.kernel("k", 0, 100)
    span, warnings = outcome(hetsched, script.save(hetsched), change)
    assert span == 105
    assert f"the change '{change}' finds nothing to change" in warnings


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("pined", "unknown change 'pined'; did you mean 'pinned'?"),
        ("pinned:bandwith=1GB/s", "did you mean 'bandwidth'?"),
        ("pinned:bandwidth=0GB/s", "must be above 0"),
        ("scale", "needs 'by', 'host', 'copies' or 'collectives'"),
        ("scale:kernels=blur", "needs 'by'"),
        ("scale:host=-1", "host: '-1' must be at least 0"),
        ("unprofiled:span=0", "must be above 0"),
    ],
)
def test_a_bad_change_is_refused(hetsched, steps, change, message):
    assert message in hetsched("run", steps, "--change", change, status=2).stderr


def test_changes_compose_through_files_and_in_compare(hetsched, steps):
    changes = [PINNED, "prefetch", "graph", "scale:by=0.5"]
    at_once = span_after(hetsched, steps, *changes)
    source = steps
    for number, change in enumerate(changes):
        hetsched("convert", source, "--change", change, "--out", source := f"{number}.{('jsonl', 'yaml')[number % 2]}")
    assert span_after(hetsched, source) == pytest.approx(at_once)
    assert "670 us" in hetsched("compare", steps, "--policy", "eager", "--policy", "heft", "--change", PINNED).stdout


def test_changes_are_an_axis_of_a_sweep(hetsched, steps):
    axis = f"{{option: change, values: [none, '{PINNED}', ['{PINNED}', prefetch]]}}"
    text = f"version: 1\nworkloads: [{steps}]\npolicies: [eager]\nchange: scale:by=1\naxes:\n  made: {axis}\n"
    hetsched("sweep", hetsched.write("e.yaml", text), "--out", "out")
    with (hetsched.folder / "out/results.csv").open() as rows:
        assert [round(float(row["makespan_s"]) * 1e6) for row in csv.DictReader(rows)] == [1004, 670, 586]
    assert f"--change scale:by=1 --change {PINNED} --change prefetch" in hetsched("sweep", "e.yaml", "--dry-run").stdout
    hetsched.write("e.yaml", text.replace("prefetch", "prefech"))
    assert "e.yaml:6: unknown change 'prefech'" in hetsched("sweep", "e.yaml", "--dry-run", status=2).stderr
