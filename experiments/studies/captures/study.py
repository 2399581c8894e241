"""Captures real programs, and checks what hetsched makes of them. Those that are not installed are named and skipped.

  replay    runs each capture for real on two PoCL devices, taken in turn and then sharing each kernel
  accuracy  on two kinds of device: captures each program on one and predicts it for the other; then, on both
            together, predicts and runs each under five policies, and seeks a gain over its own order

The status is 1 if a gate is missed.
"""

import argparse
import csv
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from itertools import compress
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
POLICIES = ["eager", "round-robin", "dmda", "heft", "dynamic-pull:relaunch=true"]
HALF_THE_CORES = str(max(len(os.sched_getaffinity(0)) // 2, 1))  # as hetsched gives PoCL
# Libraries' caches of binaries are off, so that a capture has the source.
SETTINGS = {
    "PYOPENCL_NO_CACHE": "1",
    "OPENCV_OPENCL_CACHE_ENABLE": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "POCL_CPU_MAX_CU_COUNT": HALF_THE_CORES,
    "POCL_MAX_PTHREAD_COUNT": HALF_THE_CORES,
}
TWO_POCL_DEVICES = ["cpu", "OCL_ICD_VENDORS=pocl.icd", "POCL_DEVICES=pthread pthread cpu cpu"]


@dataclass(frozen=True)
class Side:
    """An environment in which programs find one device first."""

    kind: str
    variables: dict[str, str]

    @staticmethod
    def of(words: Sequence[str]) -> "Side":
        return Side(words[0], dict(word.split("=", 1) for word in words[1:]))


@dataclass(frozen=True)
class Program:
    name: str
    needs: str  # a command, a Python module, or a folder of headers
    command: str  # with {side} and its multiples, and {kind}, cpu or gpu
    source: str = ""  # to compile first

    def is_installed(self) -> bool:
        if self.needs.startswith("/"):
            return Path(self.needs).exists()
        return bool(shutil.which(self.needs) or find_spec(self.needs))

    def words(self, kind: str, side: int) -> list[str]:
        sizes = {"side": side, "area": side * side}
        return [word.format(kind=kind, letter=kind[0], **sizes) for word in shlex.split(self.command)]


def scripts(file: str, needs: str, *names: str) -> list[Program]:
    return [Program(name, needs, shlex.join([sys.executable, str(HERE / file), name, "{side}"])) for name in names]


PROGRAMS = [
    *scripts("libraries.py", "cv2", "opencv_edges", "opencv_warp", "opencv_canny"),
    *scripts("libraries.py", "silx", "silx_median", "silx_backprojection"),
    *scripts("libraries.py", "pyFAI", "pyfai"),
    *scripts("libraries.py", "reikna", "reikna"),
    *scripts("libraries.py", "pygpu", "pygpu"),
    *scripts("libraries.py", "pyopencl", "pyopencl_sort"),
    Program(
        "ffmpeg",
        "ffmpeg",
        "ffmpeg -nostdin -v error -init_hw_device opencl=cl:0.0 -filter_hw_device cl "
        "-f lavfi -i testsrc=size={side}x{side} -frames:v 4 "
        "-vf format=rgba,hwupload,avgblur_opencl=3,sobel_opencl,hwdownload,format=rgba -f null -",
    ),
    Program("clfft", "clFFT-client", "clFFT-client -{letter} -x {side} -y {side} -o -p 4"),
    Program("clblast_dot", "clblast_test_xdot", "clblast_test_xdot -q"),
    Program("viennacl", "/usr/include/viennacl", "./viennacl {area}", "tests/cli/programs/viennacl_solver.cpp"),
    Program("boost", "/usr/include/boost/compute", "./boost {area}", "tests/cli/programs/boost_compute.cpp"),
    *scripts("patterns.py", "pyopencl", "three_products", "tiled_product", "elimination", "search", "triad"),
    *scripts("patterns.py", "pyopencl", "reductions", "histogram", "bodies"),
]


class Study:
    def __init__(self, options: argparse.Namespace) -> None:
        self.program_path = Path(options.hetsched).resolve()
        self.folder: Path = options.out
        self.size: int = options.size
        self.quick = ["--quick"] if options.quick else []
        self.missed: list[str] = []
        self.folder.mkdir(parents=True, exist_ok=True)
        chosen = [program for program in PROGRAMS if not options.only or program.name in options.only]
        self.programs = [program for program in chosen if program.is_installed()]
        for program in chosen:
            if program not in self.programs:
                print(f"Skipped {program.name}: {program.needs} is not installed")
            elif program.source and not (self.folder / program.name).exists():
                compiler = ["c++", "-O1", "-w", str(ROOT / program.source), "-o", program.name, "-lOpenCL"]
                subprocess.run(compiler, cwd=self.folder, check=True)

    def run(self, side: Side, words: Iterable[object], allowed: Sequence[int] = (0,)) -> str:
        environment = SETTINGS | dict(os.environ) | side.variables | {"OPENCV_OPENCL_DEVICE": f":{side.kind.upper()}:0"}
        command = [str(word) for word in words]
        start = time.monotonic()
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)
        with (self.folder / "log.txt").open("a") as log:
            log.write(f"$ {shlex.join(command)}  # {time.monotonic() - start:.1f} s\n{done.stderr}")
        if done.returncode not in allowed:
            raise RuntimeError((done.stderr.splitlines() or [f"status {done.returncode}"])[-1])
        return done.stdout

    def json(self, side: Side, *words: object) -> Any:
        return json.loads(self.run(side, [self.program_path, *words, "--json"]))

    def record(self, side: Side, program: Program, out: str) -> None:
        capture = ["--capture"] if out.endswith(".capture") else []
        self.run(
            side, [self.program_path, "record", *capture, "--out", out, "--", *program.words(side.kind, self.size)]
        )

    def tasks(self, side: Side, file: str) -> list[Any]:
        self.run(side, [self.program_path, "convert", file, "--out", f"{file}.tasks.jsonl"])
        rows = map(json.loads, (self.folder / f"{file}.tasks.jsonl").read_text().splitlines())
        return [row["task"] for row in rows if "task" in row]

    def recorded_type(self, side: Side, file: str) -> str:
        return str(self.json(side, "inspect", file)["recorded_devices"][0]["type"])

    def gate(self, name: str, figure: str, holds: bool) -> None:
        print(f"{'met' if holds else 'MISSED'}: {name}: {figure}")
        if not holds:
            self.missed.append(name)

    def gate_errors(self, name: str, errors: Sequence[float], median: float, worst: float = float("inf")) -> None:
        sizes = [abs(error) for error in errors]
        if not sizes:
            return self.gate(name, "nothing to judge", False)
        figure = f"{statistics.median(sizes):.1%} at the median of {len(sizes)}, {max(sizes):.1%} at worst"
        return self.gate(name, figure, statistics.median(sizes) <= median and max(sizes) <= worst)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def head(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def replay_one(study: Study, side: Side, program: Program) -> list[object]:
    capture = f"{program.name}.capture"
    study.record(side, program, capture)
    tasks = study.tasks(side, capture)
    device = {
        "type": study.recorded_type(side, capture),
        "link": {"bandwidth": "5 GB/s"},
        "svm": {"coarse": {}, "fine": {}},
    }
    twins = {"version": 1, "devices": [{"name": name, **device} for name in "ab"]}
    (study.folder / "twins.yaml").write_text(json.dumps(twins))
    real = ["run", capture, "--platform", "twins.yaml", "--change", "relaxed", "--change", "scale:host=0.01", "--real"]
    checked = min(
        study.json(side, *real, "--policy", policy)["outputs_checked"]
        for policy in ("round-robin", "static-share:share=100%")
    )
    if checked == 0:
        raise RuntimeError("no read-back could be checked")
    reads = sum(task.get("direction") == "to_host" and "reads" in task for task in tasks)
    return [sum("kernel" in task for task in tasks), sum("tiles" in task for task in tasks), f"{checked} of {reads}"]


def replay(study: Study) -> None:
    head("Program", "Launches", "Divisible", "Read-backs right")
    failed = 0
    for program in study.programs:
        try:
            row(program.name, *replay_one(study, Side.of(TWO_POCL_DEVICES), program))
        except RuntimeError as error:
            failed += 1
            row(program.name, "", "", error)
    study.gate("real runs", f"{failed} of {len(study.programs)} failed", failed == 0 and len(study.programs) > 0)


@dataclass(frozen=True)
class Timing:
    launches: Counter[tuple[str, str]]
    kernels: float
    span: float


def timing(study: Study, side: Side, file: str, *platform: str) -> Timing:
    """Simulated on the platform, or else as it was recorded."""
    span = study.json(side, "run", file, *platform, "--schedule", f"{file}.csv")["makespan_s"]
    rows = csv.DictReader((study.folder / f"{file}.csv").read_text().splitlines())
    kernels = sum(float(one["end_s"]) - float(one["start_s"]) for one in rows if one["kind"] == "kernel")
    tasks = study.tasks(side, file)
    return Timing(Counter((one["kernel"], one["recorded"]["range"]) for one in tasks if "kernel" in one), kernels, span)


def calibrate(study: Study, side: Side, out: str, *options: object) -> None:
    study.run(side, [study.program_path, "calibrate", "--out", out, *options], allowed=(0, 1))


def add_kernels(study: Study, side: Side, origin: int, base: str, out: str) -> None:
    kernels = [f"--kernels={program.name}.{origin}.capture" for program in study.programs]
    calibrate(study, side, out, "--platform", base, *study.quick, *kernels)


def warm_caches(study: Study, sides: Sequence[Side]) -> None:
    """Nothing is timed here, so all run at once. A program that fails is left out."""

    def runs(program: Program) -> bool:
        captures = [f"{program.name}.{number}.capture" for number in (0, 1)]
        try:
            for side, capture in zip(sides, captures, strict=True):
                study.record(side, program, capture)
        except RuntimeError as error:
            print(f"Left out {program.name}, which does not run on both devices: {error}")
            return False
        for number, side in enumerate(sides):
            other = ["--platform", f"side{number}.yaml", "--kernels", captures[1 - number]]
            calibrate(study, side, f"{program.name}.warm.yaml", "--quick", *other)
        return True

    with ThreadPoolExecutor(int(HALF_THE_CORES)) as pool:
        study.programs = list(compress(study.programs, list(pool.map(runs, study.programs))))
    if not study.programs:
        sys.exit("no program runs on both devices")


def capture_and_time(study: Study, side: Side, number: int, program: Program) -> Timing:
    """The truth is the median of three recordings."""
    runs = []
    for run in range(3):
        study.record(side, program, f"{program.name}.{number}.truth{run}.jsonl")
        runs.append(timing(study, side, f"{program.name}.{number}.truth{run}.jsonl"))
    study.record(side, program, f"{program.name}.{number}.capture")
    kernels = statistics.median(run.kernels for run in runs)
    return Timing(runs[0].launches, kernels, statistics.median(run.span for run in runs))


def predict_across(study: Study, sides: Sequence[Side]) -> list[Program]:
    """Gives the programs that launch the same on both. The devices work at the same time, to halve the wait."""

    def measure(number: int) -> list[Timing]:
        truths = [capture_and_time(study, sides[number], number, program) for program in study.programs]
        if number == 0:
            add_kernels(study, sides[0], 0, "side0.yaml", "own0.yaml")
        return truths

    with ThreadPoolExecutor(2) as pool:
        truths = list(pool.map(measure, (0, 1)))
        list(pool.map(lambda n: add_kernels(study, sides[n], 1 - n, f"side{n}.yaml", f"other{n}.yaml"), (0, 1)))
    found: dict[bool, list[tuple[str, str, str, float, float]]] = {True: [], False: []}
    for origin, target in (0, 1), (1, 0):
        side = sides[target]
        device = study.recorded_type(side, f"{study.programs[0].name}.{target}.capture")
        for program, truth in zip(study.programs, truths[target], strict=True):
            predicted = timing(study, side, f"{program.name}.{origin}.capture", "--platform", f"other{target}.yaml")
            measured = f"{truth.kernels * 1e3:.3g}, {truth.span * 1e3:.3g}"
            errors = predicted.kernels / truth.kernels - 1, predicted.span / truth.span - 1
            found[predicted.launches == truth.launches].append((program.name, device, measured, *errors))
    for same, cases in found.items():
        head("Same launches on both" if same else "Other launches there", "For", "Measured, ms", "Kernels", "Span")
        for name, device, measured, kernels, span in cases:
            row(name, device, measured, f"{kernels:+.1%}", f"{span:+.1%}")
    study.gate_errors("kernel time", [case[3] for case in found[True]], 0.05, 0.2)
    study.gate_errors("span", [case[4] for case in found[True]], 0.1, 0.3)
    return [
        program for program, one, other in zip(study.programs, *truths, strict=True) if one.launches == other.launches
    ]


def join_platforms(study: Study) -> list[str]:
    """Gives both.yaml the times that each side measured for the first side's captures. Returns the devices' names."""
    yaml = import_module("yaml")
    both, *sides = (yaml.safe_load((study.folder / f"{name}.yaml").read_text()) for name in ("both", "own0", "other1"))
    both["kernels"] = []
    for device, side in zip(both["devices"], sides, strict=True):
        device["build"] = side["devices"][0]["build"]
        both["kernels"] += [kernel | {"type": device["name"]} for kernel in side["kernels"]]
    (study.folder / "both.yaml").write_text(yaml.safe_dump(both, sort_keys=False))
    return [device["name"] for device in both["devices"]]


class RealRuns:
    """Of captures on both devices, with their builds cached."""

    def __init__(self, study: Study, both: Side) -> None:
        self.study, self.both = study, both

    def command(self, *words: object) -> Any:
        return self.study.json(self.both, *words, "--platform", "both.yaml", "--change", "cached-builds")

    def predict(self, capture: str, *options: str) -> float:
        return float(self.command("run", capture, "--as-real", *options)["makespan_s"])

    def validate(self, capture: str, name: str, *options: str) -> Any:
        report = self.command("validate", "--workload", capture, *self.study.quick, "--keep", name, *options)
        (self.study.folder / f"{name}.json").write_text(json.dumps(report))
        return report


def validate_policies(study: Study, runs: RealRuns) -> list[str]:
    """Gives the captures that ran."""
    head("Program", "Policy", "Measured, ms", "Spread", "Error")
    errors, right, ran = [], [], []
    for program in study.programs:
        capture = f"{program.name}.0.capture"
        try:
            policies = [f"--policy={name}" for name in POLICIES]
            report = runs.validate(capture, f"{program.name}.policies", "--change=relaxed", *policies)
        except RuntimeError as error:
            study.gate(f"real runs of {program.name}", str(error), False)
            continue
        ran.append(capture)
        right.append(report["workloads"][0]["right"])
        for case in report["cases"]:
            errors.append(case["error"])
            measured = f"{case['measured_s'] * 1e3:.3g}", f"{case['spread']:.1%}"
            row(program.name, case["policy"], *measured, f"{errors[-1]:+.1%}")
    study.gate_errors("makespan under policies", errors, 0.05)
    study.gate("choice of policy", f"{sum(right)} of {len(right)} right", sum(right) >= 0.9 * len(right) > 0)
    return ran


def validate_gain(study: Study, runs: RealRuns, captures: Sequence[str], device: str) -> None:
    """Over a program's own order on its own device. Only the case that is predicted to gain most is judged."""
    own = [f"--policy=first-device:device={device}"]
    freed = [["--change=relaxed", f"--policy={name}"] for name in POLICIES]
    gains = [
        (runs.predict(one, *own) / runs.predict(one, *options), one, options) for one in captures for options in freed
    ]
    if not gains:
        return study.gate(f"a real gain on {device}", "nothing to judge", False)
    _, capture, options = max(gains)
    before = runs.validate(capture, f"{capture}.own", *own)["cases"][0]
    after = runs.validate(capture, f"{capture}.freed", *options)["cases"][0]
    predicted, gain = (before[key] / after[key] for key in ("predicted_s", "measured_s"))
    spread = max(before["spread"], after["spread"])
    figure = f"{capture}, {after['policy']}: {predicted:.3f} times as fast predicted, {gain:.3f} measured"
    holds = gain > 1 + spread and abs((predicted - 1) / (gain - 1) - 1) <= 0.1
    return study.gate(f"a real gain on {device}", f"{figure}, spread {spread:.1%}", holds)


def accuracy(study: Study, options: argparse.Namespace) -> None:
    sides, both = [Side.of(options.first), Side.of(options.second)], Side.of(["cpu", *options.both])
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda number: calibrate(study, sides[number], f"side{number}.yaml", "--quick"), (0, 1)))
    if options.platform:
        shutil.copy(options.platform, study.folder / "both.yaml")
    else:
        calibrate(study, both, "both.yaml", "--quick")
    warm_caches(study, sides)
    alike = predict_across(study, sides)
    first, second = join_platforms(study)
    runs = RealRuns(study, both)
    ran = validate_policies(study, runs)
    validate_gain(study, runs, [f"{program.name}.1.capture" for program in alike], second)
    validate_gain(study, runs, ran, first)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mode", choices=["replay", "accuracy"])
    parser.add_argument("hetsched", help="the program")
    parser.add_argument("out", type=Path, help="a folder for the captures and the log")
    parser.add_argument("--only", nargs="+", choices=[program.name for program in PROGRAMS], metavar="PROGRAM")
    parser.add_argument("--size", type=int, default=128, help="the side of images and matrices, a multiple of 128")
    parser.add_argument("--quick", action="store_true", help="for calibrate and validate")
    side = "cpu or gpu, and then each NAME=VALUE that hides all but "
    first, second = ["gpu", "OCL_ICD_VENDORS=nvidia.icd"], ["cpu", "OCL_ICD_VENDORS=pocl.icd"]
    parser.add_argument("--first", nargs="+", default=first, help=side + "the device that calibrate lists first")
    parser.add_argument("--second", nargs="+", default=second, help=side + "the other")
    parser.add_argument("--both", nargs="*", default=[], help="each NAME=VALUE that shows both")
    parser.add_argument("--platform", type=Path, help="a calibration of both, in place of a quick new one")
    options = parser.parse_args()
    study = Study(options)
    if options.mode == "replay":
        replay(study)
    else:
        accuracy(study, options)
    return 1 if study.missed else 0


if __name__ == "__main__":
    sys.exit(main())
