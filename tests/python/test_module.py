import ast
import json
import os
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import hetsched
import numpy
import pandas
import pytest

PIPELINE = ("examples/pipeline.yaml", "examples/node.yaml")


class First(hetsched.Policy):
    def __init__(self, index: int = 0):
        self.index = index

    def on_ready(self, scheduler, tasks):
        for task in tasks:
            scheduler.assign(task, scheduler.candidates(task)[self.index])


def test_a_run_gives_the_figures_and_the_schedule_of_the_command(command):
    options = {"seed": 3, "noise": "10%", "estimate_error": 0.2, "warm_up": "1 ms", "estimates": "history"}
    flags = [word for key, value in options.items() for word in ("--" + key.replace("_", "-"), value)]
    flags += ["--platform", "desktop", "--set", "devices.gpu.count=2", "--prepared", "--json", "--schedule", "s.csv"]
    printed = command("run", "layered:tasks=40", *flags).stdout
    platform = hetsched.load_platform("desktop", {"devices.gpu.count": 2})
    result = hetsched.run("layered:tasks=40", platform, prepared=True, **options)
    assert result.to_dict() == json.loads(printed)
    assert result.schedule().equals(pandas.read_csv("s.csv", float_precision="round_trip"))


def test_a_setting_of_a_bandwidth_scales_measured_curves():
    platform = hetsched.load_platform("h100-xeon", {"devices.h100.link.bandwidth": "5.528 GB/s"})  # a tenth
    for pageable in (False, True):
        copy = {"name": "c", "kind": "copy", "direction": "to_host", "bytes": "128 MiB", "pageable": pageable}
        Path("w.yaml").write_text(json.dumps({"version": 1, "tasks": [copy]}))
        ratio = hetsched.run("w.yaml", platform)["copy_s"] / hetsched.run("w.yaml", "h100-xeon")["copy_s"]
        assert ratio == pytest.approx(10, rel=0.01)


def test_a_comparison_ranks_as_the_command_does(command):
    printed = json.loads(command("compare", PIPELINE[0], "--platform", PIPELINE[1], "--json").stdout)
    ranking = hetsched.compare(*PIPELINE)
    assert list(ranking.frame()["policy"]) == [result["policy"] for result in printed]
    assert [bar.get_width() for bar in ranking.plot().patches] == [result["makespan_s"] for result in printed]


def test_built_inputs_run_as_worked_by_hand_and_can_be_saved():
    tasks = [{"name": "$ü😀$", "reads": ("a",), "time": numpy.float32(2)}]
    workload = hetsched.build_workload(tasks, [{"name": "a", "size": "1 GB"}])
    platform = hetsched.build_platform([{"name": "gpu", "link": {"bandwidth": "1 GB/s"}}])
    workload.save("w.jsonl")
    platform.save(Path("p.yaml"))
    for result in (hetsched.run(workload, platform), hetsched.run(Path("w.jsonl"), "p.yaml")):
        rows = result.timeline()[["kind", "name", "start_s", "end_s"]].values.tolist()
        assert rows == [["kernel", "$ü😀$", 1, 3], ["copy", "a", 0, 1]]
    bars = [path.get_extents().intervalx.tolist() for bar in result.plot().collections for path in bar.get_paths()]
    assert bars == [[1, 3], [0, 1]]


def test_a_summary_has_the_values_of_inspect(command, root):
    trace = root / "traces/recorded/h100-clblast-solver.jsonl.gz"
    assert (
        hetsched.load_workload(trace).summary().items()
        <= json.loads(command("inspect", trace, "--json").stdout).items()
    )
    assert len(hetsched.generate("cholesky", tiles=3)) == 10


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hetsched.run(*PIPELINE, "hefty"), "did you mean 'heft'"),
        (lambda: hetsched.run(*PIPELINE, noise=-1), "noise: "),
        (lambda: hetsched.run(*PIPELINE, dict), "must be a hetsched.Policy"),
        (lambda: hetsched.run(PIPELINE[0]), "record"),
        (lambda: hetsched.run(*PIPELINE, keep_schedule=False).schedule(), "keep_schedule"),
        (lambda: hetsched.compare(*PIPELINE, [First(0), First(-1)]), "two policies are called 'First'"),
        (lambda: hetsched.build_workload([{"time": 1}, {"tim": 1}]), "build_workload:2: .*did you mean 'time'"),
    ],
)
def test_bad_input_is_an_input_error_with_its_cause(call, cause):
    with pytest.raises(hetsched.InputError, match=cause):
        call()


def test_a_sweep_takes_classes_and_never_reuses_their_results():
    experiment = {"workloads": [PIPELINE[0]], "platforms": [PIPELINE[1]], "policies": ["eager", "mine:index=-1"]}
    totals = []
    for _ in range(2):
        done = hetsched.sweep(
            experiment | {"seeds": 3, "noise": "5%"},
            "out",
            policies={"mine": First},
            on_progress=lambda _, total: totals.append(total),
        )
    assert (done.passed, totals[0], totals[-1]) == (True, 6, 3)
    alone = hetsched.run(*PIPELINE, First(-1), seed=2, noise="5%")
    assert done.results().query("policy != 'eager' and seed == 2")["makespan_s"].item() == alone.makespan_s
    assert len(done.plot().patches) == 2


