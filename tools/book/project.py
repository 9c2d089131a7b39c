"""Where the checkout keeps its pages, and how the tools read and write files."""

import os
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class BookError(Exception):
    """A page or a data file is wrong. The message says where, and how."""


def read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8")
    except OSError as error:
        raise BookError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise BookError(f"{path} is not UTF-8 text") from error


def write(path: Path, text: str) -> None:
    """Writes the file whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_text(text, encoding="utf-8", newline="\n")
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise BookError(f"cannot write {path}: {error.strerror}") from error


def lessons(root: Path) -> list[Path]:
    return sorted(root.glob("chapters/*/README.md"))


def chapter_pages(lesson: Path) -> list[Path]:
    """A lesson, and then the pages beside it, which go further."""
    return [lesson, *sorted(set(lesson.parent.glob("*.md")) - {lesson})]


def course_pages(root: Path) -> list[Path]:
    return [page for lesson in lessons(root) for page in chapter_pages(lesson)]


def tool_pages(root: Path) -> list[Path]:
    """The design of each tool, which stands in that tool's folder."""
    return sorted(root.glob("tools/*/README.md"))


def component_folders(root: Path) -> list[Path]:
    """The include folder of each optional component."""
    return sorted([*root.glob("common/*/include"), *root.glob("chapters/*/include")])


def include_folders(root: Path) -> list[Path]:
    return [root / "common/include", *component_folders(root)]


def markdown_files(root: Path) -> list[Path]:
    """Every page that may hold generated parts or commands."""
    docs = sorted(root.glob("docs/*.md"))
    return [*root.glob("README.md"), *course_pages(root), *docs, *tool_pages(root)]


def title_of(page: Path) -> str:
    match = re.match(r"# +(.+)", read(page))
    if not match:
        raise BookError(f"{page} must start with a line '# Title'")
    return match[1].strip()


def link_from(page: Path, target: Path) -> str:
    """The relative link that leads from `page` to `target`."""
    return Path(os.path.relpath(target, page.parent)).as_posix()
