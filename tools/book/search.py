"""The index that scripts/search.ts reads. Doxygen's own search knows titles, but no prose."""

import json
import re
from dataclasses import asdict, dataclass, field, replace

from bs4 import BeautifulSoup, Tag

from .doxygen import Page

HEADINGS = ["h1", "h2", "h3"]
PASSAGES = ["p", "li", "tr", "pre"]
# In these pages' tables, each row defines what its first cell names.
DICTIONARIES = ("glossary.html", "troubleshooting.html")
LISTS = ("kernels.html", "all-exercises.html")
# What readers type when they look for a page that is named otherwise.
OTHER_NAMES = {"setup.html": ["install", "installation"]}
LESSON = re.compile(r"\d\d")
CALL = re.compile(r"\b(cl[A-Z]\w+|get_(?:global|local|group|num)_\w+)\(")
# "..., also called a prefix sum." or "..., also called a runtime or an ICD (...)."
ALSO_CALLED = re.compile(r"\b[Aa]lso called ([^.:,()]+)")
# For one word, its definition comes first, then the lesson that teaches it, and then the rest.
DEFINITION_WEIGHT, EXERCISE_WEIGHT, LIST_WEIGHT = 1.05, 0.7, 0.5


@dataclass
class Entry:
    """The twin of the type in scripts/search/entries.ts, which explains the fields."""

    file: str
    anchor: str
    page: str
    heading: str
    names: list[str] = field(default_factory=list)
    weight: float = 1
    passages: list[tuple[str, str, bool]] = field(default_factory=list)


class Index:
    def __init__(self, symbols: dict[str, str]) -> None:
        self.entries = []
        self.calls_taught: set[str] = set()
        for name, address in symbols.items():
            file, _, anchor = address.partition("#")
            names = [name, name.rpartition("::")[2]] if name.count("::") == 1 else [name]
            self.entries.append(Entry(file, anchor, "Reference", name, names, LIST_WEIGHT))

    def add(self, page: Page) -> Page:
        """Returns the page with an anchor on each passage, so that a result can lead to it.

        The lessons must come in their order.
        """
        if 'class="listing numbered"' in page.html:
            return page
        soup = BeautifulSoup(page.html, "html.parser")
        title, weight = page.title, LIST_WEIGHT if page.address in LISTS else 1
        if soup.select_one("aside.start"):
            title, weight = "Exercise", EXERCISE_WEIGHT
        section = Entry(page.address, "", page.title, page.title)
        for number, tag in enumerate(soup.find_all(HEADINGS + PASSAGES)):
            if tag.find_parent(["aside", "nav", "thead", *PASSAGES]) or not _text(tag):
                continue
            if tag.name in HEADINGS:
                section = Entry(page.address, str(tag["id"]), title, _text(tag), weight=weight)
                section.names += OTHER_NAMES.get(page.address, []) if tag.name == "h1" else []
                self.entries.append(section)
            elif tag.name == "tr" and page.address in DICTIONARIES:
                self.entries.append(_definition(page, tag))
            else:
                anchor = tag.attrs.setdefault("id", f"at-{number}")
                section.passages.append((str(anchor), _text(tag), tag.name == "pre"))
                section.names += _terms_defined(tag)
                if tag.name == "pre" and LESSON.match(page.address):
                    section.names += self._new_calls(tag)
        return replace(page, html=str(soup))

    def _new_calls(self, listing: Tag) -> list[str]:
        """The first lesson whose code makes an OpenCL call is the one that teaches it."""
        calls = set(CALL.findall(listing.text)) - self.calls_taught
        self.calls_taught |= calls
        return sorted(calls)

    def script(self) -> str:
        """A script rather than JSON, which a page opened from a file may not fetch."""
        return f"window.searchIndex = {json.dumps([asdict(each) for each in self.entries])};\n"


def _definition(page: Page, row: Tag) -> Entry:
    cells = [_text(cell) for cell in row.find_all("td")]
    is_error_code = re.fullmatch(r"-?\d+", cells[0])
    *names, meaning = cells[: 3 if is_error_code else 2]
    anchor = row["id"] = "row-" + re.sub(r"\W+", "-", names[-1].lower()).strip("-")
    heading, passages = " ".join(names), [(anchor, meaning, False)]
    for others in ALSO_CALLED.findall(meaning):
        names += [re.sub(r"^an? ", "", other).strip() for other in others.split(" or ")]
    return Entry(page.address, anchor, page.title, heading, names, DEFINITION_WEIGHT, passages)


def _terms_defined(passage: Tag) -> list[str]:
    """A lesson puts a term in bold where it defines it. Other bold text starts with a capital."""
    return [bold.text for bold in passage.find_all("strong") if bold.text[:1].islower()]


def _text(tag: Tag) -> str:
    if tag.name == "tr":
        return " · ".join(_text(cell) for cell in tag.find_all("td"))
    return " ".join(tag.text.split())
