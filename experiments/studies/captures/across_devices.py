"""Predicts captures for another kind of device, and under policies on both, and holds that against real runs."""

import argparse
import csv
import json
import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from itertools import compress, product
from pathlib import Path
from statistics import median
from typing import Any

from capture_harness import HALF_THE_CORES, Program, Side, Study, head, row

POLICIES = ["eager", "round-robin", "dmda", "heft", "dynamic-pull:relaunch=true"]
STAGES = ["prepare", "across", "policies"]


@dataclass(frozen=True)
class Timing:
    launches: Counter[tuple[str, str]]
    kernels: float
    span: float

    @staticmethod
    def median_of(runs: Sequence["Timing"]) -> "Timing":
        return Timing(runs[0].launches, median(run.kernels for run in runs), median(run.span for run in runs))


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


def capture_and_time(study: Study, sides: Sequence[Side]) -> list[list[Timing]]:
    """Gives each side's truths: medians of three recordings, made before, between and after the other steps.

    One thing runs at a time, as the two sides share the host's cores.
    """
    runs: dict[tuple[int, Program], list[Timing]] = {key: [] for key in product((0, 1), study.programs)}

    def record_truths() -> None:
        for (number, program), own in runs.items():
            file = f"{program.name}.{number}.truth{len(own)}.jsonl"
            study.record(sides[number], program, file)
            own.append(timing(study, sides[number], file))

    record_truths()
    for number, program in runs:
        study.record(sides[number], program, f"{program.name}.{number}.capture")
    record_truths()
    for number, side in enumerate(sides):
        add_kernels(study, side, 1 - number, f"side{number}.yaml", f"other{number}.yaml")
    record_truths()
    return [[Timing.median_of(runs[number, program]) for program in study.programs] for number in (0, 1)]


def predict_across(study: Study, sides: Sequence[Side]) -> list[Program]:
    """Gives the programs that launch the same on both."""
    truths = capture_and_time(study, sides)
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


def prepare(study: Study, sides: Sequence[Side], both: Side, platform: Path | None) -> None:
    for number, side in enumerate(sides):
        calibrate(study, side, f"side{number}.yaml", "--quick")
    if platform:
        shutil.copy(platform, study.folder / "both.yaml")
    else:
        calibrate(study, both, "both.yaml", "--quick")
    warm_caches(study, sides)


def run_policies(study: Study, sides: Sequence[Side], both: Side, alike: Sequence[Program]) -> None:
    add_kernels(study, sides[0], 0, "side0.yaml", "own0.yaml")
    first, second = join_platforms(study)
    runs = RealRuns(study, both)
    ran = validate_policies(study, runs)
    validate_gain(study, runs, [f"{program.name}.1.capture" for program in alike], second)
    validate_gain(study, runs, ran, first)


def accuracy(study: Study, options: argparse.Namespace) -> None:
    sides, both = [Side.of(options.first), Side.of(options.second)], Side.of(["cpu", *options.both])
    stages = [options.stage] if options.stage else STAGES
    if "prepare" in stages:
        prepare(study, sides, both, options.platform)
        study.note_programs("working", study.programs)
    study.programs = study.noted_programs("working")
    if "across" in stages:
        study.note_programs("alike", predict_across(study, sides))
    if "policies" in stages:
        run_policies(study, sides, both, study.noted_programs("alike"))
