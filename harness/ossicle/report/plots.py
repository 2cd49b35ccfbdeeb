"""The page's charts, as SVG. None holds a user's text, which the page's own tables show."""

import io
from collections.abc import Callable
from functools import partial

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, FuncFormatter, MaxNLocator, NullLocator

from ossicle.report.words import number
from ossicle.results import Results

_BLUE, _RED, _GREEN, _PALE = "#2563a8", "#c0362c", "#1a7f4b", "#b9d0ea"
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "ossicle",
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9aa3ad",
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.labelcolor": "#4b5560",
    "grid.color": "#e8ebef",
    "xtick.color": "#4b5560",
    "ytick.color": "#4b5560",
    "legend.frameon": False,
}


def charts(results: Results) -> dict[str, bytes]:
    """Those that the run has the figures for, by name."""
    drawn = {}
    if any(None not in (p.miss_rate, p.false_accepts_per_hour) for p in results.det):
        drawn["det"] = chart(lambda axes: _det(axes, results), height=3.7)
    if results.timeline and results.timeline.max:
        drawn["steps"] = chart(lambda axes: _steps(axes, results), width=11, height=2.7)
    if results.latency.look_ahead:
        drawn["latency"] = chart(lambda axes: _latency(axes, results), height=2.2)
    for field, label in ("snr_db", "Signal-to-noise ratio, dB"), ("gain_db", "Gain, dB"):
        if any(getattr(under, field) is not None for under in results.conditions.values()):
            drawn[field] = chart(partial(_conditions, results=results, field=field, label=label))
    return drawn


def chart(draw: Callable[[Axes], object], width: float = 5.4, height: float = 2.8) -> bytes:
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)  # type: ignore[arg-type]
        figure = Figure((width, height))
        # Fixed margins: a layout engine would draw everything twice.
        left, bottom = 0.75 / width, 0.5 / height
        draw(figure.add_axes((left, bottom, 0.975 - left, 1 - bottom - 0.3 / height)))
        svg = io.BytesIO()
        FigureCanvasSVG(figure).print_svg(svg, metadata={"Date": None})
    return svg.getvalue()


def warm_up() -> None:
    """Load the fonts and fill the caches that the first chart would wait for."""
    chart(lambda axes: axes.legend(axes.plot([0, 1], "o-"), ["line"], loc="lower left"))


def _legend(axes: Axes) -> None:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, borderaxespad=0, borderpad=0.2)


def _det(axes: Axes, results: Results) -> None:
    points = [
        (point.false_accepts_per_hour, 100 * point.miss_rate, point.sensitivity)
        for point in results.det
        if point.false_accepts_per_hour is not None and point.miss_rate is not None
    ]
    rates, misses, _ = zip(*points, strict=True)
    axes.plot(rates, misses, color=_BLUE, clip_on=False)
    accuracy, advice = results.accuracy, results.recommendation
    top_rate, top_miss = max(rates), max(misses)
    if accuracy.false_accepts_per_hour is not None and accuracy.miss_rate is not None:
        rate, miss = accuracy.false_accepts_per_hour, 100 * accuracy.miss_rate
        rate_ends = accuracy.false_accepts_per_hour_interval or (rate, rate)
        miss_ends = [100 * end for end in accuracy.miss_rate_interval or ()] or [miss, miss]
        axes.plot(rate_ends, [miss] * 2, [rate] * 2, miss_ends, color=_RED, lw=1, clip_on=False)
        label = f"this run, sensitivity {results.provenance.sensitivity:g}"
        axes.plot(rate, miss, "o", color=_RED, label=label, clip_on=False)
        top_rate, top_miss = max(top_rate, rate_ends[1]), max(top_miss, miss_ends[1])
    if advice and (point := advice.point) and point.miss_rate is not None:
        at = point.false_accepts_per_hour or 0, 100 * point.miss_rate
        label = f"recommended, {point.sensitivity:g}"
        axes.plot(*at, "D", color=_GREEN, mfc="none", ms=8, label=label, clip_on=False)
    # Logarithmic, but for a linear stretch below the least rate that the audio can show.
    least = min((rate for rate in rates if rate), default=max(top_rate, 1))
    axes.set_xscale("symlog", linthresh=10 ** np.floor(np.log10(least)), linscale=0.4)
    axes.set_yscale("symlog", linthresh=1, linscale=0.3)
    axes.set_yticks([0, 1, 2, 5, 10, 20, 50, 100])
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))
        axis.set_minor_locator(NullLocator())
    axes.set(xlim=(0, max(1.3 * top_rate, 1)), ylim=(0, min(100, max(1.3 * top_miss, 2))))
    axes.set(xlabel="False accepts an hour", ylabel="Misses, %")
    if axes.get_legend_handles_labels()[0]:
        _legend(axes)


