"""What a case's runs at many sizes add up to, and the README's headline."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from .benchmarks import CASE_TITLES, KINDS, OURS, Results, Run, csv_path, load, peer_title, ratio
from .markdown import escape, table
from .project import BookError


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
            f"Over these {len(self.points)} sizes, our speed is {ratio(self.mean)} that of "
            f"{escape(self.peers)} in the geometric mean, and {ratio(self.worst.speed)} at worst, "
            f"at {self.worst.run.spaced_size}."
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


def headline(root: Path, kinds: Sequence[str] = KINDS) -> list[str]:
    """For each device and case: our speed over the best peer's, in the mean and at worst."""
    lines = []
    for kind in (kind for kind in kinds if csv_path(root, kind).exists()):
        results = load(root, kind)
        rows = [
            _row(title, Sweep(points))
            for case, title in CASE_TITLES.items()
            if (points := _points(results, case))
        ]
        units = "cores" if kind == "cpu" else "compute units"
        size = f", {escape(results.compute_units)} {units}" if results.compute_units else ""
        device = f"{kind.upper()}: {escape(results.device)}{size}.{results.caveat}"
        header = ["Case", "Best peer", "Sizes", "Mean", "Worst", "Worst at"]
        lines += ["", device, "", *table(header, rows, 4)] if rows else []
    return lines[1:]


def _row(title: str, sweep: Sweep) -> list[str]:
    speeds = [ratio(sweep.mean), ratio(sweep.worst.speed)]
    count = str(len(sweep.points))
    return [title, escape(sweep.peers), count, *speeds, sweep.worst.run.spaced_size]
