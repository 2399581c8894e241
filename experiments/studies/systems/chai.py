"""Four of Chai's shapes, shared out statically and by pulling; and SVM against copies, on one device at a time."""

import random
from typing import Any

from .harness import Case, Run, without_start_up

UNITS = 32  # tiles, frames or tasks
SHARES = [0, 6.25, 12.5, 25, 50, 75, 100]
SEED = 1

Tables = dict[str, Any]


def buffer(name: str, size: int, output: bool = False) -> dict[str, Any]:
    return {"name": name, "size": size, "output": output}


def task(kernel: str, size: int, given: str, made: str, **keys: Any) -> dict[str, Any]:
    return {"kernel": kernel, "problem_size": size, "reads": [given], "writes": [made], **keys}


def divisible(kernel: str, size: int, given: int, made: int, replicated: bool) -> Tables:
    whole = {"replicated": ["in"]} if replicated else {}
    return {
        "buffers": [buffer("in", given), buffer("out", made, output=True)],
        "tasks": [task(kernel, size, "in", "out", tiles=UNITS, **whole)],
    }


def frames(side: int) -> Tables:
    tables: Tables = {"buffers": [], "instances": [], "tasks": []}
    for n in range(UNITS):
        raw, smooth, edges = (f"{name}{n}" for name in ("raw", "smooth", "edges"))
        tables["buffers"] += [buffer(name, 4 * side**2, output=name == edges) for name in (raw, smooth, edges)]
        tables["instances"].append({"graph": "frame", "ordinal": n, "total": UNITS, "size": side})
        tables["tasks"] += [task("blur", side, raw, smooth, instance=n), task("sobel", side, smooth, edges, instance=n)]
    return tables


def queue(light: int) -> Tables:
    """A quarter of the tasks are 50 times as heavy."""
    sizes = [50 * light if n % 4 == 0 else light for n in range(UNITS)]
    random.Random(SEED).shuffle(sizes)
    tables: Tables = {"buffers": [], "tasks": []}
    for n, size in enumerate(sizes):
        tables["buffers"] += [buffer(f"text{n}", 4 * size), buffer(f"states{n}", 256, output=True)]
        tables["tasks"].append(task("automaton", size, f"text{n}", f"states{n}"))
    return tables


def workloads(small: bool) -> dict[str, Tables]:
    side, pixels, scanned, frame, light = (
        (512, 524_288, 2_048, 48, 1_280) if small else (1536, 6_291_456, 98_304, 496, 16_384)
    )
    return {
        "surface": divisible("bezier", side, 256, 16 * side**2, replicated=True),
        "histogram": divisible("tile_histogram", pixels, 4 * pixels, pixels // 16, replicated=False),
        "scan": divisible("bin_scan", scanned, 4 * scanned, 1024, replicated=True),
        "frames": frames(frame),
        "queue": queue(light),
    }


def measure(run: Run) -> None:
    gpu, cpu = run.devices()
    all_tables = workloads(run.small)
    used = [row["kernel"] for tables in all_tables.values() for row in tables["tasks"]]
    platform = run.calibrate("chai", "--quick", "--kernels", run.write("chai/kernels.yaml", used))

    def arguments(name: str, tables: Tables) -> list[str]:
        kernels = {row["kernel"] for row in tables["tasks"]}
        return [run.write(f"chai/{name}.yaml", sorted(kernels), **tables), "--platform", platform]

    cases = []
    for name, tables in all_tables.items():
        policies = {f"{share}%": f"static-share:type={cpu.get('type', cpu['name'])},share={share}%" for share in SHARES}
        for chunk in (1, 4) if "tiles" in tables["tasks"][0] else (1,):
            policies[f"pull {chunk}"] = f"dynamic-pull:relaunch=true,chunk={chunk}"
        shared = [*arguments(name, tables), "--prepared"]
        cases += [Case(name, variant, shared, policy) for variant, policy in policies.items()]

    # An SVM allocation belongs to one context, and the two devices have none in common.
    for name, side, device, kind, start in [
        ("histogram", "GPU", gpu, "coarse", "allocated"),
        ("frames", "GPU", gpu, "coarse", "allocated"),
        ("histogram", "GPU", gpu, "coarse", "allocating"),
        ("histogram", "CPU", cpu, "fine", "allocated"),
    ]:
        options = ["--prepared"] if start == "allocated" else without_start_up(gpu, cpu)
        for svm in ("none", kind) if kind in device.get("svm", {}) else ():
            tables = all_tables[name] | {
                "buffers": [row | {"svm": svm} for row in all_tables[name]["buffers"]],
                "tasks": [row | {"device": device["name"]} for row in all_tables[name]["tasks"]],
            }
            variant = "buffers" if svm == "none" else f"{svm} SVM"
            pinned = [*arguments(f"{name}-{side.lower()}-{svm}", tables), *options]
            cases.append(Case(f"{name} on the {side}, {start}", variant, pinned))
    run.predict_and_run("chai", cases, runs=7)