# Each would take minutes. The timer's thread can send the signal only if the run lets go of the GIL.
LONG = "'workloads': ['cholesky:tiles=12'], 'platforms': ['desktop']"


@pytest.mark.parametrize(
    "call",
    [
        "run('cholesky:tiles=12', 'desktop', 'search:budget=1000000')",
        "compare('cholesky:tiles=12', 'desktop', [Endless, 'search:budget=1000000'])",
        f"sweep({{{LONG}, 'policies': ['search:budget=1000000']}}, 'out')",
        f"sweep({{{LONG}, 'policies': ['mine'], 'seeds': 4}}, 'out', policies={{'mine': Endless}})",
        f"sweep({{{LONG}, 'policies': ['mine'], 'seeds': 999}}, 'out', policies={{'mine': Endless}}, jobs=16)",
        f"sweep({{{LONG}, 'policies': ['mine']}}, 'out', policies={{'mine': Stubborn}})",
        f"sweep({{{LONG}, 'policies': ['mine']}}, 'out', policies={{'mine': NeverMade}})",
    ],
)
def test_ctrl_c_ends_a_long_call_and_leaves_the_module_usable(build, call):
    script = f"""
import os, signal, threading, hetsched
signal.signal(signal.SIGINT, signal.default_int_handler)
class Endless(hetsched.Policy):
    def on_start(self, scheduler):
        while True: scheduler.now
class Stubborn(Endless):
    def on_start(self, scheduler):
        try: super().on_start(scheduler)
        except KeyboardInterrupt: super().on_start(scheduler)
class NeverMade(hetsched.Policy):
    def __init__(self):
        while threading.current_thread() is not threading.main_thread(): pass
try:
    threading.Timer(0.5, os.kill, [os.getpid(), {int(signal.SIGINT)}]).start()
    hetsched.{call}
except KeyboardInterrupt:
    print(hetsched.run('cholesky:tiles=3', 'desktop').tasks)
"""
    environment = {**os.environ, "PYTHONPATH": build / "python"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment, text=True, timeout=60) == "10\n"


def test_the_stub_names_what_the_scheduler_has(root):
    stub = ast.parse((root / "python/hetsched/_core.pyi").read_text())
    scheduler = next(node for node in stub.body if getattr(node, "name", "") == "Scheduler")
    declared = {node.name for node in scheduler.body if isinstance(node, ast.FunctionDef)}
    assert declared == {name for name in vars(hetsched.Scheduler) if name[0] != "_"}


def test_python_has_every_hook_and_verb_of_the_header(root):
    virtual = set(re.findall(r"virtual [^(~]+ (\w+)\(", (root / "sim/policy.hpp").read_text()))
    # In Python, what has not arrived is not listed at all, and `hides_arrivals` tells a planner so.
    only_in_cpp = {"scenario", "has_arrived", "require_foresight"}
    assert virtual - {*vars(hetsched.Scheduler), *vars(hetsched.Policy)} == only_in_cpp


def test_the_wheel_has_the_version_of_the_program(root):
    assert tomllib.loads((root / "pyproject.toml").read_text())["project"]["version"] == hetsched.__version__


def test_compare_ranks_by_makespan_unless_given_a_metric():
    # On one device, `late` waits until 10 s. The other takes it at once. The makespans tie.
    jobs = [{"name": "late", "tenant": "chat"}]
    tasks = [{"time": {"x": 10}}, {"time": {"x": 1, "y": 3}, "release": 1, "job": "late"}]
    inputs = (
        hetsched.build_workload([*tasks, {"time": {"x": 1, "y": 2}, "release": 20}], jobs=jobs),
        hetsched.build_platform([{"name": "x"}, {"name": "y"}]),
        ["first-device", "dmda"],
    )
    assert [result.policy for result in hetsched.compare(*inputs)] == ["first-device", "dmda"]
    ranking = hetsched.compare(*inputs, metric="tenants.chat.mean_turnaround_s")
    assert list(ranking.frame()[ranking.metric]) == [3, 10]
    assert ranking.plot().get_xlabel() == ranking.metric
    assert list(ranking[0].tenants()["name"]) == ["chat"]
    assert hetsched.compare(*inputs, metric="utilisation")[0].policy == "dmda"
    with pytest.raises(hetsched.InputError, match="unknown tenant 'cat'"):
        hetsched.compare(*inputs, metric="tenants.cat.jobs")


def test_a_sweep_has_frames_of_tenants_latencies_and_profiles(root):
    done = hetsched.sweep(root / "tests/samples/sweep-v1-tenants/experiment.yaml", "out")
    assert list(done.tenants()["mean_turnaround_s"]) == [3.5, 1.5, 2, 1]
    assert done.latencies().groupby("policy")["turnaround_s"].max().to_dict() == {"first-device": 4, "round-robin": 2}
    with pytest.raises(hetsched.InputError, match="two cases or seeds"):
        done.profiles()


def test_the_examples_of_the_manual_run(root):
    text = (root / "docs" / "python.md").read_text()
    blocks = re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert blocks
    exec("".join(blocks), {"__name__": "manual"})
