from __future__ import annotations

import math
import os
import traceback
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Literal, TypedDict, Unpack

from hetsched import _core
from hetsched._changes import Changes, change
from hetsched._inputs import Platform, Source, Workload, load_platform, load_workload, warn
from hetsched._policy import Policy
from hetsched._results import Comparison, Result, metric_of, to_frame

if TYPE_CHECKING:
    from pandas import DataFrame

AnyPolicy = Source | Policy | Callable[..., Policy]


class RunOptions(TypedDict, total=False):
    """Those of `hetsched run`. Quantities are numbers, or text such as "5%" and "10 ms"."""

    seed: int
    noise: float | str
    measured_noise: bool
    engine: Literal["native", "simgrid"] | None
    estimates: Literal["models", "history"]
    estimate_error: float | str
    warm_up: float | str
    prepared: bool
    check: bool
    hide_arrivals: bool
    keep_schedule: bool
    changes: Changes


def native_options(options: RunOptions) -> _core.RunOptions:
    for key in options.keys() - RunOptions.__annotations__.keys():
        raise TypeError(f"unknown option {key!r}; there are: {', '.join(RunOptions.__annotations__)}")
    seed = options.get("seed", 1)
    if not 0 <= seed < 2**63:
        raise _core.InputError(f"seed: {seed} is not from 0 to 2^63 - 1")
    noise = options.get("noise", 0)
    return _core.RunOptions(
        seed,
        "0" if noise == "measured" else str(noise),
        noise == "measured" or options.get("measured_noise", False),
        options.get("engine"),
        options.get("estimates", "models"),
        str(options.get("estimate_error", 0)),
        str(options.get("warm_up", 0)),
        options.get("check", False),
        options.get("hide_arrivals", False),
    )


def bind_scenario(workload: Workload, platform: Platform | None, options: RunOptions) -> _core.Scenario:
    tasks = change(workload, options.get("changes", ()), platform)._native
    if platform is None:
        return _core.Scenario(tasks, _core.Platform.recorded(tasks))
    return _core.Scenario(tasks, platform._native.prepared() if options.get("prepared") else platform._native)


class _Setting:
    """What the runs of one call share."""

    def __init__(self, workload: Workload | Source, platform: Platform | Source | None, options: RunOptions) -> None:
        self.options = native_options(options)
        self.keep_schedule = options.get("keep_schedule", True)
        loaded = workload if isinstance(workload, Workload) else load_workload(workload, seed=options.get("seed", 1))
        target = platform if platform is None or isinstance(platform, Platform) else load_platform(platform)
        self.scenario = bind_scenario(loaded, target, options)

    def run(self, policy: AnyPolicy, name: str) -> Result:
        if isinstance(policy, str | os.PathLike):
            run = self.scenario.run(os.fspath(policy), name, self.options, self.keep_schedule)
        else:
            made = policy if isinstance(policy, Policy) else policy()
            run = self.scenario.run(made, name, self.options, self.keep_schedule)
        return Result(run, self.keep_schedule)


def _name_of(policy: AnyPolicy) -> str:
    if isinstance(policy, str | os.PathLike):
        return os.fspath(policy)
    return str(getattr(policy, "__name__", type(policy).__name__))


def run(
    workload: Workload | Source,
    platform: Platform | Source | None = None,
    policy: AnyPolicy = "dmda",
    **options: Unpack[RunOptions],
) -> Result:
    """Simulates one run. With no platform, a recording runs on the devices that it was recorded on.

    The policy is what `--policy` takes, a `Policy` that has not run before, or a class or function that makes one.
    """
    result = _Setting(workload, platform, options).run(policy, _name_of(policy))
    warn(result["warnings"])
    return result


def compare(
    workload: Workload | Source,
    platform: Platform | Source | None = None,
    policies: Iterable[AnyPolicy] | Mapping[str, AnyPolicy] | None = None,
    *,
    metric: str = "makespan_s",
    **options: Unpack[RunOptions],
) -> Comparison:
    """Ranks policies under the same noise; by default, the general-purpose ones. A mapping gives them names.

    `metric` is as `--metric`. A policy that fails gives a warning and an entry in `failures`, and the others stand.
    """
    setting = None
    if policies is None:
        setting = _Setting(workload, platform, options)
        policies = setting.scenario.policies_to_compare(options.get("hide_arrivals", False))
    if isinstance(policies, str):
        policies = [policies]
    named = list(policies.items()) if isinstance(policies, Mapping) else [(_name_of(one), one) for one in policies]
    names = [name for name, _ in named]
    for name, policy in named:
        if names.count(name) > 1:
            raise _core.InputError(f"two policies are called {name!r}; name them with a dict")
        if isinstance(policy, str | os.PathLike):
            _core.check_policy(os.fspath(policy))

    setting = setting or _Setting(workload, platform, options)
    setting.scenario.check_metric(metric)
    results = []
    failures = {}
    for name, policy in named:
        try:
            results.append(setting.run(policy, name))
        except Exception as error:
            failures[name] = error
            warn([f"{name} failed:\n{''.join(traceback.format_exception(error)).rstrip()}"])
    warn(message for result in results for message in result["warnings"])
    if lacking := [result.policy for result in results if math.isnan(metric_of(result, metric))]:
        if len(lacking) == len(results):
            raise _core.InputError(f"metric: no run has a value for {metric!r}")
        warn([f"ranked last, for want of {metric!r}: {', '.join(lacking)}"])
    dropping = [f"{result.policy} dropped {result['dropped']}" for result in results if result["dropped"]]
    if dropping and len(results) > 1 and not metric.endswith(("deadline_misses", "dropped")):
        warn([f"of the jobs, {', '.join(dropping)}, which flatters {metric}; the metric deadline_misses counts them"])
    return Comparison(results, failures, metric)


def policies() -> DataFrame:
    """The built-in policies, with their parameters' defaults."""
    return to_frame(_core.builtin_policies(), ["name", "summary", "parameters", "compared_by_default"])
