"""The quirks of NVIDIA's, AMD's and Intel's profilers, beyond those of tests/faults. Times are in microseconds."""

import random

import pytest
from profiler_traces import call, event, gpus, halved, kernel, launch, span, tasks_of, trace


def said(hetsched, events):
    return hetsched("inspect", trace(hetsched, events)).stderr


def copies(hetsched, events):
    tasks = tasks_of(hetsched, trace(hetsched, events))[1]
    return [
        (task["direction"], task.get("bytes"), task.get("pageable", False)) for task in tasks if "direction" in task
    ]


def stream_wait(at, number, stream, on, record):
    names = {"stream": stream, "wait_on_stream": on, "wait_on_cuda_event_record_corr_id": record}
    return [
        call("cudaStreamWaitEvent", at, at + 1, number),
        event("cuda_sync", "Stream Wait Event", at, at + 1, correlation=number, **names),
    ]


def on_device(device, events):
    return [{**one, "pid": device} if one["cat"] in ("kernel", "cuda_sync") else one for one in events]


def test_a_backlog_on_a_stream_with_no_later_launch_is_waited_for_and_counted(hetsched):
    backlog = [kernel(0, 100, 1, stream=8), kernel(100, 200, 2, stream=8)]
    events = [*backlog, call("cudaDeviceSynchronize", 10, 200, 5), *launch(200, 210, 210, 250)]
    assert halved(hetsched, events) == 100 + 10 + 20
    assert "operations whose launch is not in the trace, so that they do not wait for the host: 2" in said(
        hetsched, events
    )


def test_the_short_branches_of_a_graph_fork_and_join_what_follows_it(hetsched):
    nodes = [kernel(0, 4, 1), kernel(4, 6, 1), kernel(4, 12, 1, stream=8)]
    events = [call("cudaGraphLaunch", -9, -8, 1), *nodes, *launch(-5, -4, 12, 16)]
    assert halved(hetsched, events) == (4 + 8 + 4) / 2
    assert halved(hetsched, events, only="kernel1") == 16


def test_a_wait_with_no_stream_follows_its_record_even_where_it_held_nothing_up(hetsched):
    told = [*launch(-20, -19, 0, 10, stream=5), call("cudaEventRecord", -18, -17, 1), *stream_wait(-16, 2, 7, 5, 1)]
    lost = [*launch(-14, -13, 10, 20), call("cudaEventRecord", -12, -11, 3), *stream_wait(-10, 4, 8, -1, 3)]
    tasks = tasks_of(hetsched, trace(hetsched, [*told, *lost, *launch(100, 101, 110, 120, stream=8)]))[1]
    assert "kernel1" in next(task["after"] for task in tasks if task["name"] == "kernel2")


def test_a_wait_finds_a_stream_of_another_device(hetsched):
    first = [*launch(-9, -8, 0, 100), call("cudaEventRecord", -7, -6, 1)]
    second = on_device(1, [*stream_wait(-5, 2, 14, 7, 1), *launch(-3, -2, 100, 200, stream=14)])
    assert halved(hetsched, first + second) == 100


def test_the_host_waits_for_the_earlier_record_of_a_reused_event(hetsched):
    names = {"correlation": 2, "wait_on_stream": 7, "wait_on_cuda_event_record_corr_id": 3, "stream": -1}
    events = [
        *launch(-9, -8, 0, 100),
        call("cudaEventRecord", -7, -6, 1),
        *launch(-5, -4, 100, 160),
        call("cudaEventSynchronize", -3, 100, 2),
        event("cuda_sync", "Event Sync", -3, 100, **names),
        call("cudaEventRecord", 101, 102, 3),
        *launch(290, 300, 300, 320),
    ]
    assert halved(hetsched, events) == 50 + 200 + 10


def test_kernels_that_start_early_stay_a_chain_and_are_counted(hetsched):
    events = [kernel(0, 100), kernel(90, 200), kernel(190, 300), kernel(500, 600)]
    assert halved(hetsched, events) == 150 + 200 + 50
    assert "began before the one ahead on their stream had ended, and count from that end: 2" in said(hetsched, events)


def test_a_slight_overlap_is_cut_only_if_no_gap_makes_up_for_it(hetsched):
    events = [kernel(0, 1000), kernel(999, 2000)]
    assert span(hetsched, trace(hetsched, events)) == 2000
    spaced = trace(hetsched, [*events, kernel(2010, 2020)])
    assert span(hetsched, spaced) == 2020
    assert hetsched.json("inspect", spaced)["kernel_time_s"] == pytest.approx(2011e-6)


