"""Draws the speed charts and the roofline from the benchmark's figures."""

import io
import math
import re
from collections.abc import Callable

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, FuncFormatter

from . import sweeps
from .benchmarks import (
    CASE_TITLES,
    OURS,
    TOKEN_CASES,
    Results,
    Run,
    is_copy,
    is_ours,
    ratio,
    rounded,
)

# Each colour is drawn in its light form, and a style rule swaps in the dark one.
COLOURS = {
    "page": ("#f6f8fa", "#161b22"),
    "ink": ("#1f2328", "#e6edf3"),
    "soft": ("#59636e", "#9da7b3"),
    "best": ("#0b62c4", "#58a6ff"),
    "ours": ("#9cc7f5", "#27568f"),
    "peer": ("#e0912f", "#c9822a"),
}
PAGE, INK, SOFT, BEST, RUNG, PEER = (light for light, _ in COLOURS.values())
WIDTH = 640
HEADS = 9
# The cases whose charts show the last side of a size, with its name. The others show all elements.
LAST_SIDES = {"sgemm": "M = N = K", "attention": "Tokens"} | dict.fromkeys(TOKEN_CASES, "Tokens")
STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "steps",
    "font.size": 15,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": SOFT,
    "axes.titlesize": 16,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.facecolor": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": SOFT,
    "ytick.color": SOFT,
    "ytick.labelcolor": INK,
    "figure.facecolor": PAGE,
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.w_pad": 0.2,
    "figure.constrained_layout.h_pad": 0.15,
    "text.parse_math": False,
}


def draw(results: Results, case: str) -> str:
    if case == "roofline":
        return _svg(lambda: _roofline(results))
    return _svg(lambda: _bars(results.ladders(case)))


def draw_sweep(results: Results, case: str) -> str:
    return _svg(lambda: _sweep(sweeps.of_case(results, case)))


def _svg(make_figure: Callable[[], Figure]) -> str:
    with matplotlib.rc_context(STYLE):
        svg = io.StringIO()
        make_figure().savefig(
            svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type", "Format"))
        )
    return _themed(svg.getvalue())


def _themed(svg: str) -> str:
    svg = re.sub(r'(width|height)="([\d.]+)pt"', r'\1="\2"', svg[svg.index("<svg") :])
    svg = re.sub(r"(px) 'DejaVu Sans'[^;\"]*", r"\1 system-ui, sans-serif", svg)
    rules = "".join(
        f'[style*="{paint}: {light}"] {{ {paint}: {dark} !important; }}\n'
        for light, dark in COLOURS.values()
        for paint in ("fill", "stroke")
    )
    themes = f"@media (prefers-color-scheme: dark) {{\n{rules}}}"
    return re.sub(r" +\n", "\n", svg.replace("</style>", f" {themes}</style>", 1))


def _bars(runs: list[Run]) -> Figure:
    heights = [28 * len(run.ms) + 50 for run in runs]
    figure = Figure(figsize=(WIDTH / 72, sum(heights) / 72))
    panels = figure.subplots(len(runs), squeeze=False, height_ratios=[len(r.ms) for r in runs])
    for axes, run in zip(panels.flat, runs, strict=True):
        rates = [run.rate(name) for name in run.ms]
        colours = [BEST if name == OURS else RUNG if is_ours(name) else PEER for name in run.ms]
        labels = [run.label(name) for name in run.ms]
        bars = axes.barh(labels, rates, color=colours, height=0.72)
        for name, label in zip(run.ms, axes.get_yticklabels(), strict=True):
            label.set_fontweight("bold" if name == OURS else "normal")
        axes.bar_label(bars, [rounded(rate) for rate in rates], padding=5)
        axes.set_title(f"{run.unit} at size {run.spaced_size}")
        axes.set(xlim=(0, 1.2 * max(rates)), xticks=[], ylim=(len(rates) - 0.5, -0.5))
        axes.spines["bottom"].set_visible(False)
    return figure


def _sweep(sweep: sweeps.Sweep) -> Figure:
    """A line through the sizes of similar shapes, and a bar for each other shape."""
    others = [each for each in sweep.points if _has_other_shape(each.run)]
    heights = [340, 26 * len(others) + 30] if others else [380]
    figure = Figure(figsize=(WIDTH / 72, sum(heights) / 72))
    panels = figure.subfigures(len(heights), squeeze=False, height_ratios=heights).flat
    _lines(panels[0].subplots(), [each for each in sweep.points if each not in others], sweep.peers)
    if others:
        _ratios(panels[1].subplots(), sorted(others, key=lambda each: each.run.sides), sweep.peers)
    return figure


