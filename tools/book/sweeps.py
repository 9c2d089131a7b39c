"""Sums up a case's runs at many sizes, and makes the README's headline."""

import math
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from .benchmarks import (
    CASE_TITLES,
    KINDS,
    OURS,
    Results,
    Run,
    csv_path,
    is_copy,
    load,
    peer_title,
    ratio,
)
from .markdown import escape, table
from .project import BookError

# The cases whose row `steps` is a call that a user's program can make.
HEADLINE_CASES = ("sgemm", "transpose", "box3", "reduce", "scan", "histogram", "sort")


@dataclass(frozen=True)
class Point:
    """A run in which we met a peer. `peer` is the best of them at this size."""

    run: Run
    peer: str

    @property
    def speed(self) -> float:
        """Ours over the peer's."""
        return self.run.ms[self.peer] / self.run.ms[OURS]


@dataclass(frozen=True)
class Sweep:
    points: list[Point]  # The smallest size first.

    @property
    def peers(self) -> str:
        return " or ".join(sorted({peer_title(point.peer) for point in self.points}))

    @property
    def mean(self) -> float:
        return geometric_mean(point.speed for point in self.points)

    @property
    def worst(self) -> Point:
        return min(self.points, key=lambda point: point.speed)

    def summary(self) -> str:
        return (
            f"Over these {len(self.points)} sizes, the geometric mean of our speed is "
            f"{ratio(self.mean)} that of {escape(self.peers)}. The worst result is "
            f"{ratio(self.worst.speed)}, at size {self.worst.run.spaced_size}."
        )


def _points(results: Results, case: str) -> list[Point]:
    runs = (run for run in results.runs if run.case == case and OURS in run.ms)
    points = (Point(run, peer) for run in runs if (peer := run.best_peer()))
    return sorted(points, key=lambda point: math.prod(point.run.sides))


def of_case(results: Results, case: str) -> Sweep:
    points = _points(results, case)
    if len(points) < 2:
        raise BookError(f"the figures for {results.device} lack a peer for '{case}' at two sizes")
    return Sweep(points)


def headline(root: Path) -> list[str]:
    """One table for both devices: each installed call against the fastest library."""
    found = _load_all(root)
    header = ["Work"]
    for kind in found:
        header += [f"On the {kind.upper()}, against", "Our speed"]
    rows = []
    for case in HEADLINE_CASES:
        cells = [_headline_cells(results, case) for results in found.values()]
        if any(speed for _, speed in cells):
            rows.append([CASE_TITLES[case], *(cell for pair in cells for cell in pair)])
    devices = [_device(kind, results) for kind, results in found.items()]
    return [*table(header, rows), "", *devices] if rows else []


def _headline_cells(results: Results, case: str) -> tuple[str, str]:
    """A plain copy does less work than we do, so it is no rival for the headline."""
    sweep = Sweep([point for point in _points(results, case) if not is_copy(point.peer)])
    if not sweep.points:
        return "", ""
    return escape(sweep.peers), f"{ratio(sweep.mean)} (worst {ratio(sweep.worst.speed)})"


def all_cases(root: Path) -> list[str]:
    """A table for each device, with every case that has a peer or a copy to compare with."""
    lines = []
    for kind, results in _load_all(root).items():
        rows = [
            _row(title, Sweep(points))
            for case, title in CASE_TITLES.items()
            if (points := _points(results, case))
        ]
        header = ["Case", "Compared with", "Sizes", "Mean", "Worst", "Worst at size"]
        lines += ["", _device(kind, results), "", *table(header, rows, 4)] if rows else []
    return lines[1:]


def _load_all(root: Path) -> dict[str, Results]:
    return {kind: load(root, kind) for kind in KINDS if csv_path(root, kind).exists()}


def _device(kind: str, results: Results) -> str:
    units = "cores" if kind == "cpu" else "compute units"
    size = f", {escape(results.compute_units)} {units}" if results.compute_units else ""
    return f"{kind.upper()}: {escape(results.device)}{size}.{results.caveat}"


def _row(title: str, sweep: Sweep) -> list[str]:
    speeds = [ratio(sweep.mean), ratio(sweep.worst.speed)]
    count = str(len(sweep.points))
    return [title, escape(sweep.peers), count, *speeds, sweep.worst.run.spaced_size]
