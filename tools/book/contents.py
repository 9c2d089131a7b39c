"""The book's order: what the sidebar lists, and what "previous" and "next" lead to."""

from itertools import pairwise
from pathlib import Path

from .project import chapter_pages, lessons, tool_pages

# Where each part starts. Folders sort by name, so 08b_x comes after 08_x and before 09_x.
PARTS = {
    "Part I: first kernels": "",
    "Part II: right, then fast": "07",
    "Part III: after OpenCL 1.2": "15",
    "Part IV: projects": "18",
    "Part V: your own work": "21",
}
START = ["README", "setup", "work-items"]
FURTHER = ["next", "your-own-program"]
USING = [
    "exercises",
    "all-exercises",
    "playground",
    "inspect",
    "inspect-files",
    "estimates",
    "command-line",
    "pictures",
    "benchmark",
]
LOOK_UP = ["cheat-sheet", "opencl-c", "cuda", "glossary", "troubleshooting", "helpers"]
CONTRIBUTING = ["contributing", "add-a-chapter", "write-a-lesson", "add-an-exercise"]


def parts(root: Path) -> dict[str, list[Path]]:
    """The lessons of each part."""
    found: dict[str, list[Path]] = {heading: [] for heading in PARTS}
    for lesson in lessons(root):
        begun = [heading for heading, first in PARTS.items() if first <= lesson.parent.name]
        found[begun[-1]].append(lesson)
    return found


def page_after(root: Path, page: Path) -> Path | None:
    return dict(pairwise(order(root))).get(page)


def order(root: Path) -> list[Path]:
    return [page for pages in sections(root).values() for page in pages]


def sections(root: Path) -> dict[str, list[Path]]:
    """The pages under each heading. A page of docs/ that no list names goes under the last."""
    docs = {page.stem: page for page in sorted(root.glob("docs/*.md"))}

    def take(names: list[str]) -> list[Path]:
        return [docs.pop(name) for name in names if name in docs]

    return {
        "Start": take(START),
        **{
            heading: [page for lesson in part for page in chapter_pages(lesson)]
            for heading, part in parts(root).items()
        },
        "Go further": take(FURTHER),
        "Using the course": take(USING),
        "Look it up": take(LOOK_UP),
        "Working on the course": [*take(CONTRIBUTING), *docs.values(), *tool_pages(root)],
    }