def _has_other_shape(run: Run) -> bool:
    """True for a product that is not square, a thin transpose, and an unusual number of heads."""
    if run.case == "attention":
        return run.sides[0] != HEADS
    longest_ratio = {"sgemm": 1, "transpose": 10}.get(run.case, math.inf)
    return max(run.sides) > longest_ratio * min(run.sides)


def _lines(axes: Axes, points: list[sweeps.Point], peers: str) -> None:
    runs = [point.run for point in points]
    side = LAST_SIDES.get(runs[0].case)
    sizes = [run.sides[-1] if side else math.prod(run.sides) for run in runs]
    if all("copy" in point.run.ms and not is_copy(point.peer) for point in points):
        axes.plot(sizes, [run.rate("copy") for run in runs], ":", color=SOFT, label="a plain copy")
    theirs = [point.run.rate(point.peer) for point in points]
    axes.plot(sizes, theirs, "s-", color=PEER, linewidth=2, label=peers)
    axes.plot(sizes, [run.rate(OURS) for run in runs], "o-", color=BEST, linewidth=2, label="ours")
    axes.set_xscale("log", base=2 if side else 10)
    axes.set(title=runs[0].unit, xlabel=side or "Elements", ylim=(0, None))
    axes.minorticks_off()
    axes.xaxis.set_major_formatter(_plain() if side else EngFormatter(sep=" "))
    axes.yaxis.set_major_formatter(_plain())
    handles, labels = axes.get_legend_handles_labels()
    axes.legend(handles[::-1], labels[::-1], frameon=False)


def _ratios(axes: Axes, points: list[sweeps.Point], peers: str) -> None:
    speeds = [point.speed for point in points]
    bars = axes.barh([point.run.size for point in points], speeds, color=RUNG, height=0.72)
    axes.axvline(1, color=PEER, linewidth=2)
    right = max(*speeds, 1)
    for bar, speed in zip(bars, speeds, strict=True):
        axes.text(1.03 * right, bar.get_center()[1], ratio(speed), va="center")
    axes.set(xlim=(0, 1.18 * right), xticks=[], ylim=(len(points) - 0.5, -0.5))
    axes.set_title(f"Other shapes: speed over {peers}")
    axes.spines["bottom"].set_visible(False)


def _plain() -> FuncFormatter:
    return FuncFormatter(lambda value, _: f"{value:,g}")


def _roofline(results: Results) -> Figure:
    """The roofs are the best rates that anything reached: a measured floor for the true ones."""
    add, multiply, spin = (
        max(results.ladders(case), key=lambda run: math.prod(run.sides))
        for case in ("vecadd", "sgemm", "peak")
    )
    bandwidth = max(add.rate(name) for name in add.ms)
    peak = max(run.rate(name) for run in (multiply, spin) for name in run.ms)
    m, n, k = multiply.sides
    reuse = 2 * m * n * k / (4 * (m * k + k * n + m * n))
    figure = Figure(figsize=(WIDTH / 72, 420 / 72))
    axes = figure.subplots()
    left, ridge, right = 0.02, peak / bandwidth, 6 * reuse
    axes.loglog([left, ridge, right], [left * bandwidth, peak, peak], color=SOFT, linewidth=2.5)
    axes.text(
        0.02, 0.97, f"Memory roof: {rounded(bandwidth)} GB/s", va="top", transform=axes.transAxes
    )
    axes.text(
        0.98,
        0.97,
        f"Arithmetic roof: {rounded(peak)} GFLOP/s",
        va="top",
        ha="right",
        transform=axes.transAxes,
    )
    _mark(axes, CASE_TITLES["vecadd"], 1 / 12, add.rate(OURS) / 12, "left")
    _mark(axes, CASE_TITLES["sgemm"], reuse, multiply.rate(OURS), "center")
    axes.set(xlabel="Operations per byte of input and output", ylabel="GFLOP/s")
    axes.set(xlim=(left, right), ylim=(left * bandwidth, 4 * peak))
    axes.minorticks_off()
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(_plain())
    return figure


def _mark(axes: Axes, label: str, intensity: float, gflops: float, align: str) -> None:
    axes.plot(intensity, gflops, "o", color=BEST, markersize=11)
    axes.annotate(label, (intensity, gflops), (4, -26), textcoords="offset points", ha=align)
