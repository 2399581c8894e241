"""Small traces as PyTorch's profiler writes them, and their replays. Times are in microseconds."""

import json


def event(category, name, start, end, **arguments):
    return {
        "ph": "X",
        "cat": category,
        "name": name,
        "pid": 0,
        "tid": 1,
        "ts": start,
        "dur": end - start,
        "args": arguments,
    }


def call(name, start, end, correlation):
    return event("cuda_runtime", name, start, end, correlation=correlation)


def kernel(start, end, correlation=None, stream=7):
    return event("kernel", "k", start, end, correlation=correlation, stream=stream)


def launch(call_start, call_end, start, end, stream=7):
    return [call("cudaLaunchKernel", call_start, call_end, 9000 + start), kernel(start, end, 9000 + start, stream)]


def trace(hetsched, events):
    return hetsched.write("trace.json", json.dumps({"traceEvents": events}, indent=1))


def run(hetsched, source, *options, policy="eager"):
    return hetsched.json("run", source, "--policy", policy, "--check", *options)


def span(hetsched, source, *options):
    return round(run(hetsched, source, *options)["makespan_s"] * 1e6, 6)


def tasks_of(hetsched, source):
    hetsched("convert", source, "--out", "w.jsonl")
    lines = [json.loads(line) for line in (hetsched.folder / "w.jsonl").read_text().splitlines()]
    return lines, [line["task"] for line in lines if "task" in line]


def halved(hetsched, events, only=None):
    """The span with kernels twice as fast."""
    lines, tasks = tasks_of(hetsched, trace(hetsched, events))
    for task in tasks:
        if "kind" not in task and only in (None, task["name"]):
            task["recorded"]["time"] /= 2
    return span(hetsched, hetsched.write("halved.jsonl", "\n".join(map(json.dumps, lines))))


def gpus(hetsched, bandwidth, count=1):
    devices = f"[{{name: cpu}}, {{name: gpu, count: {count}, link: {{bandwidth: {bandwidth}}}}}]"
    return "--platform", hetsched.write("p.yaml", f"version: 1\ndevices: {devices}\n")
