"""The book's order: what the sidebar lists, and what "previous" and "next" lead to."""

from pathlib import Path

from .project import lessons

FIRST_CHAPTER_OF_PART_TWO = "07"
START = ["README", "setup", "work-items"]
FURTHER = ["next", "your-own-program"]
USING = ["exercises", "command-line", "pictures", "benchmark"]
LOOK_UP = ["cheat-sheet", "opencl-c", "cuda", "glossary", "troubleshooting", "helpers"]


def sections(root: Path) -> dict[str, list[Path]]:
    """The pages under each heading. A page of docs/ that no list names goes under the last."""
    docs = {page.stem: page for page in sorted(root.glob("docs/*.md"))}

    def take(names: list[str]) -> list[Path]:
        return [docs.pop(name) for name in names if name in docs]

    chapters = lessons(root)
    part_one = [each for each in chapters if each.parent.name < FIRST_CHAPTER_OF_PART_TWO]
    return {
        "Start": take(START),
        "Part I: first kernels": part_one,
        "Part II: right, then fast": chapters[len(part_one) :],
        "Go further": take(FURTHER),
        "Using the course": take(USING),
        "Look it up": take(LOOK_UP),
        "Working on the course": list(docs.values()),
    }
