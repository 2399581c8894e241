#!/usr/bin/env python3
"""Prints the output of `hetsched validate --json` as Markdown, and plots predicted against measured as SVG."""

import argparse
import json
import math
import statistics
from html import escape
from pathlib import Path
from typing import Any

Report = dict[str, Any]
REPEATS_WITHIN = 0.05
TOLERATED_CHANGE = 0.15


def checks_off(report: Report) -> list[bool]:
    return [
        abs(time / check["calibrated_s"] - 1) > TOLERATED_CHANGE
        for check in report.get("spot_checks", [])
        for time in check["measured_s"]
    ]


def summary(reports: list[Report]) -> str:
    def errors(of: Report) -> str:
        return "none" if of["median_error"] is None else f"{of['median_error']:.1%}, {of['p95_error']:.1%}"

    def median_of(loads: Report | None) -> str:
        return f"{loads['median_error']:.1%}" if loads and loads["cases"] else ""

    lines = [
        "| Seed | Spot checks over 15% off | Cases that repeat within 5% | Their error: median, 95th percentile "
        "| Error of all cases | Right picks | Pairs | Energy |",
        "|--:|--:|--:|--:|--:|--:|--:|--:|",
    ]
    for report in reports:
        off, repeating = checks_off(report), report["repeating"]
        lines.append(
            f"| {report['seed']} | {sum(off)} of {len(off)} | {repeating['cases']} of {len(report['cases'])} "
            f"| {errors(repeating)} | {errors(report)} | {report['right_choices']} of {len(report['workloads'])} "
            f"| {median_of(report.get('pairs'))} | {median_of(report.get('energy'))} |"
        )
    return "\n".join(lines) + "\n"


def together(reports: list[Report]) -> str:
    """A row of the manual's table, over the cases of several runs on one calibration."""

    def errors(cases: list[Report]) -> str:
        sizes = [abs(case["error"]) for case in cases]
        twentieths = statistics.quantiles(sizes, n=20, method="inclusive")
        return f"{len(cases)}: {statistics.median(sizes):.2%}, {twentieths[-1]:.1%}"

    def median_of(key: str) -> str:
        return f"{statistics.median(abs(case['error']) for report in reports for case in report[key]['cases']):.1%}"

    def total(key: str) -> int:
        return sum(report["differing"][key] for report in reports)

    cases = [case for report in reports for case in report["cases"]]
    repeating = [case for case in cases if case["spread"] <= REPEATS_WITHIN]
    later = [report for report in reports if "within_interval" in report]
    held = sum(report["within_interval"] for report in later) / sum(len(report["cases"]) for report in later)
    cells = [
        errors(cases),
        errors(repeating),
        f"{statistics.mean(case['error'] for case in repeating):+.2%}",
        f"{total('right_choices')} of {total('workloads')}",
        median_of("pairs"),
        median_of("energy"),
        f"{held:.0%}",
    ]
    return f"| {' | '.join(cells)} |"


def tables(report: Report) -> str:
    lines = [
        "| Workload | What it is | Predicted best | Real best | Loss | Within the spread |",
        "|---|---|---|---|--:|---|",
    ]
    lines += [
        f"| {one['workload']} | {one['description']} | {one['predicted_best']} | {one['measured_best']} "
        f"| {one['loss']:.1%} | {'yes' if one['right'] else 'no'} |"
        for one in report["workloads"]
    ]
    lines += ["", "| Workload | Policy | Predicted, ms | Measured, ms | Error | Spread |", "|---|---|--:|--:|--:|--:|"]
    lines += [
        f"| {case['workload']} | {case['policy']} | {case['predicted_s'] * 1e3:.2f} | {case['measured_s'] * 1e3:.2f} "
        f"| {case['error']:+.1%} | {case['spread']:.1%} |"
        for case in report["cases"]
    ]
    return "\n".join(lines) + "\n"


def plot(report: Report) -> str:
    times = [case[key] for case in report["cases"] for key in ("predicted_s", "measured_s")]
    low, high = min(times) / 1.4, max(times) * 1.4

    def x(time: float) -> float:
        return round(60 + 420 * math.log(time / low) / math.log(high / low), 1)

    def y(time: float) -> float:
        return round(500 - x(time), 1)

    band = [(low, low), (low, low * 1.15), (high / 1.15, high), (high, high), (high, high * 0.85), (low / 0.85, low)]
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 500 490" width="500" '
        'font-family="sans-serif" font-size="12">',
        '<rect width="500" height="490" fill="white"/>',
        f'<polygon points="{" ".join(f"{x(a)},{y(b)}" for a, b in band)}" fill="#e6eef6"/>',
        '<path d="M60 440L480 20M60 20V440H480" fill="none" stroke="#888"/>',
        '<text x="270" y="480" text-anchor="middle">Measured makespan, ms</text>',
        '<text transform="translate(16 230) rotate(-90)" text-anchor="middle">Predicted makespan, ms</text>',
        '<text x="72" y="34">Band: within 15%. Hollow: spread above 5%.</text>',
    ]
    for tick in (step * 10.0**power for power in range(-5, 3) for step in (1, 2, 5)):
        if low <= tick <= high:
            parts.append(f'<text x="{x(tick)}" y="457" text-anchor="middle">{tick * 1e3:g}</text>')
            parts.append(f'<text x="54" y="{y(tick)}" dy="4" text-anchor="end">{tick * 1e3:g}</text>')
    for case in report["cases"]:
        fill = "#1f5f9f" if case["spread"] <= REPEATS_WITHIN else "none"
        title = escape(f"{case['workload']}, {case['policy']}: {case['error']:+.1%}")
        parts.append(
            f'<circle cx="{x(case["measured_s"])}" cy="{y(case["predicted_s"])}" r="3" fill="{fill}" stroke="#1f5f9f">'
            f"<title>{title}</title></circle>"
        )
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("validation", type=Path)
    parser.add_argument("svg", type=Path)
    parser.add_argument("--beside", type=Path, nargs="+", default=[], help="later runs, for the summaries alone")
    arguments = parser.parse_args()
    report = json.loads(arguments.validation.read_text())
    arguments.svg.write_text(plot(report))
    reports = [report, *(json.loads(file.read_text()) for file in arguments.beside)]
    print(summary(reports))
    if any("within_interval" in one for one in reports):
        print(together(reports), end="\n\n")
    print(tables(report), end="")


if __name__ == "__main__":
    main()
