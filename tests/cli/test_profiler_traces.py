"""Kineto, ROCm and TornadoVM, on traces small enough to work out by hand. Times are in microseconds."""

import json

import pytest
from profiler_traces import call, event, gpus, halved, kernel, launch, run, span, tasks_of, trace

UPLOAD = "Memcpy HtoD (Pinned -> Device)"


# The host runs ahead, waits, works for 103 from the end of the second kernel, and launches again.
DEVICE_BOUND = [
    call("cudaMemcpyAsync", 0, 5, 1),
    event("gpu_memcpy", UPLOAD, 10, 110, correlation=1, stream=7, bytes=1_000_000),
    *launch(12, 20, 112, 312),
    *launch(22, 30, 312, 412),
    call("cudaStreamSynchronize", 32, 415, 2),
    *launch(505, 515, 520, 560),
]


def test_a_replay_lasts_from_the_first_operation_to_the_last_with_no_release_times(hetsched):
    assert span(hetsched, trace(hetsched, DEVICE_BOUND)) == 550
    assert not any("release" in task for task in tasks_of(hetsched, "trace.json")[1])


def test_faster_kernels_shorten_a_device_bound_run(hetsched):
    assert halved(hetsched, DEVICE_BOUND) == 550 - 100 - 50 - 20


def test_a_faster_link_shortens_a_device_bound_run(hetsched):
    assert span(hetsched, trace(hetsched, DEVICE_BOUND), *gpus(hetsched, "10GB/s")) == 550
    assert span(hetsched, "trace.json", *gpus(hetsched, "20GB/s")) == 500
    assert run(hetsched, "trace.json", *gpus(hetsched, "20GB/s"))["bytes_moved"] == 1e6


def test_a_host_bound_run_gains_only_its_last_kernel(hetsched):
    events = [*launch(0, 5, 10, 50), *launch(100, 105, 110, 150), *launch(200, 205, 210, 250)]
    assert halved(hetsched, events) == 240 - 20


def test_without_calls_a_gap_follows_the_operation_before_it(hetsched):
    assert halved(hetsched, [kernel(0, 100), kernel(150, 250)]) == 50 + 50 + 50


@pytest.mark.parametrize(("launch_us", "gap_us"), [(0, 50), (20, 50), (80, 80)])
def test_a_platforms_launch_is_part_of_the_recorded_gap(hetsched, launch_us, gap_us):
    source = trace(hetsched, [kernel(0, 100), kernel(150, 250)])
    platform = *gpus(hetsched, "1GB/s"), "--set", f"devices.gpu.launch={launch_us}us"
    assert span(hetsched, source, *platform) == launch_us + 100 + gap_us + 100
    tasks_of(hetsched, source)
    assert span(hetsched, "w.jsonl", *platform) == launch_us + 100 + gap_us + 100


def test_a_blocking_copy_makes_the_host_wait(hetsched):
    download = event("gpu_memcpy", "Memcpy DtoH (Device -> Pageable)", 200, 210, correlation=1, stream=7, bytes=8)
    events = [*launch(-9, -1, 0, 200), call("cudaMemcpyAsync", 5, 215, 1), download, *launch(250, 260, 260, 280)]
    assert halved(hetsched, events) == 100 + 10 + 50 + 10


def test_a_full_launch_queue_is_no_host_work(hetsched):
    events = []
    for i in range(1200):
        returned = (i - 1024) * 10 if i > 1024 else i - 2000
        events += launch(returned - (9 if i > 1024 else 1), returned, i * 10, i * 10 + 10)
    # Each of the last 175 launches is held for 9, and only the 1 between two of them is work.
    assert hetsched.json("inspect", trace(hetsched, events))["host_time_s"] == pytest.approx(175e-6)


def test_streams_overlap_and_a_recorded_wait_joins_them(hetsched):
    wait = {"stream": 8, "wait_on_stream": 7, "wait_on_cuda_event_record_corr_id": 1, "correlation": 2}
    events = [
        *launch(-9, -8, 0, 100),
        call("cudaEventRecord", -7, -6, 1),
        *launch(-5, -4, 100, 160),
        call("cudaStreamWaitEvent", -3, -2, 2),
        event("cuda_sync", "Stream Wait Event", -3, -2, **wait),
        *launch(-1, 0, 102, 302, stream=8),
    ]
    assert span(hetsched, trace(hetsched, events)) == 302
    assert halved(hetsched, events, only="kernel0") == 252
    assert halved(hetsched, events, only="kernel1") == 302


def test_a_wait_is_inferred_only_for_an_operation_that_starts_as_another_ends(hetsched):
    assert halved(hetsched, [*launch(-9, -8, 0, 100), *launch(-1, 0, 102, 302, stream=8)], only="kernel0") == 252
    assert halved(hetsched, [*launch(-9, -8, 0, 100), *launch(90, 98, 102, 302, stream=8)], only="kernel0") == 302


def test_a_second_gpu_helps_only_the_policy_that_keeps_kernels_with_their_data(hetsched):
    events = []
    for stream in (7, 8):
        events += [event("gpu_memcpy", UPLOAD, 0, 100, stream=stream, bytes=1_000_000)]
        events += [kernel(start, start + 100, stream=stream) for start in (100, 200, 300)]
    events += [kernel(400, 500), kernel(500, 600)]
    trace(hetsched, events)
    one = run(hetsched, "trace.json", *gpus(hetsched, "10GB/s"), policy="dmda")
    two = run(hetsched, "trace.json", *gpus(hetsched, "10GB/s", 2), policy="dmda")
    assert (one["makespan_s"], one["bytes_moved"]) == (pytest.approx(900e-6), 2e6)
    assert (two["makespan_s"], two["bytes_moved"]) == (pytest.approx(600e-6), 2e6)
    assert run(hetsched, "trace.json", *gpus(hetsched, "10GB/s", 2), policy="round-robin")["bytes_moved"] > 2e6


