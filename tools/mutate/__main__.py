"""The command line behind scripts/mutate."""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from .equivalents import LIST, read_equivalents, short_name
from .mutants import Mutant, mutants_of
from .subjects import ROOT, Subject, Unavailable, all_subjects

Job = tuple[Subject, Mutant]


class BrokenCheck(Exception):
    """A file fails its check as it is, so every mutant would seem to be caught."""


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/mutate")
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--sample", type=int, metavar="N")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), metavar="N")
    parser.add_argument("--programs", type=Path, default=ROOT / "build/bin", metavar="DIR")
    options = parser.parse_args()
    if options.jobs < 1 or (options.sample is not None and options.sample < 1):
        parser.error("--jobs and --sample must be at least 1")
    return options


@cache
def require_usable(subject: Subject) -> None:
    if not subject.passes(subject.source()):
        raise BrokenCheck(f"{subject.path} fails before it is mutated")
    if subject.path.startswith("kernels/") and subject.passes("#error\n"):
        raise Unavailable("no run in runs.txt builds this file on this device")


def judge(job: Job) -> tuple[str, str]:
    """The outcome, and a line to print for it."""
    subject, mutant = job
    try:
        require_usable(subject)
        if not subject.passes(mutant.text):
            return "caught", ""
    except Unavailable as reason:
        return "skipped", f"Skipped {subject.path}: {reason}"
    entry = f"    {short_name(subject.path)}: {mutant.changed}"
    return "survived", f"Survived at {subject.path}:{mutant.line}\n{entry}"


def stale_entries(subjects: list[Subject], known: dict[tuple[str, str], str]) -> list[str]:
    exist = {
        (short_name(subject.path), mutant.changed)
        for subject in subjects
        for mutant in mutants_of(subject.source())
    }
    return [f"{file}: {changed}" for file, changed in known if (file, changed) not in exist]


def main() -> int:
    options = parse()
    known = read_equivalents(LIST.read_text(encoding="utf-8"))
    subjects = all_subjects(options.programs.resolve())
    for entry in stale_entries(subjects, known):
        print(f"Remove from {LIST.name}, since its code has changed: {entry}")

    chosen = [each for each in subjects if any(part in each.path for part in options.parts or [""])]
    mutants = [(subject, mutant) for subject in chosen for mutant in mutants_of(subject.source())]
    if not mutants:
        raise ValueError(f"no path with a mutant holds {' or '.join(options.parts)}")
    jobs = [job for job in mutants if (short_name(job[0].path), job[1].changed) not in known]
    counts = Counter(equivalent=len(mutants) - len(jobs))
    if options.sample is not None:
        jobs = random.Random(options.seed).sample(jobs, min(options.sample, len(jobs)))

    printed = {""}
    with ThreadPoolExecutor(options.jobs) as pool:
        for outcome, line in pool.map(judge, jobs):
            counts[outcome] += 1
            if line not in printed:
                printed.add(line)
                print(line, flush=True)
    verdict = "FAIL" if counts["survived"] else "PASS" if counts["caught"] else "SKIP"
    print(
        f"{verdict}: of {len(jobs)} mutants, {counts['caught']} were caught, {counts['survived']} "
        f"survived and {counts['skipped']} were skipped. {counts['equivalent']} more are listed "
        "as equivalent."
    )
    return {"PASS": 0, "FAIL": 1, "SKIP": 77}[verdict]


if __name__ == "__main__":
    try:
        # Thousands of kernels that run once would fill the contributor's own cache.
        with tempfile.TemporaryDirectory(prefix="steps-") as os.environ["POCL_CACHE_DIR"]:
            sys.exit(main())
    except (BrokenCheck, OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, ValueError) else 3)
    except KeyboardInterrupt:
        sys.exit(130)
