"""Reads the benchmark's CSV files, and makes the lessons' tables."""

import csv
import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from .markdown import escape, table
from .project import BookError, read

KINDS = ("gpu", "cpu")
OURS = "steps"
CASE_TITLES = {
    "sgemm": "Matrix multiply",
    "box3": "3x3 box filter",
    "vecadd": "Vector add",
    "transpose": "Transpose",
    "reduce": "Sum",
    "scan": "Scan",
    "histogram": "Histogram",
    "heat": "Heat",
    "sort": "Sort",
    "train": "Training step",
    "sparse_even": "Sparse product, even rows",
    "sparse_uneven": "Sparse product, uneven rows",
    "attention": "Attention",
    "write16": "Tokens written, 16 bits",
    "write8": "Tokens written, 8 bits",
    "prompt16": "Prompt read, 16 bits",
    "prompt8": "Prompt read, 8 bits",
    "peak": "Peak arithmetic",
}
PEER_TITLES = {
    "clblast": "CLBlast",
    "copy": "a plain copy",
    "cub": "CUB",
    "cublas": "cuBLAS",
    "cusparse": "cuSPARSE",
    "llama": "llama.cpp",
    "npp": "NPP",
    "openblas": "OpenBLAS",
    "opencv": "OpenCV",
    "pytorch": "PyTorch",
    "std": "the standard library",
    "vqsort": "Highway",
}
OPERATIONS_PER_POINT = {"sgemm": 2, "peak": 2, "train": 42_496}
# The least traffic that one element causes, which turns a time into a bandwidth.
BYTES_PER_ELEMENT = {
    "box3": 2,
    "vecadd": 12,
    "transpose": 8,
    "reduce": 4,
    "scan": 8,
    "histogram": 1,
    "heat": 64,  # A run is eight time steps.
    "sort": 8,
    "sparse_even": 8,
    "sparse_uneven": 8,
}
TOKEN_CASES = ("write16", "write8", "prompt16", "prompt8")
HEAD_SIZE = 64


@dataclass(frozen=True)
class Run:
    """One case at one size: the milliseconds of each implementation, in the file's order."""

    case: str
    size: str
    ms: dict[str, float]
    best_rung: str = ""  # What a `# steps:` line says the row `steps` is: a call, or a rung.

    @property
    def sides(self) -> list[int]:
        return [int(side) for side in self.size.split("x")]

    @property
    def spaced_size(self) -> str:
        return " x ".join(f"{side:,}" for side in self.sides)

    @property
    def unit(self) -> str:
        if self.case in TOKEN_CASES:
            return "Tokens/s"
        return "GB/s" if self.case in BYTES_PER_ELEMENT else "GFLOP/s"

    @property
    def work(self) -> float:
        """That of one run, in what the unit counts."""
        points = math.prod(self.sides)
        if self.case in TOKEN_CASES:
            return points
        if self.case == "attention":
            return 2 * HEAD_SIZE * points * (self.sides[-1] + 1) / 1e9
        return (OPERATIONS_PER_POINT | BYTES_PER_ELEMENT)[self.case] * points / 1e9

    def label(self, implementation: str) -> str:
        """The file has a row `steps` in every case. A reader needs the call's or rung's name."""
        if implementation != OURS or not self.best_rung:
            return implementation
        return self.best_rung if self.is_installed_call else f"{OURS}-{self.best_rung}"

    @property
    def is_installed_call(self) -> bool:
        return self.best_rung.startswith(f"{OURS}::")

    def rate(self, implementation: str) -> float:
        return 1e3 * self.work / self.ms[implementation]

    def best_peer(self) -> str | None:
        """The fastest library. A plain copy does less work, so it counts only if it is alone."""
        peers = [name for name in self.ms if not is_ours(name)]
        libraries = [name for name in peers if not is_copy(name)]
        return min(libraries or peers, key=self.ms.__getitem__, default=None)