def test_what_runs_within_another_operation_of_its_stream_keeps_its_time(hetsched):
    upload = event("gpu_memcpy", "Memcpy HtoD", 50, 150, stream=7)
    source = trace(hetsched, [kernel(0, 100), kernel(10, 30), upload])
    found = hetsched.json("inspect", source)
    assert (found["kernel_time_s"], found["copy_time_s"]) == pytest.approx((120e-6, 100e-6))
    assert span(hetsched, source) == 150


def ranked(process, events, **more):
    return [{**one, "pid": one["pid"] + 1000 * process, "args": {**one["args"], "device": 0, **more}} for one in events]


def test_merged_ranks_that_number_their_calls_alike_need_to_say_their_rank(hetsched):
    one = [*launch(-9, -8, 0, 100), *launch(200, 210, 210, 300)]
    source = trace(hetsched, ranked(0, one, rank=0) + ranked(1, one, rank=1))
    assert [device["name"] for device in hetsched.json("inspect", source)["recorded_devices"]] == ["gpu0", "gpu1"]
    assert span(hetsched, source) == 300
    assert "it holds 2 processes" in hetsched("inspect", source).stderr
    error = hetsched("inspect", trace(hetsched, ranked(0, one) + ranked(1, one)), status=2).stderr
    assert "merges several ranks" in error


def test_a_hip_call_gives_the_direction_and_size_of_its_copy_whatever_makes_it(hetsched):
    def copy(start, number, **arguments):
        return event("gpu_memcpy", "Memcpy DtoD (Device -> Device)", start, start + 10, correlation=number, **arguments)

    events = [
        event("cuda_runtime", "hipMemcpyAsync", -9, -8, correlation=1, kind="1", bytes="1001"),
        copy(0, 1, bytes=1001),
        copy(10, 1, bytes=1001),
        event("cuda_runtime", "hipMemcpyDtoHAsync", -7, -6, correlation=2, size="64"),
        event("kernel", "__amd_rocclr_copyBuffer", 20, 30, correlation=2),
    ]
    assert copies(hetsched, events) == [("to_device", 500, False), ("to_device", 501, False), ("to_host", 64, False)]


@pytest.mark.parametrize(
    ("kind", "direction", "pageable"),
    [
        ("M2D", "to_device", True),
        ("H2D", "to_device", False),
        ("H2S", "to_device", False),
        ("D2M", "to_host", True),
        ("D2H", "to_host", False),
        ("D2D", "within_device", False),
    ],
)
def test_intels_names_for_copies(hetsched, kind, direction, pageable):
    assert copies(hetsched, [event("gpu_memcpy", f"Memcpy {kind} (A -> B)", 0, 9, bytes=8)]) == [
        (direction, 8, pageable)
    ]


@pytest.mark.parametrize(
    "wait",
    [
        event("xpu_runtime", "urQueueFinish", 5, 100, correlation=2),
        event("xpu_runtime", "urEventWait", 5, 100, correlation=2),
        event("xpu_driver", "zeCommandListHostSynchronize", 5, 100, correlation=2),
        event("xpu_sync", "zeEventHostSynchronize", 5, 100, correlation=1, Type="HOST_EVENT"),
    ],
    ids=lambda wait: wait["name"],
)
def test_intels_host_waits(hetsched, wait):
    calls = [event("xpu_runtime", "urEnqueueKernelLaunch", at, at + 5, correlation=n) for at, n in ((-9, 1), (105, 3))]
    assert halved(hetsched, [*calls, wait, kernel(0, 100, 1), kernel(110, 130, 3)]) == 50 + 10 + 10


@pytest.mark.parametrize(("returns", "faster_span"), [(5, 200), (100, 150)])
def test_an_intel_copy_blocks_only_if_its_call_outlasts_it(hetsched, returns, faster_span):
    events = [
        event("xpu_runtime", "urEnqueueUSMMemcpy", 0, returns, correlation=1),
        event("gpu_memcpy", "Memcpy H2D (HOST -> DEVICE)", 0, 100, correlation=1, bytes=1_000_000, stream=7),
        *launch(170, 180, 180, 200),
    ]
    assert span(hetsched, trace(hetsched, events), *gpus(hetsched, "20GB/s")) == faster_span


def test_what_is_left_out_is_counted_and_what_only_marks_work_is_not(hetsched):
    now = 1.7e15
    good = [kernel(now, now + 10), event("gpu_user_annotation", "step", now, now + 10)]
    assert said(hetsched, good) == ""
    untimed = [kernel(0, 0), kernel(0, now), {"ph": "X", "cat": "gpu_memcpy", "name": "Memcpy HtoD", "ts": now}]
    warnings = said(hetsched, good + untimed + [event("mtia_ccp_events", "job", now, now + 5)] * 3)
    assert "events with no times left out: 2" in warnings
    assert "operations with a start of 0 left out: 1" in warnings
    assert "which may be a device's work: 3 of 'mtia_ccp_events'" in warnings
    assert span(hetsched, "trace.json") == 10


