"""Draws the speed charts and the roofline from the benchmark's figures."""

import io
import math
import re

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from .benchmarks import CASE_TITLES, OURS, Results, Run, is_ours, rounded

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
    with matplotlib.rc_context(STYLE):
        figure = _roofline(results) if case == "roofline" else _bars(results.of_case(case))
        svg = io.StringIO()
        figure.savefig(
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


def _roofline(results: Results) -> Figure:
    """The roofs are the best rates that anything reached: a measured floor for the true ones."""
    add, multiply, spin = (
        max(results.of_case(case), key=lambda run: math.prod(run.sides))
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
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
    return figure


def _mark(axes: Axes, label: str, intensity: float, gflops: float, align: str) -> None:
    axes.plot(intensity, gflops, "o", color=BEST, markersize=11)
    axes.annotate(label, (intensity, gflops), (4, -26), textcoords="offset points", ha=align)