@dataclass(frozen=True)
class Results:
    """One CSV file. All of its runs are from one device."""

    path: Path
    device: str
    compute_units: str
    runs: list[Run]
    caveat: str  # From the file's `# note:` lines. It goes wherever the figures go.

    @property
    def cases(self) -> set[str]:
        return {run.case for run in self.runs}

    def of_case(self, case: str) -> list[Run]:
        runs = [run for run in self.runs if run.case == case]
        if not runs:
            raise BookError(f"the benchmark's figures for {self.device} have no case '{case}'")
        return runs

    def ladders(self, case: str) -> list[Run]:
        """The runs in which all our rungs took part, or every run if we have only one rung."""
        runs = self.of_case(case)
        return [run for run in runs if any(is_rung(name) for name in run.ms)] or runs


def is_rung(implementation: str) -> bool:
    return implementation.startswith(f"{OURS}-")


def is_ours(implementation: str) -> bool:
    return implementation.startswith(OURS)


def is_copy(implementation: str) -> bool:
    return "copy" in implementation.lower()


def peer_title(implementation: str) -> str:
    """A library may run in several ways, as `std` and `std-parallel` do."""
    return PEER_TITLES.get(implementation.split("-")[0], implementation)


def load_all(root: Path, kind: str) -> list[Results]:
    """bench-KIND.csv, and then each bench-KIND-NAME.csv: other cases, from another run."""
    paths = sorted(root.glob(f"docs/bench-{kind}*.csv"), key=lambda path: path.stem)
    files = [_read(path, kind) for path in paths]
    for first, second in combinations(files, 2):
        if both := first.cases & second.cases:
            raise BookError(f"{first.path} and {second.path} both have the case '{min(both)}'")
    return files


def find(root: Path, kind: str, case: str) -> Results | None:
    """The file that has this case, if any has."""
    wanted = "peak" if case == "roofline" else case
    return next((results for results in load_all(root, kind) if wanted in results.cases), None)


def _read(path: Path, kind: str) -> Results:
    device = f"the {kind.upper()}"
    compute_units = caveat = ""
    runs: dict[tuple[str, str], Run] = {}
    lines = read(path).splitlines()
    best_rungs = _best_rungs(path, lines)
    for number, line in enumerate(lines, 1):
        if line.lower().startswith("# device:"):
            device = line.split(":", 1)[1].strip()
        if line.startswith("# compute units:"):
            compute_units = line.split(":", 1)[1].strip()
        if line.startswith("# note:"):
            caveat += f" Note: {escape(line.split(':', 1)[1].strip())}."
        if not line or line.startswith(("#", "case,")):
            continue
        try:
            case, size, implementation, ms = next(csv.reader([line]))
            run = runs.setdefault((case, size), Run(case, size, {}, best_rungs[case, size]))
            run.ms[implementation] = float(ms)
            usable = 0 < run.rate(implementation) < math.inf
        except (ValueError, KeyError, ZeroDivisionError):
            usable = False
        if not usable:
            raise BookError(f"{path}:{number}: expected a known case, a size, a name and a time")
    return Results(path, device, compute_units, list(runs.values()), caveat)


def _best_rungs(path: Path, lines: list[str]) -> defaultdict[tuple[str, str], str]:
    rungs: defaultdict[tuple[str, str], str] = defaultdict(str)
    for number, line in enumerate(lines, 1):
        if line.startswith("# steps:"):
            try:
                case, size, rung = line.removeprefix("# steps:").strip().split(",")
            except ValueError as error:
                raise BookError(f"{path}:{number}: expected '# steps: CASE,SIZE,RUNG'") from error
            rungs[case, size] = rung
    return rungs


def rounded(value: float) -> str:
    """Three significant digits, and never an exponent."""
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}"


def run_table(run: Run) -> list[str]:
    peer = run.best_peer()
    rows = [
        [
            f"**{escape(run.label(name))}**" if name == OURS else escape(name),
            rounded(ms),
            rounded(run.rate(name)),
            *([ratio(run.ms[peer] / ms)] if peer else []),
        ]
        for name, ms in run.ms.items()
    ]
    header = [f"Size {run.spaced_size}", "ms", run.unit]
    header += [f"Speed over {escape(peer_title(peer))}"] if peer else []
    return table(header, rows, len(header) - 1)


def ratio(value: float) -> str:
    return f"{value:.2f}x" if value >= 0.095 else f"{value:.3f}x"