HOST, QUEUE = {"pid": "900", "tid": "900"}, {"pid": "2", "tid": "1"}


def rocm(where, name, start, end, description=""):
    return {**where, "ph": "X", "name": name, "ts": start, "dur": end - start, "args": {"desc": description}}


def rocm_launch(number, call_start, call_end, start, end):
    return [
        rocm(QUEUE, "k", start, end, "KernelExecution"),
        rocm(HOST, "hipLaunchKernel", call_start, call_end),
        {**HOST, "ph": "s", "cat": "api_op", "ts": min(call_end - 2, start), "id": number},
        {**QUEUE, "ph": "f", "cat": "api_op", "ts": start, "id": number},
    ]


def test_rocm_ties_a_short_call_to_its_kernel_whatever_other_flows_there_are(hetsched):
    backward = [{**HOST, "ph": phase, "cat": "fwdbwd", "ts": 50, "id": 2} for phase in "sf"]
    events = [*rocm_launch(1, -9, -4, 0, 40), *rocm_launch(2, 99, 100, 100, 140), *backward]
    assert halved(hetsched, events) == 120
    assert said(hetsched, events) == ""


def test_rocm_waits_for_what_was_launched_before_the_trace_began(hetsched):
    backlog = [rocm(QUEUE, "k", start, start + 100, "Task") for start in (0, 100)]
    events = [*backlog, rocm(HOST, "hipDeviceSynchronize", 10, 200), *rocm_launch(1, 200, 210, 210, 250)]
    assert halved(hetsched, events) == 100 + 10 + 20


def test_rocm_counts_unknown_work_and_takes_no_marker_for_a_copy(hetsched):
    marks = [rocm(HOST, "Copy weights", 0, 90, "Copy weights"), rocm(QUEUE, "step", 0, 40, "UserMarker frame: 1 ops")]
    events = [*rocm_launch(1, -9, -4, 0, 40), *marks, rocm(QUEUE, "StreamWrite", 50, 60, "StreamWrite")]
    assert said(hetsched, events).splitlines()[0].endswith("which may be a device's work: 1 of 'StreamWrite'")
    assert span(hetsched, "trace.json") == 40


def test_the_copies_of_rocm_7_go_to_the_device_that_computes_and_may_overlap(hetsched):
    names = [f"MEMORY_COPY_{way}" for way in ("HOST_TO_DEVICE", "DEVICE_TO_HOST", "DEVICE_TO_DEVICE")]
    moves = [rocm({"pid": "0", "tid": "0"}, name, 10 * n, 100 + n, name) for n, name in enumerate(names)]
    events = [*moves, *rocm_launch(1, 100, 105, 110, 150)]
    assert [copy[0] for copy in copies(hetsched, events)] == ["to_device", "to_host", "within_device"]
    found = hetsched.json("inspect", "trace.json")
    assert ([device["name"] for device in found["recorded_devices"]], found["copy_time_s"]) == (
        ["gpu2"],
        pytest.approx(273e-6),
    )
    assert span(hetsched, "trace.json") == 150
    elsewhere = rocm({"pid": "3", "tid": "1"}, "k", 0, 5, "KernelExecution")
    assert "copies whose device the profiler does not give, put on gpu2: 3" in said(hetsched, [*events, elsewhere])


@pytest.mark.parametrize("seed", range(25))
def test_any_mix_of_graphs_overlaps_and_waits_replays_in_its_span(hetsched, seed):
    draw = random.Random(seed)
    events, free, now, record = [], dict.fromkeys((7, 8, 9), 0), 0, -1
    for number in range(1, 60):
        now += draw.choice((2, 5, 60))
        what = draw.choice(("launch", "launch", "graph", "unseen", "record", "wait", "sync"))
        if what == "record":
            events.append(call("cudaEventRecord", now, now + 1, record := number))
        elif what == "wait":
            events += stream_wait(
                now, number, draw.choice((7, 8, 9)), draw.choice((7, 8, -1)), draw.choice((record, 58))
            )
        elif what == "sync":
            events.append(call("cudaDeviceSynchronize", now, (now := max(now + 1, *free.values())), number))
        else:
            events += [call("cudaLaunchKernel", now, now + 1, number)] if what != "unseen" else []
            for stream in draw.choices((7, 8, 9), k=4 if what == "graph" else 1):
                start = max(now + 1, free[stream] + draw.choice((-30, -2, 0, 0, 3, 50)))
                events.append(kernel(start, end := start + draw.choice((3, 20, 100)), number, stream))
                free[stream] = max(free[stream], end)
    kernels = [one for one in events if one["cat"] == "kernel"]
    recorded = max(one["ts"] + one["dur"] for one in kernels) - min(one["ts"] for one in kernels)
    assert span(hetsched, trace(hetsched, events)) == recorded
