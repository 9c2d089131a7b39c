"""Finds the fences and the directives of a Markdown page, and writes small pieces of Markdown."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .project import BookError

OPENING_FENCE = re.compile(r"( *)(`{3,}|~{3,}) *([^`\s]*)[^`]*")
DIRECTIVE = re.compile(r" {0,3}<!-- *(/?[a-z]+)(?:: *(.*?))? *--> *")


@dataclass(frozen=True)
class Directive:
    """A comment on a line of its own, such as `<!-- exit: 1 -->`."""

    line: int
    name: str
    argument: str


@dataclass(frozen=True)
class Fence:
    """A fenced block. `start` and `end` are the indices of its two lines of backticks."""

    start: int
    end: int
    indent: str
    language: str
    body: list[str]
    directives: list[Directive]

    def directive(self, name: str) -> str | None:
        return next((each.argument for each in self.directives if each.name == name), None)


def scan(lines: Sequence[str]) -> tuple[list[Fence], list[Directive]]:
    """The fences, each with the directives just above it, and all directives outside fences.

    Four spaces make an indented code block, which is how a page shows a directive as an example.
    """
    fences: list[Fence] = []
    directives: list[Directive] = []
    above: list[Directive] = []
    index = 0
    while index < len(lines):
        line = lines[index]
        if match := DIRECTIVE.fullmatch(line):
            above.append(Directive(index, match[1], match[2] or ""))
            directives.append(above[-1])
        elif (match := OPENING_FENCE.fullmatch(line)) and len(match[1]) < 4:
            indent, marks, language = match.groups()
            end = _closing_line(lines, index, marks)
            body = [each.removeprefix(indent) for each in lines[index + 1 : end]]
            fences.append(Fence(index, end, indent, language, body, above))
            above, index = [], end
        elif line.strip():
            above = []
        index += 1
    return fences, directives


def _closing_line(lines: Sequence[str], start: int, marks: str) -> int:
    for index in range(start + 1, len(lines)):
        text = lines[index].strip()
        if text.startswith(marks) and not text.strip(marks[0]):
            return index
    raise BookError(f"line {start + 1}: this fence is never closed")


def escape(text: str) -> str:
    """Keeps text as text in a table's cell."""
    return re.sub(r"([\\`*|<\[\]]|\b_|_\b)", r"\\\1", text)


def table(header: Sequence[str], rows: Iterable[Sequence[str]], numeric: int = 0) -> list[str]:
    """A table whose last `numeric` columns are aligned right."""
    rule = "|---" * (len(header) - numeric) + "|--:" * numeric + "|"
    first, *rest = (f"| {' | '.join(row)} |" for row in [header, *rows])
    return [first, rule, *rest]
