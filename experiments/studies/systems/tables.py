"""A run's results as Markdown, and the gates, which are the same for every study."""

import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence

from .harness import Case

MEDIAN_ERROR = 0.10  # at most
RIGHT_PICKS = 0.90  # at least
TIE = 0.05  # a pick is right if it really loses no more than this


def duration(seconds: float) -> str:
    unit, factor = ("s", 1) if seconds >= 0.9995 else ("ms", 1e3) if seconds >= 0.9995e-3 else ("us", 1e6)
    return f"{seconds * factor:.3g} {unit}"


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in [head, ["---"] * len(head), *rows])


def rivals(cases: Iterable[Case]) -> dict[str, dict[str, Case]]:
    groups: dict[str, dict[str, Case]] = defaultdict(dict)
    for case in cases:
        groups[case.workload][case.variant] = case
    return groups


def picks_right(cases: Sequence[Case]) -> bool:
    return min(cases, key=lambda case: case.predicted).measured <= (1 + TIE) * min(case.measured for case in cases)


def summary(cases: Sequence[Case]) -> str:
    ran = [case for case in cases if case.runs]
    if not ran:
        return f"None of {len(cases)} cases ran."
    errors = [abs(case.error) for case in ran]
    picks = [picks_right(list(group.values())) for group in rivals(ran).values()]
    gates = statistics.median(errors) <= MEDIAN_ERROR, sum(picks) >= RIGHT_PICKS * len(picks)
    met = ["met" if holds else "**missed**" for holds in gates]
    count = f"{len(ran)} cases" if len(ran) == len(cases) else f"the {len(ran)} of {len(cases)} cases that ran"
    return (
        f"Over {count}, the median error is {statistics.median(errors):.1%} (gate {met[0]}) "
        f"and the worst {max(errors):.0%}. The pick is right on {sum(picks)} of {len(picks)} workloads (gate {met[1]})."
    )


def all_cases(cases: Iterable[Case]) -> str:
    def measured(case: Case) -> list[str]:
        if not case.runs:
            return ["not run", "", ""]
        return [
            duration(case.measured),
            f"{case.error:+.1%}",
            f"{duration(min(case.runs))} to {duration(max(case.runs))}",
        ]

    head = ["Workload", "Variant", "Predicted", "Measured", "Error", "Runs"]
    return table(head, ([case.workload, case.variant, duration(case.predicted), *measured(case)] for case in cases))
