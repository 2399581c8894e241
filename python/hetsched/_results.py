"""What runs give. pandas and matplotlib are imported on first use, as they take longer to load than most runs."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from hetsched import _core

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


def to_frame(rows: object, columns: list[str] | None = None) -> DataFrame:
    import pandas

    return pandas.DataFrame(rows, columns=columns)


class _UnpickledRun:
    """Answers as the run did, without its workload and platform."""

    def __init__(self, state: dict[str, Any]) -> None:
        self._state = state

    def json(self) -> str:
        return str(self._state["json"])

    def schedule(self) -> list[Any]:
        return list(self._state["schedule"])

    def activities(self) -> list[Any]:
        return list(self._state["activities"])


class Result:
    """One run. `result[key]` gives any key of `hetsched run --json`, or a path such as "tenants.chat.jobs"."""

    def __init__(self, run: _core.Run | _UnpickledRun, has_schedule: bool) -> None:
        self._run = run
        self._has_schedule = has_schedule
        self._values: dict[str, Any] = json.loads(run.json())
        self.policy: str = self["policy"]
        self.tasks: int = self["tasks"]
        self.makespan_s: float = self["makespan_s"]
        self.lower_bound_s: float = self["lower_bound_s"]
        self.bytes_moved: int = self["bytes_moved"]
        self.energy_j: float = self["energy_j"]
        self.mean_turnaround_s: float = self["mean_turnaround_s"]
        self.mean_wait_s: float = self._values.get("mean_wait_s", math.nan)  # not in every pickle
        self.collective_wait_s: float = self._values.get("collective_wait_s", 0.0)
        self.deadline_misses: int = self["deadline_misses"]
        self.dropped: int = self["dropped"]
        self.preemptions: int = self["preemptions"]
        self.policy_metrics: dict[str, float] = self._values.get("policy_metrics", {})
        self.bottleneck: str = self["bottleneck"]

    def __getitem__(self, key: str) -> Any:
        if key in self._values or not isinstance(key, str):
            return self._values[key]
        table, _, path = key.partition(".")
        name, _, last = path.rpartition(".")
        found = self._values.get(table)
        if isinstance(found, list):
            found = next((row for row in found if isinstance(row, dict) and row.get("name") == name), None)
        if not isinstance(found, dict) or last not in found:
            raise KeyError(key)
        return found[last]

    def __getstate__(self) -> dict[str, Any]:
        run = self._run
        logged = {"schedule": run.schedule(), "activities": run.activities()} if self._has_schedule else {}
        return {"json": run.json(), **logged}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Result.__init__(self, _UnpickledRun(state), "schedule" in state)

    def __repr__(self) -> str:
        return f"<Result of {self.policy!r}: {self.tasks} tasks in {self.makespan_s:.6g} s>"

    def to_dict(self) -> dict[str, Any]:
        """The object that `hetsched run --json` prints."""
        return dict(json.loads(self._run.json()))

    def devices(self) -> DataFrame:
        return to_frame(self["devices"])

    def links(self) -> DataFrame:
        return to_frame(self["links"])

    def tenants(self) -> DataFrame:
        return to_frame(self["tenants"])

    def schedule(self) -> DataFrame:
        """A row for each execution, as `--schedule` writes."""
        return to_frame(self._logged().schedule(), ["task", "device", "start_s", "end_s", "kind", "kernel"])

    def timeline(self) -> DataFrame:
        """A row for each kernel, copy, launch and build. Rows of one track and lane never overlap."""
        columns = ["track", "lane", "kind", "name", "kernel", "start_s", "end_s", "bytes"]
        return to_frame(self._logged().activities(), columns)

    def plot(self, ax: Axes | None = None) -> Axes:
        """A Gantt chart of the devices and links."""
        from hetsched._plots import draw_gantt

        return draw_gantt(self.timeline(), self.policy, self.makespan_s, ax)

    def _logged(self) -> _core.Run | _UnpickledRun:
        if not self._has_schedule:
            raise _core.InputError("this run was made with keep_schedule=False")
        return self._run


def metric_of(result: Result, metric: str) -> float:
    """NaN if the run lacks it."""
    try:
        return float(result[metric])
    except KeyError:
        return math.nan


class Comparison:
    """Results by `metric`, best first. Index it by rank or by a policy's name."""

    def __init__(self, results: list[Result], failures: dict[str, Exception], metric: str = "makespan_s") -> None:
        sign = -1 if _core.higher_is_better(metric) else 1

        def cost(result: Result) -> float:
            value = metric_of(result, metric)
            return math.inf if math.isnan(value) else sign * value

        self._results = sorted(results, key=cost)
        self.failures = failures
        self.metric = metric

    def __len__(self) -> int:
        return len(self._results)

    def __iter__(self) -> Iterator[Result]:
        return iter(self._results)

    def __getitem__(self, which: int | str) -> Result:
        if isinstance(which, str):
            return {result.policy: result for result in self}[which]
        return self._results[which]

    def __repr__(self) -> str:
        by, unit = ("", " s") if self.metric == "makespan_s" else (f" by {self.metric}", "")
        values = (f"{result.policy} {metric_of(result, self.metric):.4g}{unit}" for result in self)
        return f"<Comparison{by}: {', '.join(values)}>"

    def frame(self) -> DataFrame:
        """A row for each policy that finished."""
        keys = dict.fromkeys([self.metric, *(f"policy_metrics.{name}" for one in self for name in one.policy_metrics)])
        rows = [{**result.to_dict(), **{key: metric_of(result, key) for key in keys}}.items() for result in self]
        return to_frame([{key: value for key, value in row if not isinstance(value, list | dict)} for row in rows])

    def plot(self, metric: str | None = None, ax: Axes | None = None) -> Axes:
        """A bar for each policy, by default of the metric that ranks them, and for the makespan its lower bound."""
        from hetsched._plots import draw_bars

        if not self._results:
            raise _core.InputError("no policy finished, so there is nothing to plot")
        metric = metric or self.metric
        bound = min(result.lower_bound_s for result in self) if metric == "makespan_s" else None
        values = {result.policy: metric_of(result, metric) for result in self}
        if all(map(math.isnan, values.values())):
            raise KeyError(metric)
        return draw_bars(
            {name: value for name, value in values.items() if not math.isnan(value)}, metric, ax, bound=bound
        )
