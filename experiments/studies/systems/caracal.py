"""The driver as a translator: of OpenCL C, and of its own intermediate form, which on NVIDIA's is PTX.

Translators are fitted to the built-in kernels, and then predict runs of the studies' own.
"""

import os
import statistics
import tempfile
import time
from array import array
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from typing import Any, TypeVar

from .harness import HERE, Case, Run, own_kernels, read_yaml

FORMS = ["source", "intermediate"]
KERNELS = {"black_scholes": [1_572_864], "nbody": [14_336], "bezier": [1536, 1536], "sobel": [2048, 2048]}
# The driver's cache on disk, how often the program translates, and its launches.
SETTINGS = [("cold", "none", 5), ("cold", "process", 5), ("cold", "process", 200)]
SETTINGS += [("cached", "none", 5), ("cached", "process", 200)]
BUFFER_SIZE = 40 << 20
Result = TypeVar("Result")


class Translator:
    def __init__(self, small: bool) -> None:
        from . import opencl  # predictions need no OpenCL library

        self.release, self.on, self.small = opencl.call, opencl.Device(), small
        self.buffers = [self.on.buffer(BUFFER_SIZE) for _ in range(3)]
        data = array("f", (n / 1021 for n in range(1021))).tobytes()
        for buffer in self.buffers:
            self.on.write(buffer, data * (BUFFER_SIZE // len(data)))
        self.repeats = range(1 if small else 3)

    def forms_of(self, row: Any) -> dict[str, bytes]:
        source = row["source"].encode()
        return {"source": source, "intermediate": self.on.binary(self.on.build(source))}

    def time(self, row: Any, form: str, code: bytes, launches: int, items: list[int]) -> tuple[float, float]:
        """From the code to the end of the first launch, and from there through the others, each waited for."""
        start = time.perf_counter()
        program = self.on.build(code, form == "source")
        kernel = self.on.kernel(program, row["name"], self.buffers[: len(row["arguments"]) - 1], items[0])
        ends = []
        for _ in range(launches):
            self.on.launch(kernel, items, row["group"])
            self.on.finish()
            ends.append(time.perf_counter())
        self.release("clReleaseKernel", kernel)
        self.release("clReleaseProgram", program)
        return ends[0] - start, ends[-1] - ends[0]

    def items(self, row: Any) -> list[int]:
        return list(row["group"] if self.small or row["name"] not in KERNELS else KERNELS[row["name"]])


def sample_translations(small: bool) -> list[dict[str, Any]]:
    translator, samples = Translator(small), []
    rows = read_yaml(HERE.parents[2] / "execute/builtin_kernels.yaml")["kernels"]
    for row in rows[: 2 if small else None]:
        for form, code in translator.forms_of(row).items():
            pairs = [translator.time(row, form, code, 2, translator.items(row)) for _ in translator.repeats]
            cost = statistics.median(first - second for first, second in pairs)
            samples.append({"kernel": row["name"], "form": form, "bytes": len(code), "time_s": cost})
    return samples


def time_kernels(small: bool) -> tuple[str, dict[str, Any]]:
    """The device's name, and for each kernel and form its size, and a launch and wait once it is translated."""
    translator = Translator(small)
    found: dict[str, Any] = {}
    for name in list(KERNELS)[: 1 if small else None]:
        row, checksums = own_kernels()[name], set()
        for form, code in translator.forms_of(row).items():
            translator.on.write(translator.buffers[1], bytes(BUFFER_SIZE))
            launch = translator.time(row, form, code, 301, translator.items(row))[1] / 300
            found.setdefault(name, {})[form] = {"bytes": len(code), "launch_s": launch}
            checksums.add(translator.on.checksum(translator.buffers[1], BUFFER_SIZE))
        if len(checksums) > 1:
            raise RuntimeError(f"the forms of {name} give different results")
    return translator.on.name(), found


def time_programs(small: bool, programs: list[tuple[str, str, str, int]]) -> list[list[float]]:
    translator, rows, times = Translator(small), own_kernels(), []
    codes = {name: translator.forms_of(rows[name]) for name in dict.fromkeys(name for name, *_ in programs)}
    for name, form, cache, launches in programs:
        parts = [1] * launches if cache == "none" else [launches]
        row, code = rows[name], codes[name][form]
        times.append(
            [
                sum(sum(translator.time(row, form, code, part, translator.items(row))) for part in parts)
                for _ in translator.repeats
            ]
        )
    return times


def in_process(disk: str, step: Callable[..., Result], *arguments: object) -> Result:
    """A driver reads its settings once."""
    os.environ.update(CUDA_CACHE_DISABLE=str(int(disk == "cold")), POCL_KERNEL_CACHE=str(int(disk != "cold")))
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(step, *arguments).result()


def fit(form: str, samples: list[dict[str, Any]], device: str) -> dict[str, Any]:
    sizes, times = ([row[key] for row in samples if row["form"] == form] for key in ("bytes", "time_s"))
    slope, fixed = statistics.linear_regression(sizes, times)
    costs = {"time": statistics.mean(times)}
    if slope > 0 and fixed > 0:
        costs = {"time": fixed, "rate": 1 / slope}
    source = {"kind": "measured", "device": device}
    return {
        "name": form,
        "from": form,
        "to": "native",
        **{k: float(f"{v:.4g}") for k, v in costs.items()},
        "source": source,
    }


def measure(run: Run) -> None:
    with tempfile.TemporaryDirectory() as cache:
        os.environ["CUDA_CACHE_PATH"] = cache
        measure_with_empty_cache(run)


def measure_with_empty_cache(run: Run) -> None:
    device, kernels = in_process("cached", time_kernels, run.small)
    cases: list[Case] = []
    samples = {}
    for disk in "cold", "cached":
        samples[disk] = in_process(disk, sample_translations, run.small)
        run.write("caracal/samples.yaml", launches=kernels, translations=samples)
        translators = [fit(form, samples[disk], device) for form in FORMS]
        file = run.write(
            f"caracal/{disk}.yaml", devices=[{"name": "gpu", "formats": ["native"]}], translators=translators
        )
        programs, own = [], []
        for name, form, (state, cache, launches) in product(kernels, FORMS, SETTINGS):
            if state != disk:
                continue
            # Both forms count with the launch of the one built from source: translated code is taken to be as fast.
            launch, size = kernels[name]["source"]["launch_s"], kernels[name][form]["bytes"]
            workload = f"iterative:launches={launches},time={launch:.4g}s,format={form},code_size={size}B"
            arguments = [workload, "--platform", file, f"--set=translators.{form}.cache={cache}"]
            programs.append((name, form, cache, launches))
            how_often = "each launch" if cache == "none" else "once"
            own.append(Case(f"{name}, {launches} launches", f"{form}, {disk}, {how_often}", arguments))
        run.predict(own)
        cases += own
        run.save("caracal", cases)
        for case, runs in zip(own, in_process(disk, time_programs, run.small, programs), strict=True):
            case.runs = runs
        run.save("caracal", cases)
