"""Three captured programs arrive as tenants: one suits the GPU, one the CPU, and one mostly copies."""

import json
import sys

from .harness import Case, Run, without_start_up

PROGRAMS = ["stars", "text", "edges"]
POLICIES = ["first-device", "shortest-queue", "virtcl", "fair-share"]
JOBS = 30  # of each tenant
LOADS = [0.5, 1.5]  # of what the GPU alone is predicted to serve
SEED = 3
MEMORY = {"pageable": [], "pinned": ["pinned"]}


def loading_time(run: Run, capture: str) -> float:
    """Each job first loads its binary, for as long as `cached-builds` says."""
    run.call("convert", capture, "--change", "cached-builds", "--out", "changed.jsonl")
    rows = map(json.loads, (run.folder / "changed.jsonl").read_text().splitlines())
    (run.folder / "changed.jsonl").unlink()
    return float(next(row["task"]["time"] for row in rows if row.get("task", {}).get("name") == "build#0"))


def measure(run: Run) -> None:
    jobs = 3 if run.small else JOBS
    tenants = [{"name": name, "workload": f"{name}.capture", "jobs": jobs, "rate": 1} for name in PROGRAMS]
    workload = "tenants:file=" + run.write("virtcl/tenants.yaml", tenants=tenants)
    captures = [f"virtcl/{name}.capture" for name in PROGRAMS]
    for name, capture in zip(PROGRAMS, captures, strict=True):
        program = [sys.executable, "-m", f"{__package__}.programs", name, *(["small"] if run.small else [])]
        run.call("record", "--capture", "--out", capture, "--", *program)
    platform = run.calibrate("virtcl", *(f"--kernels={capture}" for capture in captures))
    loading = loading_time(run, captures[0])

    cases = []
    for memory, first_changes in MEMORY.items():
        options = ["--platform", platform, *without_start_up(*run.devices()), "--estimates=history", f"--seed={SEED}"]
        options += [f"--change={name}" for name in (*first_changes, "cached-builds", "relaxed", "scale:host=0.001")]
        at_once = run.call("run", f"{workload},load=1e9", *options, "--policy=first-device", "--as-real", "--json")
        capacity = jobs / (json.loads(at_once)["makespan_s"] - loading)
        for load in LOADS:
            arguments = [f"{workload},load={load * capacity:.4g}", *options]
            label = f"load {load}, {memory}"
            cases += [Case(label, name, arguments, name, "mean_turnaround_s", loading) for name in POLICIES]
    run.predict_and_run("virtcl", cases, runs=5)
