"""The tables that come from the source tree: exercises, error codes and helpers."""

import re
from pathlib import Path

from .markdown import escape, table
from .project import BookError, link_from, read, title_of

ERROR_SOURCE = "common/src/error_codes.cpp"
STRING = r'"((?:[^"\\]|\\.)*)"'


def exercise_tasks(lesson: Path) -> list[Path]:
    tasks = lesson.parent.glob("exercises/[0-9]*_*/task.md")
    return sorted(tasks, key=lambda task: int(task.parent.name.split("_")[0]))


def exercise_name(task: Path) -> str:
    return task.parent.name.split("_", 1)[1]


def exercise_table(lesson: Path) -> list[str]:
    rows = [
        [
            f"[{title_of(task)}]({link_from(lesson, task)})".replace("|", r"\|"),
            f"`build/bin/exercises check {exercise_name(task)}`",
        ]
        for task in exercise_tasks(lesson)
    ]
    return table(["Exercise", "Start it, and check your answer"], rows) if rows else []


def helper_table(root: Path) -> list[str]:
    rows = []
    for header in sorted(root.glob("common/**/steps/*.hpp"), key=lambda file: file.name):
        comment = re.match(r"/// @file\n((?:/// .*\n)+)", read(header))
        if not comment:
            raise BookError(f"{header} must start with '/// @file' and a line on what it is for")
        rows.append([f"`steps/{header.name}`", " ".join(comment[1].replace("///", "").split())])
    return table(["Header", "What it is for"], rows)


def error_table(root: Path) -> list[str]:
    source = read(root / ERROR_SOURCE)
    entries = re.findall(rf'\{{(-?\d+),\s*"(CL_\w+)",\s*((?:{STRING}\s*)+)\}}', source)
    if not entries or len(entries) != len(re.findall(r"\{-?\d+,", source)):
        raise BookError(f'each entry of {ERROR_SOURCE} must read {{code, "NAME", "hint"}}')
    rows = []
    for code, name, literals, _ in entries:
        hint = re.sub(r"\\(.)", r"\1", "".join(re.findall(STRING, literals)))
        rows.append([code, f"`{name}`", escape(hint)])
    return table(["Code", "Name", "Likely cause, and cure"], rows)
