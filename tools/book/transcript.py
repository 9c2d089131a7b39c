"""Reads a `console` fence, and compares the output that it shows with the real one."""

import re
from dataclasses import dataclass, field

from .project import BookError

NUMBER = r"\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?"
LOOSE_PARTS = re.compile(r"( ?\.\.\. ?|\d[\d,]*\.\d+(?:e[-+]?\d+)?)")


@dataclass
class Step:
    """One command, and the output that the page shows for it."""

    command: str
    shown: list[str] = field(default_factory=list)


def parse(body: list[str]) -> list[Step]:
    steps: list[Step] = []
    for line in body:
        if steps and _is_unfinished(steps[-1].command):
            steps[-1].command += "\n" + line
        elif line.startswith("$ "):
            steps.append(Step(line[2:]))
        elif steps:
            steps[-1].shown.append(line)
        else:
            break
    if not steps:
        raise BookError("a console fence starts with '$ '; put plain output in a text fence")
    return steps


def _is_unfinished(command: str) -> bool:
    here_document = re.search(r"(?<!<)<<-? ?['\"]?([A-Z]+)", command)
    if here_document:
        return command.splitlines()[-1] != here_document[1]
    return command.endswith("\\")


def first_mismatch(shown: list[str], output: list[str]) -> str | None:
    """None if `output` is what the page shows; otherwise what is wrong with it."""
    shown, output = _tidied(shown), _tidied(output)
    reachable = {0}  # How many lines of output the shown lines so far can account for.
    for line in shown:
        if line == "...":
            reachable = set(range(min(reachable), len(output) + 1))
            continue
        pattern = _pattern(line)
        reachable = {n + 1 for n in reachable if n < len(output) and pattern.fullmatch(output[n])}
        if not reachable:
            return f"the output lacks this line, or has it elsewhere: {line or '(blank)'}"
    if len(output) not in reachable:
        return f"the page lacks this line: {output[max(reachable)] or '(blank)'}"
    return None


def last_word_mismatch(shown: list[str], output: list[str]) -> str | None:
    """For output that varies: compares only the first word of the last line."""
    expected, got = (_first_word_of_last_line(lines) for lines in (shown, output))
    return None if _pattern(expected).fullmatch(got) else f"the last line should start {expected}"


def _first_word_of_last_line(lines: list[str]) -> str:
    return (_tidied(lines) or [""])[-1].split(" ")[0]


def _tidied(lines: list[str]) -> list[str]:
    return "\n".join(" ".join(line.split()) for line in lines).strip("\n").splitlines()


def _pattern(line: str) -> re.Pattern[str]:
    if line.startswith("Device: "):
        return re.compile("Device: .+")
    parts = LOOSE_PARTS.split(line)
    parts[::2] = [re.escape(part) for part in parts[::2]]
    parts[1::2] = [".*" if "..." in part else NUMBER for part in parts[1::2]]
    return re.compile("".join(parts))
