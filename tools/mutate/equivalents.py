"""The list of mutants that are as right as their source."""

from pathlib import Path

LIST = Path(__file__).with_name("equivalent.txt")


def read_equivalents(text: str) -> dict[tuple[str, str], str]:
    """The reason for each (file, changed line). A reason holds for the indented lines below it."""
    reasons = {}
    reason = ""
    for line in text.splitlines():
        if not line.startswith(" "):
            reason = "" if line.startswith("#") else line
        elif not reason or ": " not in line:
            raise ValueError(f"{LIST.name}: write a reason, then indented lines FILE: CODE\n{line}")
        else:
            file, changed = line.strip().split(": ", 1)
            reasons[file, changed] = reason
    return reasons


def short_name(path: str) -> str:
    """An exercise's name for its solution, and a kernel's path under kernels/."""
    if path.startswith("kernels/"):
        return path.removeprefix("kernels/")
    return Path(path).parent.name.split("_", 1)[1]
