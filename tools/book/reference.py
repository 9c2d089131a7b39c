"""Mends Doxygen's pages, so that a name that is copied from them compiles."""

from pathlib import Path
from xml.etree import ElementTree

from bs4 import BeautifulSoup

from .project import read, write


def name_headers(tag_file: Path, book: Path) -> list[str]:
    """Says which header to include for each name in a namespace, as Doxygen does for classes.

    Returns the faults: Doxygen knows the names of a header only if that is documented.
    """
    faults = []
    headers = {
        member.findtext("anchor"): (header.findtext("name"), header.findtext("filename"))
        for header in ElementTree.parse(tag_file).iterfind("compound[@kind='file']")
        for member in header.iterfind("member")
    }
    for file in book.glob("namespace*.html"):
        page = BeautifulSoup(read(file), "html.parser")
        for title in page.select("h2.memtitle"):
            anchor = title.find_previous("a", id=True)["id"]
            if anchor not in headers:
                faults.append(f"the header of {title.contents[-1]} must start with '/// @file'")
                continue
            name, address = headers[anchor]
            line = f'<code>#include &lt;<a href="{address}">steps/{name}</a>&gt;</code>'
            title.find_next(class_="memdoc").insert(
                0, BeautifulSoup(f'<p class="include">{line}</p>', "html.parser")
            )
        write(file, str(page))
    return faults


def qualify_enum_values(tag_file: Path, book: Path) -> None:
    """A header's page writes `steps::float32` for `steps::KeyType::float32`."""
    for header in ElementTree.parse(tag_file).iterfind("compound[@kind='file']"):
        file = book / header.findtext("filename", "")
        for enum in header.iterfind("member[enumvalue]"):
            text = read(file)
            for value in enum.iterfind("enumvalue"):
                link = f'#{value.get("anchor")}">steps::'
                text = text.replace(link, f"{link}{enum.findtext('name')}::")
            write(file, text)
