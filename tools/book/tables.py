"""The tables that come from the source tree: chapters, exercises, error codes and headers."""

import re
from pathlib import Path

from . import contents
from .markdown import escape, scan, table
from .project import BookError, component_folders, lessons, link_from, read, title_of

ERROR_SOURCE = "common/src/error_codes.cpp"
STRING = r'"((?:[^"\\]|\\.)*)"'


def chapter_tables(root: Path, page: Path) -> list[str]:
    """A table for each part, from the title and the goal of each lesson."""
    lines = []
    for heading, part in contents.parts(root).items():
        rows = [[f"[{title_of(each)}]({link_from(page, each)})", _goal(each)] for each in part]
        lines += ["", *table([heading, "Afterwards you can"], rows)] if rows else []
    return lines[1:]


def _goal(lesson: Path) -> str:
    for directive in scan(read(lesson).splitlines())[1]:
        if directive.name == "goal" and directive.argument:
            return directive.argument.replace("|", r"\|")
    raise BookError(f"{lesson} needs a line '<!-- goal: What the reader can do afterwards. -->'")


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


def all_exercise_tables(root: Path, page: Path) -> list[str]:
    """A heading and a table for each chapter that has exercises."""
    lines = []
    for lesson in lessons(root):
        if rows := [_exercise_row(page, task) for task in exercise_tasks(lesson)]:
            header = ["Exercise", "Name", "You write"]
            lines += ["", f"## {title_of(lesson)}", "", *table(header, rows)]
    return lines[1:]


def _exercise_row(page: Path, task: Path) -> list[str]:
    needs = re.search(r"(?m)^Needs: (.+)\.$", read(task))
    kind = "A kernel" if task.with_name("starter.cl").exists() else "Host code"
    return [
        f"[{title_of(task)}]({link_from(page, task)})".replace("|", r"\|"),
        f"`{exercise_name(task)}`",
        f"{kind}; needs {needs[1]}" if needs else kind,
    ]


def helper_table(root: Path) -> list[str]:
    return _header_table([root / "common/include"])


def component_table(root: Path) -> list[str]:
    return _header_table(component_folders(root))


def _header_table(folders: list[Path]) -> list[str]:
    headers = [header for folder in folders for header in folder.glob("steps/*.hpp")]
    rows = []
    for header in sorted(headers, key=lambda file: file.name):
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