def _steps(axes: Axes, results: Results) -> None:
    timeline, deadline = results.timeline, results.cost.step_budget_cycles
    assert timeline
    in_minutes = timeline.bin_s * len(timeline.max) > 600
    times = np.arange(len(timeline.max) + 1) * timeline.bin_s / (60 if in_minutes else 1)
    worst, mean = ([*bins, bins[-1]] for bins in (timeline.max, timeline.mean))
    axes.fill_between(times, worst, step="post", color=_PALE, label="worst step")
    axes.step(times, mean, where="post", color=_BLUE, lw=0.8, label="mean")
    top = max(*timeline.max, 1)
    if deadline and timeline.unit == "cycles":
        axes.axhline(deadline, color=_RED, linestyle="--", label="deadline")
        top = max(top, deadline)
    axes.set(xlim=(0, times[-1]), ylim=(0, 1.08 * top), ylabel=f"{timeline.unit.title()} a step")
    axes.set_xlabel(f"{'Minutes' if in_minutes else 'Seconds'} streamed, clips end to end")
    axes.yaxis.set_major_formatter(EngFormatter())
    axes.yaxis.set_major_locator(MaxNLocator(5))
    _legend(axes)


def _latency(axes: Axes, results: Results) -> None:
    names = ["worst", "95th", "median"]
    left = np.zeros(len(names))
    for label, part, colour in (
        ("look-ahead", results.latency.look_ahead, _BLUE),
        ("link", results.latency.link, "#e0a030"),
        ("compute", results.latency.compute, _GREEN),
    ):
        if part:
            widths = [part.max_ms, part.p95_ms, part.p50_ms]
            axes.barh(names, widths, 0.6, left, color=colour, label=label)
            left = left + widths
    axes.grid(axis="y", visible=False)
    axes.set_xlabel("Milliseconds after the word's end")
    _legend(axes)


def _conditions(axes: Axes, results: Results, field: str, label: str) -> None:
    other = "gain_db" if field == "snr_db" else "snr_db"
    varied = [c for c in results.conditions.values() if getattr(c, field) is not None]
    varied = [c for c in varied if getattr(c, other) is None] or varied
    scored = sorted(
        (getattr(c, field), c.accuracy.clip_accuracy, *(c.accuracy.clip_accuracy_interval or ()))
        for c in varied
        if c.accuracy.clip_accuracy is not None and c.accuracy.clip_accuracy_interval
    )
    if scored:
        levels, *shares = np.array(scored).T
        right, low, high = (100 * share for share in shares)
        axes.vlines(levels, low, high, color=_PALE, lw=4, label="95% interval")
        axes.plot(levels, right, "o-", color=_BLUE, label="clips right")
        axes.set_xticks(levels)
    clean = 100 * (results.accuracy.clip_accuracy or 0)
    axes.axhline(clean, color=_GREEN, linestyle="--", label="as recorded")
    axes.set(xlabel=label, ylabel="Clips right, %", ylim=(None, 101))
    _legend(axes)
