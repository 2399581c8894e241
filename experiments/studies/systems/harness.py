"""What the five studies share. A case is one prediction of hetsched's, and the real runs that it is held to."""

import json
import shlex
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent


@dataclass
class Case:
    workload: str  # cases that share it are rivals
    variant: str
    arguments: list[str]  # of `hetsched compare`, in the run's folder
    policy: str = "eager"
    metric: str = "makespan_s"
    waited: float = 0  # a part of the metric that real runs only wait out, and that is taken off both sides
    predicted: float = 0
    runs: list[float] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def measured(self) -> float:
        return statistics.median(self.runs)

    @property
    def error(self) -> float:
        return self.predicted / self.measured - 1


def by_command(cases: Iterable[Case]) -> list[list[Case]]:
    groups = defaultdict(list)
    for case in cases:
        groups[tuple(case.arguments)].append(case)
    return list(groups.values())


def details_of(result: Any) -> dict[str, Any]:
    """Each device's executions and time in kernels, and each tenant's turnaround."""
    details = {"makespan_s": result["makespan_s"]}
    for device in result["devices"]:
        details |= {device["name"]: device["executions"], f"{device['name']} busy_s": device["busy_s"]}
    return details | {tenant["name"]: tenant["mean_turnaround_s"] for tenant in result.get("tenants", [])}


def read_yaml(path: Path) -> Any:
    """Only measuring needs PyYAML."""
    return import_module("yaml").safe_load(path.read_text())


def yaml_text(document: Any) -> str:
    def text_node(dumper: Any, text: str) -> Any:
        return dumper.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)

    yaml = import_module("yaml")
    yaml.SafeDumper.add_representer(str, text_node)
    return str(yaml.safe_dump(document, sort_keys=False, default_flow_style=None, width=160))


def own_kernels() -> dict[str, Any]:
    return {row["name"]: row for row in read_yaml(HERE / "kernels.yaml")["kernels"]}


@dataclass
class Run:
    """A folder with one computer's calibration, and the studies' inputs and results."""

    hetsched: Path
    folder: Path
    small: bool = False

    def call(self, *words: object, allowed: Sequence[int] = (0,)) -> str:
        command = [str(self.hetsched), *map(str, words)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        if done.returncode != 0 or "calibrate again" in done.stderr:
            print(f"$ {shlex.join(command)}\n{done.stderr}", file=sys.stderr)
        if done.returncode not in allowed:
            raise RuntimeError(f"hetsched {words[0]} ended with status {done.returncode}")
        return done.stdout

    def devices(self) -> tuple[Any, Any]:
        """The rows of the GPU, which calibration lists first, and of the CPU."""
        gpu, cpu, *_ = read_yaml(self.folder / "platform.yaml")["devices"]
        return gpu, cpu

    def write(self, name: str, kernels: Iterable[str] = (), **tables: Any) -> str:
        rows = [row for kernel, row in own_kernels().items() if kernel in kernels]
        document = {"version": 1} | ({"kernels": rows} if rows else {}) | tables
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(yaml_text(document))
        return name

    def calibrate(self, study: str, *options: str) -> str:
        """Each study adds its own kernels just before it runs, as a shared computer changes speed."""
        platform = f"{study}/platform.yaml"
        print(self.call("calibrate", "--platform", "platform.yaml", *options, "--out", platform), file=sys.stderr)
        return platform

    def compare(self, cases: Sequence[Case], *options: object, allowed: Sequence[int] = (0,)) -> dict[str, Any]:
        words = [*cases[0].arguments, "--metric", cases[0].metric, *(f"--policy={case.policy}" for case in cases)]
        output = self.call("compare", *words, *options, "--json", allowed=allowed)
        return {result["policy"]: result for result in json.loads(output or "[]")}

    def predict(self, cases: Iterable[Case]) -> None:
        for group in by_command(cases):
            results = self.compare(group, "--as-real")
            for case in group:
                case.predicted = results[case.policy][case.metric] - case.waited
                case.details["predicted"] = details_of(results[case.policy])

    def predict_and_run(self, study: str, cases: Sequence[Case], runs: int) -> None:
        """A case that fails keeps its prediction and has no runs."""
        self.predict(cases)
        self.save(study, cases)
        for group in by_command(cases):
            results = self.compare(group, "--real", "--runs", 1 if self.small else runs, allowed=range(-64, 3))
            for case in group:
                if result := results.get(case.policy):
                    case.runs = [value - case.waited for value in result["runs"]]
                    case.details |= {"measured": details_of(result), "outputs_checked": result["outputs_checked"]}
            self.save(study, cases)

    def save(self, study: str, cases: Iterable[Case]) -> None:
        draft = self.folder / f"{study}.draft"
        draft.write_text("".join(json.dumps(asdict(case)) + "\n" for case in cases))
        draft.replace(self.folder / f"{study}.jsonl")

    def load(self, study: str) -> list[Case]:
        path = self.folder / f"{study}.jsonl"
        return [Case(**json.loads(line)) for line in path.read_text().splitlines()] if path.exists() else []


def without_start_up(*devices: Any) -> list[str]:
    """Contexts are made and kernels built, but buffers are still to be allocated."""
    return [f"--set=devices.{one['name']}.{key}" for one in devices for key in ("context=0", "build.cache=persistent")]