def test_timestamps_keep_digits_that_a_double_would_lose(hetsched):
    text = json.dumps([kernel(111, 112), kernel(222, 223)])
    hetsched.write("t.json", text.replace("111", "1712195495505582.001").replace("222", "1712195495505583.104"))
    assert span(hetsched, "t.json") == 2.103


def test_a_negative_duration_is_repaired_with_a_counted_warning(hetsched):
    done = hetsched("inspect", trace(hetsched, [kernel(0, 10), kernel(20, 15), kernel(30, 25)]))
    assert "negative durations set to 0: 2" in done.stderr


def test_a_trace_with_no_gpu_work_is_refused_with_what_it_held(hetsched):
    error = hetsched("inspect", trace(hetsched, [event("cpu_op", "add", 0, 5)] * 3), status=2).stderr
    assert "no work" in error
    assert "3 of them 'cpu_op'" in error


def test_a_truncated_trace_is_refused_at_its_last_line(hetsched):
    lines = json.dumps({"traceEvents": DEVICE_BOUND}, indent=1).splitlines()[:40]
    hetsched.write("t.json", "\n".join(lines))
    assert "t.json:40: the JSON is cut short" in hetsched("inspect", "t.json", status=2).stderr


def test_rocm_flows_tie_operations_to_their_calls(hetsched):
    def step(number, start):
        host, gpu = {"pid": "900", "tid": "900"}, {"pid": "2", "tid": "0"}
        return [
            {**gpu, "ph": "X", "name": "k", "ts": str(start), "dur": "40", "args": {"desc": "KernelExecution"}},
            {**host, "ph": "X", "name": "hipLaunchKernel", "ts": str(start - 10), "dur": "5", "args": {"desc": ""}},
            {**host, "ph": "s", "ts": str(start - 7), "id": str(number)},
            {**gpu, "ph": "f", "ts": str(start), "id": str(number)},
        ]

    assert halved(hetsched, [{}, *step(1, 10), *step(2, 110), *step(3, 210)]) == 240 - 20


def test_tornadovm_executions_follow_one_another(hetsched):
    task = {"METHOD": "Blur.run", "DEVICE": "NVIDIA H100", "TASK_KERNEL_TIME": "50000"}
    warm = {"COPY_IN_TIME": "20000", "TOTAL_COPY_IN_SIZE_BYTES": "400000", "COPY_OUT_TIME": "5000", "s0.t0": task}
    cold = {**warm, "s0.t0": {**task, "TASK_COMPILE_GRAAL_TIME": "700000", "TASK_COMPILE_DRIVER_TIME": "300000"}}
    hetsched.write("p.json", "\n".join(json.dumps({"s0": graph}, indent=4) for graph in (cold, warm)))
    assert span(hetsched, "p.json") == 150
    assert span(hetsched, "tornadovm:file=p.json,compile=true") == 1150
    assert span(hetsched, "p.json", *gpus(hetsched, "40GB/s")) == 130


def tornadovm(hetsched, *graphs):
    return hetsched.write("p.json", "\n".join(json.dumps({"s0": graph}, indent=4) for graph in graphs))


def test_tornadovm_batches_take_the_graphs_total_in_the_ratio_of_their_tasks(hetsched):
    tasks = {"s0.a": {"TASK_KERNEL_TIME": "1000"}, "s0.b": {"TASK_KERNEL_TIME": "3000"}}
    profile = tornadovm(hetsched, {"TOTAL_KERNEL_TIME": "20000", "TOTAL_TASK_GRAPH_TIME": "25000", **tasks})
    hetsched("convert", profile, "--out", "w.jsonl")
    rows = [json.loads(line) for line in (hetsched.folder / "w.jsonl").read_text().splitlines()]
    assert [row["task"]["recorded"]["time"] for row in rows if "task" in row] == pytest.approx([5e-6, 15e-6])
    said = hetsched("inspect", profile).stderr
    assert "executions in batches" in said
    assert "5 us of the executions' 25 us" in said


def test_tornadovm_sizes_under_tasks_and_warm_ups_count(hetsched):
    task = {"TASK_KERNEL_TIME": "1000", "TOTAL_COPY_IN_SIZE_BYTES": "24", "TASK_COPY_OUT_SIZE_BYTES": "500"}
    execution = {"COPY_IN_TIME": "2000", "COPY_OUT_TIME": "4000", "TOTAL_COPY_IN_SIZE_BYTES": "1000", "s0.a": task}
    profile = tornadovm(hetsched, {"s0.a": {"TASK_COMPILE_GRAAL_TIME": "8000"}}, execution)
    assert hetsched.json("inspect", profile)["copy_bytes"] == 1524
    assert span(hetsched, "tornadovm:file=p.json,compile=true") == pytest.approx(15)


def test_the_shipped_h100_trace_replays_in_its_recorded_span(hetsched, root):
    assert span(hetsched, root / "traces/recorded/h100-resnet18-inference.json.gz") == pytest.approx(15758.399)
