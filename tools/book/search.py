"""The index that docs/theme/search.js reads. Doxygen's own search knows titles, but no prose."""

import json
import re

from bs4 import BeautifulSoup

from .doxygen import Page


def index_script(pages: list[Page], symbols: dict[str, str]) -> str:
    """A script rather than JSON, which a page opened from a file may not fetch."""
    entries = [entry for page in pages for entry in _sections(page)]
    for name, address in symbols.items():
        entries.append({"address": address, "page": "Reference", "heading": name, "text": ""})
    return f"const searchIndex = {json.dumps(entries)};\n"


def _sections(page: Page) -> list[dict[str, str]]:
    entries = []
    for part in re.split(r"(?=<h[123] )", page.html.split('<nav class="pager"')[0]):
        section = BeautifulSoup(part, "html.parser")
        if heading := section.select_one("h1, h2, h3"):
            address = page.address + ("" if heading.name == "h1" else f"#{heading['id']}")
            title = heading.extract().text
            for caption in section.select(".file, aside"):
                caption.decompose()
            if page.address == "glossary.html":
                entries += _terms(section, address, page.title)
                continue
            text = " ".join(section.text.split())
            entries.append({"address": address, "page": page.title, "heading": title, "text": text})
    return entries


def _terms(section: BeautifulSoup, address: str, title: str) -> list[dict[str, str]]:
    """An entry for each term, so that a search for it shows its definition."""
    rows = [row.select("td") for row in section.select("tbody tr")]
    return [
        {"address": address, "page": title, "heading": term.text, "text": meaning.text}
        for term, meaning, *_ in rows
    ]
