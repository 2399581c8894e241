"""Three captured programs arrive as tenants: one suits the GPU, one the CPU, and one mostly copies."""

import json
import sys

from .harness import Case, Run, without_start_up

PROGRAMS = ["stars", "text", "edges"]
POLICIES = ["first-device", "shortest-queue", "virtcl", "fair-share"]
JOBS = 30  # of each tenant
LOADS = [0.5, 1.5]  # of what the GPU alone is predicted to serve
SEEDS = [1, 2]


def measure(run: Run) -> None:
    (run.folder / "virtcl").mkdir(exist_ok=True)
    for name in PROGRAMS:
        program = [sys.executable, "-m", f"{__package__}.programs", name, *(["small"] if run.small else [])]
        run.call("record", "--capture", "--out", f"virtcl/{name}.capture", "--", *program)
    captures = [f"--kernels=virtcl/{name}.capture" for name in PROGRAMS]
    run.call("calibrate", "--platform", "platform.yaml", *captures, "--out", "virtcl/platform.yaml")

    jobs = 3 if run.small else JOBS
    run.write(
        "virtcl/tenants.yaml",
        tenants=[{"name": n, "workload": f"{n}.capture", "jobs": jobs, "rate": 1} for n in PROGRAMS],
    )
    options = ["--platform", "virtcl/platform.yaml", *without_start_up(*run.devices()), "--estimates", "history"]
    options += ["--change", "cached-builds", "--change", "relaxed", "--change", "scale:host=0.001"]
    at_once = ["tenants:file=virtcl/tenants.yaml,load=1e9", *options, "--policy", "first-device", "--as-real", "--json"]
    # Each job first loads its binary, for as long as `cached-builds` says.
    run.call("convert", "virtcl/text.capture", "--change", "cached-builds", "--out", "virtcl/text.jsonl")
    rows = map(json.loads, (run.folder / "virtcl/text.jsonl").read_text().splitlines())
    loading = next(row["task"]["time"] for row in rows if row.get("task", {}).get("name") == "build#0")
    (run.folder / "virtcl/text.jsonl").unlink()
    capacity = jobs / (json.loads(run.call("run", *at_once))["makespan_s"] - loading)
    cases = []
    for seed in SEEDS:
        for load in LOADS:
            arguments = [f"tenants:file=virtcl/tenants.yaml,load={load * capacity:.4g}", *options, "--seed", str(seed)]
            cases += [
                Case(f"load {load}, seed {seed}", name, arguments, name, "mean_turnaround_s", loading)
                for name in POLICIES
            ]
    run.predict_and_run("virtcl", cases, runs=5)
