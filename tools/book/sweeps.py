"""Sums up a case's runs at many sizes, and makes the README's headline."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean

from .benchmarks import (
    CASE_TITLES,
    KINDS,
    OURS,
    TOKEN_CASES,
    Results,
    Run,
    is_copy,
    load_all,
    peer_title,
    ratio,
)
from .markdown import escape, table
from .project import BookError

# The cases whose row `steps` is a call that a user's program can make, and then those of Part V.
HEADLINE_CASES = (
    *("sgemm", "transpose", "box3", "reduce", "scan", "histogram", "sort"),
    *("sparse_even", "sparse_uneven", "attention", *TOKEN_CASES),
)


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


def _by_device(root: Path, kind: str) -> list[Results]:
    """The files of one kind, with those of the same device joined."""
    joined: dict[str, Results] = {}
    for results in load_all(root, kind):
        name = _device(kind, results)
        earlier = joined[name].runs if name in joined else []
        joined[name] = replace(results, runs=[*earlier, *results.runs])
    return list(joined.values())


def headline(root: Path) -> list[str]:
    """One table for both kinds of device: each call against the fastest library."""
    found = {kind: files for kind in KINDS if (files := _by_device(root, kind))}
    header = ["Work"]
    for kind in found:
        header += [f"On the {kind.upper()}, against", "Our speed"]
    rows = []
    for case in HEADLINE_CASES:
        cells = [_headline_cells(files, case) for files in found.values()]
        if any(peers for peers, _ in cells):
            rows.append([CASE_TITLES[case], *(cell for pair in cells for cell in pair)])
    devices = [
        f"{_mark(index)} {_device(kind, results)}".lstrip()
        for kind, files in found.items()
        for index, results in enumerate(files)
    ]
    return [*table(header, rows), "", *devices] if rows else []


def _headline_cells(files: list[Results], case: str) -> tuple[str, str]:
    """A plain copy does less work than we do, so it is no rival for the headline."""
    for index, results in enumerate(files):
        if points := [point for point in _points(results, case) if not is_copy(point.peer)]:
            sweep = Sweep(points)
            speed = f"{ratio(sweep.mean)} (worst {ratio(sweep.worst.speed)}) {_mark(index)}"
            return escape(sweep.peers), speed.rstrip()
    return "", "no peer" if any(case in results.cases for results in files) else "not measured"


def _mark(index: int) -> str:
    """Ties a figure to its device, if that is not the first of its kind."""
    return "†" * index


def all_cases(root: Path) -> list[str]:
    """A table for each device, with every case that has a peer or a copy to compare with."""
    lines = []
    for kind in KINDS:
        for results in _by_device(root, kind):
            rows = [
                _row(title, Sweep(points))
                for case, title in CASE_TITLES.items()
                if (points := _points(results, case))
            ]
            header = ["Case", "Compared with", "Sizes", "Mean", "Worst", "Worst at size"]
            lines += ["", _device(kind, results), "", *table(header, rows, 4)] if rows else []
    return lines[1:]


def _device(kind: str, results: Results) -> str:
    units = "cores" if kind == "cpu" else "compute units"
    size = f", {escape(results.compute_units)} {units}" if results.compute_units else ""
    return f"{kind.upper()}: {escape(results.device)}{size}.{results.caveat}"


def _row(title: str, sweep: Sweep) -> list[str]:
    speeds = [ratio(sweep.mean), ratio(sweep.worst.speed)]
    count = str(len(sweep.points))
    return [title, escape(sweep.peers), count, *speeds, sweep.worst.run.spaced_size]
