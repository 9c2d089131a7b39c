"""Gives each file of the checkout that a page links to its address in the book."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from .project import BookError

PICTURES = (".svg", ".png", ".jpg")
NOT_SOURCE = ("build", "workspace", ".git", ".runtimes")


class Addresses:
    """The book is one flat folder. `wanted` grows as links are met, and holds what it must get."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.wanted: dict[str, Path] = {}

    def of(self, path: Path) -> str:
        if (path / "README.md").is_file() and path.parent.name != "chapters":
            path /= "README.md"
        address = self._name(path)
        if self.wanted.setdefault(address, path) != path:
            raise BookError(f"{path} and {self.wanted[address]} would both become {address}")
        return address

    def resolve(self, folder: Path, link: str) -> str:
        """What a link that works on GitHub, from a page in `folder`, becomes."""
        parts = urlsplit(link)
        if parts.scheme or not parts.path:
            return link
        target = (folder / unquote(parts.path)).resolve()
        inside = target.is_relative_to(self.root)
        if not inside or any(target.is_relative_to(self.root / name) for name in NOT_SOURCE):
            raise BookError(f"the link {link} leads out of the source tree")
        if not target.exists():
            raise BookError(f"the link {link} leads to no file")
        return self.of(target) + (f"#{parts.fragment}" if parts.fragment else "")

    def _name(self, path: Path) -> str:
        relative = path.relative_to(self.root)
        match relative.parts:
            case ("docs", "README.md"):
                return "index.html"
            case ("docs", "playground.md"):  # playground.html is the playground itself.
                return "playground-guide.html"
            case ("docs", name) if name.endswith(".md"):
                return f"{_hyphenated(path.stem)}.html"
            case ("chapters", chapter, "README.md"):
                return f"{_hyphenated(chapter)}.html"
            case ("chapters", chapter, name) if name.endswith(".md"):
                return f"{_hyphenated(chapter)}-{_hyphenated(path.stem)}.html"
            case _ if path.suffix in PICTURES:
                return f"{_hyphenated(str(relative.with_suffix('')))}{path.suffix}"
            case _:
                return f"source-{_hyphenated(str(relative))}.html"


def _hyphenated(text: str) -> str:
    """Doxygen keeps a page's name as its file's name only if it is this plain."""
    return re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-")
