"""Chains of dependent launches through OpenCL and Vulkan, in batches, predicted from the calibrated API profiles."""

import os
import statistics
import subprocess
from collections.abc import Sequence
from itertools import product

from .harness import Case, Run

KERNELS = [("paths", 512), ("paths", 1536), ("heat", 256), ("heat", 1280), ("heat", 3072)]
LAUNCHES = 256
BATCHES = [1, 4, 16, 256]
ONE_GROUP = 16


def time_chains(run: Run, chains: Sequence[Sequence[object]], repeats: int) -> list[tuple[str, list[float]]]:
    """For each API, kernel, side, number of launches and batch: the checksum of the result, and the times."""
    program = os.environ.get("HETSCHED_LAUNCH_CHAINS", run.hetsched.with_name("hetsched-launch-chains"))
    lines = "".join(" ".join(map(str, [*chain, 3 if run.small else repeats])) + "\n" for chain in chains)
    output = subprocess.run([program], input=lines, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [(checksum, list(map(float, times))) for checksum, *times in map(str.split, output.splitlines())]


def measure(run: Run) -> None:
    gpu, _ = run.devices()
    file = run.write("vcomputelib/platform.yaml", devices=[{"name": "gpu", "api": gpu["api"]}])
    kernels = [(kernel, 32) for kernel in ("paths", "heat")] if run.small else KERNELS
    cases: list[Case] = []
    checksums: dict[str, str] = {}
    for api in (profile["name"] for profile in gpu["api"]["profiles"]):
        # A profile holds the time of a kernel of one group, so a kernel counts with what it adds to a lone launch.
        lone = [(api, kernel, size, 1, 1) for kernel, side in kernels for size in (side, ONE_GROUP)]
        medians = [statistics.median(times) for _, times in time_chains(run, lone, 401)]
        times = {key: max(medians[2 * at] - medians[2 * at + 1], 1e-9) for at, key in enumerate(kernels)}
        chains, own = [], []
        for (kernel, side), batch in product(kernels, BATCHES):
            arguments = [f"iterative:launches={LAUNCHES},time={times[kernel, side]:.4g}s", "--platform", file]
            arguments += [f"--set=devices.gpu.api.use={api}", f"--set=devices.gpu.api.batch={batch}"]
            chains.append((api, kernel, side, LAUNCHES, batch))
            own.append(Case(f"{kernel} {side}", f"{api} {batch}", arguments))
        run.predict(own)
        cases += own
        run.save("vcomputelib", cases)
        for case, (checksum, runs) in zip(own, time_chains(run, chains, 9), strict=True):
            if checksums.setdefault(case.workload, checksum) != checksum:
                raise RuntimeError(f"{case.workload} has another result with {case.variant}")
            case.runs = runs
        run.save("vcomputelib", cases)
