"""The files to mutate, and the checks that must notice."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RUNS = Path(__file__).with_name("runs.txt")

SECONDS = 90
OCLGRIND_REPORT = re.compile(r"data race|Invalid (read|write)|divergence|exceeds static array size")


class Unavailable(Exception):
    """This machine cannot run the check."""


@dataclass(frozen=True)
class Subject:
    path: str
    """From the root of the checkout."""
    passes: Callable[[str], bool]
    """Checks a text in place of the file's own."""

    def source(self) -> str:
        return (ROOT / self.path).read_text(encoding="utf-8")


def all_subjects(programs: Path) -> list[Subject]:
    found = []
    for file in sorted(ROOT.glob("chapters/*/exercises/*/solution.*")):
        check = partial(_solves, programs, file.parent.name)
        found.append(Subject(file.relative_to(ROOT).as_posix(), check))
    for file in sorted(ROOT.glob("kernels/**/*.cl")):
        name = file.relative_to(ROOT / "kernels").as_posix()
        if stage := _stage_of(file):
            found.append(Subject(f"kernels/{name}", partial(_solves, programs, stage)))
        elif runs := _runs_of(name):
            found.append(Subject(f"kernels/{name}", partial(_verifies, programs, name, runs)))
    return found


def _stage_of(kernel: Path) -> str | None:
    """The exercise whose solution is this kernel, if it is a stage of a project."""
    name = kernel.stem.partition("_")[2]
    for folder in ROOT.glob(f"chapters/{kernel.parent.name}/exercises/*"):
        if folder.name.partition("_")[2] == name and not any(folder.glob("solution.*")):
            return name
    return None


def _runs_of(kernel: str) -> list[list[str]]:
    lines = [line.split() for line in RUNS.read_text(encoding="utf-8").splitlines()]
    runs = [words[1:] for words in lines if words and fnmatch(kernel, words[0])]
    return [] if ["never"] in runs else runs or [["device"]]


def _run(command: list[str], folder: str) -> tuple[int, str]:
    """The exit code and the output. A mutant that never ends is stopped, and counts as wrong."""
    with subprocess.Popen(
        command,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        env={**os.environ, "TMPDIR": folder},
    ) as process:
        try:
            output = process.communicate(timeout=SECONDS)[0]
        except subprocess.TimeoutExpired:
            process.kill()
            return -signal.SIGKILL, ""
    return process.returncode, output


def _solves(programs: Path, exercise: str, text: str) -> bool:
    with tempfile.TemporaryDirectory(prefix="steps-") as folder:
        Path(folder, "answer").write_text(text, encoding="utf-8")
        command = [str(programs / "exercises"), "check", exercise, "--file", "answer"]
        code, output = _run(command, folder)
    if code not in (0, 1):
        raise Unavailable(output.strip().rsplit("\n", 1)[-1])
    return code == 0


def _oclgrind(kind: str, largest_group: str) -> list[str]:
    if shutil.which("oclgrind") is None:
        raise Unavailable("Oclgrind is not installed")
    words = ["env", "-u", "STEPS_DEVICE", "oclgrind", "--data-races", "--max-errors", "1"]
    words += ["--max-wgsize", largest_group]
    if kind == "unoptimised":
        words += ["--uniform-writes", "--build-options", "-cl-opt-disable"]
    return words


def _prefix(programs: Path, where: str) -> list[str]:
    """What stands before a chapter's command, to run it where runs.txt says."""
    kind, _, largest_group = where.partition("-")
    if kind in ("oclgrind", "unoptimised"):
        return _oclgrind(kind, largest_group)
    words = [str(programs / "inspect"), "--"] if kind == "simulator" else []
    if not largest_group:
        return words
    mock = programs.parent / "tests/libmock_driver.so"
    if not mock.exists():
        raise Unavailable("the tests' mock driver is not built")
    return [*words, "env", f"OPENCL_LAYERS={mock}", "MOCK_DRIVER=groups-of-one"]


def _verifies(programs: Path, kernel: str, runs: list[list[str]], text: str) -> bool:
    with tempfile.TemporaryDirectory(prefix="steps-") as folder:
        shutil.copytree(ROOT / "kernels", Path(folder, "kernels"))
        Path(folder, "kernels", kernel).write_text(text, encoding="utf-8")
        for where, *options in runs:
            command = [str(programs / Path(kernel).parts[0]), "--kernel-dir", "kernels", *options]
            code, output = _run([*_prefix(programs, where), *command], folder)
            if code == 77:
                raise Unavailable(output.strip().rsplit("\n", 1)[-1])
            if code != 0 or OCLGRIND_REPORT.search(output):
                return False
    return True
