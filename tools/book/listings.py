"""Cuts a lesson's listings out of the real source."""

import re
import textwrap
from pathlib import Path

from .project import BookError, read

MARK = re.compile(r"\s*(?://|#) \[(begin|end) ([\w-]+)\]\s*")


def excerpt(root: Path, argument: str) -> list[str]:
    """The lines that `<!-- listing: FILE [NAME] -->` asks for."""
    words = argument.split()
    if len(words) not in (1, 2):
        raise BookError("a listing names a file, and at most one excerpt")
    lines = read(root / words[0]).splitlines()
    if len(words) == 2:
        begin, end = (_find_mark(lines, kind, words[1], words[0]) for kind in ("begin", "end"))
        if end < begin:
            raise BookError(f"in {words[0]}, [end {words[1]}] comes before its beginning")
        lines = lines[begin:end]
    text = "\n".join(line for line in lines if not MARK.fullmatch(line))
    return textwrap.dedent(text).strip("\n").splitlines()


def first_line(root: Path, argument: str) -> int:
    """The number, in its file, of a listing's first line."""
    file, *name = argument.split()
    return _find_mark(read(root / file).splitlines(), "begin", name[0], file) + 2 if name else 1


def _find_mark(lines: list[str], kind: str, name: str, file: str) -> int:
    found = [
        index
        for index, line in enumerate(lines)
        if (match := MARK.fullmatch(line)) and match.groups() == (kind, name)
    ]
    if len(found) != 1:
        raise BookError(f"{file} must hold one line '// [{kind} {name}]', and has {len(found)}")
    return found[0]
