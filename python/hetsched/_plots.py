"""Charts. Names come from users' files, so they are never read as mathematics."""

from collections.abc import Mapping, Sequence

from matplotlib import colormaps, pyplot
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from pandas import DataFrame

KERNEL_COLOURS = [colormaps["tab10"](index) for index in (0, 1, 2, 4, 6, 8, 9)]
OTHER_COLOURS = {
    "other kernels": "lightsteelblue",
    "trial": "wheat",
    "launch": "black",
    "build": "tab:brown",
    "reconfigure": "tab:red",
    "copy": "darkgrey",
    "write-back": "dimgrey",
    "host": "tan",
    "state": "darkseagreen",
    "collective": "teal",
    "waiting": "paleturquoise",
}


def _literal(text: str, most: int = 40) -> str:
    return (text if len(text) <= most else text[: most - 1] + "…").replace("$", r"\$")


def _axes(given: Axes | None, rows: int) -> Axes:
    if given is not None:
        return given
    axes: Axes = pyplot.subplots(figsize=(9, min(1.4 + 0.3 * rows, 30)), layout="constrained")[1]
    return axes


def draw_gantt(timeline: DataFrame, title: str, makespan: float, given: Axes | None) -> Axes:
    tracks = list(timeline["track"].unique())
    axes = _axes(given, max(len(tracks), 6))
    units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)]
    unit, size = next((pair for pair in units if makespan >= pair[1]), units[-1])
    bars = timeline.assign(left=timeline["start_s"] / size, width=(timeline["end_s"] - timeline["start_s"]) / size)

    # The kernels that take longest get colours of their own.
    is_kernel = bars["kind"] == "kernel"
    longest = bars[is_kernel].groupby("kernel")["width"].sum().sort_values(ascending=False).index
    colours = dict(zip(longest, KERNEL_COLOURS, strict=False))
    legend = {}
    for row, (_, track) in enumerate(bars.groupby("track", sort=False)):
        height = 0.8 / (track["lane"].max() + 1)
        for (lane, kind, kernel), group in track.groupby(["lane", "kind", "kernel"]):
            if kind == "kernel" and kernel in colours:
                label, colour = kernel, colours[kernel]
            else:
                label = "other kernels" if kind == "kernel" else kind
                colour = OTHER_COLOURS[label]
            legend[label] = Patch(facecolor=colour)
            spans = list(zip(group["left"], group["width"], strict=True))
            # White outlines part wide bars. Narrow ones would vanish without an outline of their own colour.
            outlines = ["white" if width * size > makespan / 200 else colour for _, width in spans]
            place = (row - 0.4 + lane * height, height)
            axes.broken_barh(spans, place, facecolors=colour, edgecolors=outlines, linewidths=0.3, snap=False)

    axes.set_yticks(range(len(tracks)), [_literal(track) for track in tracks])
    axes.set_ylim(max(len(tracks), 1) - 0.5, -0.5)
    axes.set_xlim(left=0)
    axes.set_xlabel(f"time ({unit})")
    axes.set_title(f"{_literal(title)}: {makespan / size:.4g} {unit}")
    labels = [_literal(label, 28) for label in legend]
    axes.legend(list(legend.values()), labels, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return axes


def draw_bars(
    values: Mapping[str, float],
    metric: str,
    given: Axes | None,
    *,
    bound: float | None = None,
    errors: Sequence[float] | None = None,
) -> Axes:
    axes = _axes(given, len(values))
    bars = axes.barh(range(len(values)), list(values.values()), xerr=errors)
    axes.bar_label(bars, fmt="%.4g", padding=3)
    axes.set_yticks(range(len(values)), [_literal(name) for name in values])
    axes.set_ylim(len(values) - 0.5, -0.5)
    axes.margins(x=0.12)
    axes.set_xlabel(metric)
    if bound is not None:
        axes.axvline(bound, color="black", linestyle="--", label="lower bound")
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return axes
