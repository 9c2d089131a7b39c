"""Runs the commands that a page tells its reader to type."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from . import transcript
from .markdown import Fence, scan
from .project import BookError, read

TIME_LIMIT_SECONDS = 1200  # A fence may have to build the course.
END_OF_STEP = "--end-of-step--"
# Whether the inspector says this depends on the machine's speed, so no page shows it.
SLOW_LAUNCH = re.compile(r"inspect: this launch of .* is too large to simulate quickly.*\n.*\n.*\n")


def run_page(root: Path, page: Path) -> Counter[str]:
    """Runs the page's fences in order, prints a line for each, and counts the outcomes."""
    outcomes: Counter[str] = Counter()
    fences, _ = scan(read(page).splitlines())
    with tempfile.TemporaryDirectory(prefix="steps-") as scratch:
        for fence in (each for each in fences if each.language == "console"):
            outcome, detail = _try_fence(root, fence, Path(scratch, "workspace"))
            outcomes[outcome] += 1
            print(f"{os.path.relpath(page, root)}:{fence.start + 1}: {outcome}{detail}", flush=True)
    return outcomes


def _try_fence(root: Path, fence: Fence, workspace: Path) -> tuple[str, str]:
    needs = " ".join(each.argument for each in fence.directives if each.name == "needs")
    missing = [need for need in needs.replace(",", " ").split() if not _has(root, need)]
    if missing:
        return "skipped", f": this machine lacks {', '.join(missing)}"
    try:
        _check_fence(root, fence, workspace)
    except BookError as error:
        return "failed", f": {error}"
    return "passed", ""


def _has(root: Path, need: str) -> bool:
    if need == "intel":
        return any(root.glob(".runtimes/intel/etc/OpenCL/vendors/*.icd"))
    if need == "gpu":
        query = ["clinfo", "--raw", "--prop", "CL_DEVICE_TYPE"]
        return _has(root, "clinfo") and b"_GPU" in subprocess.run(query, capture_output=True).stdout
    return shutil.which(need) is not None or ("/" in need and (root / need).exists())


def _check_fence(root: Path, fence: Fence, workspace: Path) -> None:
    stated = fence.directive("exit") or "0"
    if not stated.isdecimal() or fence.directive("output") not in (None, "varies"):
        raise BookError("write '<!-- exit: NUMBER -->' and '<!-- output: varies -->'")
    varies = fence.directive("output")
    compare = transcript.last_word_mismatch if varies else transcript.first_mismatch
    steps = transcript.parse(fence.body)
    results = _execute(root, [step.command for step in steps], workspace)
    for index, (step, (output, code)) in enumerate(zip(steps, results, strict=True)):
        if index + 1 == len(steps):
            code_is_right = code == int(stated)
        else:
            code_is_right = code in (0, int(stated)) or "$?" in steps[index + 1].command
        fault = compare(step.shown, output.splitlines()) if code_is_right else f"exit code {code}"
        if fault:
            raise BookError(f"{fault}\n$ {step.command}\n{output}")


def _execute(root: Path, commands: list[str], workspace: Path) -> list[tuple[str, int]]:
    """Each command's output and exit code. One shell runs them all, so `cd` and `$?` work.

    The learner's answers stay untouched: `workspace` stands in for their folder.
    """
    script = ""
    for command in commands:
        script += re.sub(r"(?<![\w/.-])(\./)?workspace\b", '"$STEPS_WORKSPACE"', command)
        script += f'\ncode=$?; echo "{END_OF_STEP}$code"; (exit $code)\n'
    text = _run_shell(root, script, {**os.environ, "STEPS_WORKSPACE": str(workspace)})
    text = SLOW_LAUNCH.sub("", text)
    for spelling in (os.path.relpath(workspace, root), str(workspace)):
        text = text.replace(spelling, "workspace")
    *parts, rest = re.split(rf"{END_OF_STEP}(\d+)\n", text)
    if len(parts) != 2 * len(commands):
        raise BookError(f"the shell stopped before the last command\n{rest}")
    return [(output, int(code)) for output, code in zip(parts[::2], parts[1::2], strict=True)]


def _run_shell(root: Path, script: str, environment: dict[str, str]) -> str:
    with subprocess.Popen(
        ["bash", "-c", script],
        cwd=root,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as shell:
        try:
            return shell.communicate(timeout=TIME_LIMIT_SECONDS)[0].decode(errors="replace")
        except subprocess.TimeoutExpired as error:
            raise BookError(f"still running after {TIME_LIMIT_SECONDS} seconds") from error
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
