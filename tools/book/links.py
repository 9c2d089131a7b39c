"""Checks every internal link, anchor, picture, script and style sheet of the built book."""

from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from . import playground
from .project import read


class PageLinks(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.anchors = {""}
        self.links: set[tuple[str, str]] = set()
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and (name == "id" or (tag, name) == ("a", "name")):
                self.anchors.add(value)
            elif value and name in ("href", "src"):
                self.links.add((tag, value))


def unreachable(book: Path) -> list[Path]:
    """The pages that no chain of links leads to from the front page."""
    unseen = {file.name: file for file in book.glob("*.html")}
    waiting = ["index.html"]
    while waiting:
        if file := unseen.pop(waiting.pop(), None):
            waiting += [urlsplit(link).path for _, link in PageLinks(read(file)).links]
    return list(unseen.values())


def faults(book: Path) -> list[str]:
    pages = {file.name: PageLinks(read(file)) for file in sorted(book.glob("*.html"))}
    found = []
    for name, page in pages.items():
        for tag, link in sorted(page.links):
            parts = urlsplit(link)
            target = unquote(parts.path) or name
            if parts.scheme or parts.netloc:
                if tag != "a":
                    found.append(f"{name}: {link} would be fetched from the network")
            elif not (book / target).is_file():
                found.append(f"{name}: {link} leads to no file")
            elif target == playground.ADDRESS and name != target and parts.fragment:
                if not playground.opens(book, parts.fragment):
                    found.append(f"{name}: {link} leads to nothing in the playground")
            elif target in pages and unquote(parts.fragment) not in pages[target].anchors:
                found.append(f"{name}: {link} leads to no anchor")
    return found
