"""Runs Doxygen, which documents the installed headers and frames every page of the book."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from .project import BookError, include_folders, write


@dataclass(frozen=True)
class Page:
    address: str
    title: str
    html: str


def find_symbols(root: Path, stage: Path) -> dict[str, str]:
    """The address of each documented name, such as `steps::poison` or `steps/poison.hpp`."""
    _run(root, stage, ["GENERATE_HTML = NO", f'GENERATE_TAGFILE = "{stage}/tags.xml"'])
    symbols: dict[str, str] = {}
    for compound in ElementTree.parse(stage / "tags.xml").getroot():
        scope, address = compound.findtext("name", ""), compound.findtext("filename", "")
        if compound.get("kind") == "file":
            symbols[f"steps/{scope}"] = address
        if compound.get("kind") not in ("namespace", "class", "struct"):
            continue
        if compound.get("kind") != "namespace":
            symbols[scope] = address
        for member in compound.findall("member"):
            name = f"{scope}::{member.findtext('name')}"
            symbols.setdefault(name, f"{member.findtext('anchorfile')}#{member.findtext('anchor')}")
            for value in member.findall("enumvalue"):  # Only an `enum class` has these.
                symbols[f"{name}::{value.text}"] = f"{value.get('file')}#{value.get('anchor')}"
    return symbols


def write_html(root: Path, stage: Path, header: str, pages: list[Page]) -> list[str]:
    """Writes the book into the folder `html` of `stage`, and returns Doxygen's warnings."""
    comments = []
    for page in pages:
        name = page.address.removesuffix(".html")
        write(stage / page.address, page.html)
        title = re.sub(r"[\\@&<>#%]", r"\\\g<0>", page.title).replace("*/", "* /")
        command = "mainpage" if name == "index" else f"page {name}"
        comments.append(f"/** \\{command} {title}\n\\htmlinclude[block] {page.address}\n*/\n")
    write(stage / "pages.dox", "".join(comments))
    write(stage / "header.template", header)
    settings = [
        f'INPUT += "{stage}/pages.dox"',
        f'EXAMPLE_PATH = "{stage}"',
        f'HTML_HEADER = "{stage}/header.template"',
    ]
    return _run(root, stage, settings)


def _run(root: Path, stage: Path, settings: list[str]) -> list[str]:
    folders = " ".join(f'"{folder}"' for folder in include_folders(root))
    lines = [
        "@INCLUDE = docs/Doxyfile",
        f"INPUT = {folders}",
        f"STRIP_FROM_INC_PATH = {folders}",
        f'OUTPUT_DIRECTORY = "{stage}"',
        *settings,
        "",
    ]
    try:
        result = subprocess.run(
            ["doxygen", "-"],
            input="\n".join(lines),
            cwd=root,
            capture_output=True,
            text=True,
        )
    except FileNotFoundError as error:
        raise BookError("Doxygen is missing. Install the package doxygen.") from error
    if result.returncode != 0:
        raise BookError(f"Doxygen failed:\n{result.stderr}")
    return result.stderr.splitlines()
