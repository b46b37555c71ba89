"""Dev curves, and our scores against the published ones."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from dictemb.evaluation.bootstrap import interval
from dictemb.evaluation.published import on_sample
from dictemb.reports.runs import Run, find_runs
from dictemb.reports.sections import ResultRow, Section, arrange

_STYLE = {
    "text.parse_math": False,  # a dollar sign in a label is text
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "font.size": 9,
    "legend.frameon": False,
    "grid.alpha": 0.25,
}
_MAX_LABEL = 60


def plot_published(folders: Iterable[Path | str], path: Path) -> bool:
    """False, and no file, if no run can be compared with a paper."""
    if picture := draw_published(arrange(find_runs(folders)[0])):
        path.write_bytes(picture)
    return picture is not None


def draw_published(sections: Sequence[Section]) -> bytes | None:
    """A PNG file, if any run can be compared with a paper."""
    panels = [(section, rows) for section in sections if (rows := list(filter(_comparable, section.rows)))]
    if not panels:
        return None
    heights = [max(2.8, 1.1 + 0.24 * len(rows)) for _, rows in panels]
    with _figure(picture := BytesIO(), 10.5, sum(heights)) as figure:
        grid = figure.subplots(len(panels), 2, squeeze=False, height_ratios=heights, width_ratios=(4, 3))
        for (left, right), (section, rows) in zip(grid, panels, strict=True):
            _means(left, section, rows)
            _cells(right, section, rows)
    return picture.getvalue()


def draw_curves(sections: Sequence[Section]) -> bytes | None:
    """A panel for each table and dictionary, and a line for each seed."""
    panels: dict[str, list[ResultRow]] = {}
    for section in sections:
        for row in section.rows:
            if not row.part and any(map(_curve, row.runs)):
                panels.setdefault(f"{section.title}: {row.dictionary}", []).append(row)
    if not panels:
        return None
    across = min(len(panels), 2)
    down = math.ceil(len(panels) / across)
    with _figure(picture := BytesIO(), 7 * across, 3.4 * down) as figure:
        for place, (title, rows) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(down, across, place, title=title, xlabel="epoch", ylabel="dev score")
            handles = []
            for number, row in enumerate(rows):
                style = f".{('-', '--', ':')[number // 10 % 3]}C{number % 10}"
                for curve in filter(None, map(_curve, row.runs)):
                    (line,) = axes.plot(list(curve), list(curve.values()), style, linewidth=1.2)
                handles.append(line)
            labels = [row.label[:_MAX_LABEL] for row in rows]
            axes.legend(handles, labels, loc="upper left", bbox_to_anchor=(1, 1), fontsize=8)
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
            axes.grid()
    return picture.getvalue()


@contextmanager
def _figure(picture: BytesIO, width: float, height: float) -> Iterator[Figure]:
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure((width, height), dpi=110, layout="constrained")
        yield figure
        figure.savefig(picture, format="png")


def _comparable(row: ResultRow) -> bool:
    return row.published("mean") is not None and bool(row.values("mean")) and not on_sample(row.metrics)


def _curve(run: Run) -> dict[float, float]:
    points = ((epoch.get("epoch"), epoch.get("dev")) for epoch in run.metrics.history)
    return {epoch: dev for epoch, dev in points if epoch is not None and dev is not None}


def _means(axes: Axes, section: Section, rows: list[ResultRow]) -> None:
    places = range(len(rows))
    for place, row in enumerate(rows):
        if (draws := row.draws("mean")) is not None and (bounds := interval(draws)):
            axes.hlines(place, *bounds, color="C0", alpha=0.35, linewidth=4)
    ours, theirs = [row.score("mean") for row in rows], [row.published("mean") for row in rows]
    axes.plot(ours, places, "o", color="C0", label="dictemb, with its 95% interval")  # type: ignore[arg-type]
    axes.plot(theirs, places, "D", color="black", fillstyle="none", label="published")  # type: ignore[arg-type]
    axes.set_yticks(places, [f"{row.dictionary} {row.label}"[:_MAX_LABEL] for row in rows])
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlabel=section.heading("mean"))
    axes.set_title(section.title, pad=18)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderaxespad=0, borderpad=0.1)
    axes.grid()


def _cells(axes: Axes, section: Section, rows: list[ResultRow]) -> None:
    keys = [key for key in section.keys if key != "mean"]
    values = []
    for number, dictionary in enumerate(dict.fromkeys(row.dictionary for row in rows)):
        cells = [
            (row.published(key), row.score(key))
            for row in rows
            if row.dictionary == dictionary
            for key in keys
        ]
        points = [(theirs, ours) for theirs, ours in cells if theirs is not None and ours is not None]
        values += [value for point in points for value in point]
        published, scored = zip(*points, strict=True)
        axes.scatter(published, scored, s=12, alpha=0.7, color=f"C{number}", label=dictionary)
    limits = (min(values) - 3, max(values) + 3)
    axes.plot(limits, limits, color="grey", linewidth=0.8, zorder=0)
    axes.set(xlim=limits, ylim=limits, aspect="equal", xlabel="published", ylabel="dictemb")
    axes.set_title("Each row on each set")
    axes.legend(loc="lower right", frameon=True)
