"""One kernel is executed ten times on new data, at sizes on both sides of where the GPU overtakes the CPU."""

from collections.abc import Iterable
from statistics import geometric_mean
from typing import Any

from . import tables
from .harness import Case, Run

EXECUTIONS = 10
GOALS = ["end-to-end", "performance", "latency"]
SIZES = {
    "saxpy": [768, 12_288, 98_304, 786_432, 2_621_440],
    "black_scholes": [192, 3_072, 24_576, 196_608, 1_572_864],
    "nbody": [96, 384, 1_536, 6_144, 11_264],
}
# What is built beforehand (all, the CPU's code as in the paper, or nothing), and the positions in SIZES.
STARTS = {
    "warm": {"saxpy": [0, 1, 2, 3, 4], "black_scholes": [0, 1, 2, 3, 4], "nbody": [0, 1, 2, 3]},
    "host-ready": {"saxpy": [0, 2, 4], "black_scholes": [0, 2, 4], "nbody": [0, 2, 4]},
    "cold": {"black_scholes": [0], "nbody": [3]},
}
BYTES = {"saxpy": ("4*n", "4*n"), "black_scholes": ("4*n", "8*n"), "nbody": ("16*n", "16*n")}


def graph(kernel: str, sizes: list[int], executions: int) -> dict[str, Any]:
    updates = kernel == "saxpy"
    given, made = BYTES[kernel]
    return {
        "name": "graph",
        "sizes": [{"size": size, "executions": executions} for size in sizes],
        "buffers": [
            {"name": "x", "size": given, "upload": "every"},
            {"name": "y", "size": made, "download": "every"} | ({"upload": "every"} if updates else {}),
        ],
        "tasks": [{"name": kernel, "kernel": kernel, "reads": ["x", "y"] if updates else ["x"], "writes": ["y"]}],
    }


def measure(run: Run) -> None:
    gpu, cpu = (device["name"] for device in run.devices())
    policies = {"CPU": f"first-device:device={cpu}", "GPU": f"first-device:device={gpu}"}
    policies |= {goal: f"tornado:goal={goal}" for goal in GOALS}
    policies["adaptive"] = "adaptive"
    platform = run.calibrate("tornadovm", "--kernels", run.write("tornadovm/kernels.yaml", list(SIZES)))
    contexts = [f"--set=devices.{name}.context=0" for name in (gpu, cpu)]
    options = {
        "warm": ["--prepared"],
        "host-ready": [*contexts, f"--set=devices.{cpu}.build.cache=persistent"],
        "cold": contexts,
    }

    def cases_of(start: str, kernel: str, label: object, sizes: list[int]) -> list[Case]:
        file = run.write(f"tornadovm/{kernel}-{label}.yaml", [kernel], graphs=[graph(kernel, sizes, EXECUTIONS)])
        arguments = [file, "--platform", platform, *options[start]]
        return [Case(f"{start} {kernel} {label}", name, arguments, policy) for name, policy in policies.items()]

    cases = []
    for start, kernels in STARTS.items():
        for kernel, positions in kernels.items():
            for size in (SIZES[kernel][at] for at in positions[: 1 if run.small else None]):
                cases += cases_of(start, kernel, size, [size])
        if start == "warm":
            cases += cases_of(start, "nbody", "growing", SIZES["nbody"][: 2 if run.small else 4])
    run.predict_and_run("tornadovm", cases, runs=3)


def gains(cases: Iterable[Case]) -> str:
    """Speed-ups over each device alone, predicted/measured, as geometric means over the `host-ready` sweep."""
    sweep = tables.rivals(case for case in cases if case.runs and case.workload.startswith("host-ready")).values()

    def gain(policy: str, device: str) -> str:
        predicted = geometric_mean(own[device].predicted / own[policy].predicted for own in sweep)
        measured = geometric_mean(own[device].measured / own[policy].measured for own in sweep)
        return f"{predicted:.2f}/{measured:.2f}"

    policies = [*GOALS, "adaptive"]
    rows = ([device, *(gain(policy, device) for policy in policies)] for device in ("CPU", "GPU"))
    return tables.table([f"Over {len(sweep)} workloads", *policies], rows) if sweep else ""
