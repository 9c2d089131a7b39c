"""Puts the book together: its pages, the files that they link to, the sidebar and the search."""

import os
import shutil
import tempfile
from html import escape
from pathlib import Path

from . import (
    bundle,
    contents,
    download,
    doxygen,
    exercises,
    kernels,
    links,
    playground,
    reference,
    search,
)
from .addresses import PICTURES, Addresses
from .doxygen import Page
from .playground import Playground
from .project import BookError, course_pages, read, title_of, write
from .render import Renderer


def build(root: Path, output: Path) -> list[str]:
    """Replaces `output` with the book, and returns the faults that were met on the way."""
    if output.exists() and any(output.iterdir()) and not (output / "search-index.js").exists():
        raise BookError(f"{output} holds something other than the book; move it away first")
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        stage = Path(scratch)
        offered = playground.build(root, stage / "playground")
        book = Book(root, doxygen.find_symbols(root, stage), offered)
        index = search.Index(book.symbols)
        pages = [index.add(page) for page in book.pages()]
        header = read(root / "docs/theme/header.html")
        header = header.replace("<!-- contents -->", book.sidebar())
        warnings = doxygen.write_html(root, stage, header, pages)
        warnings += reference.name_headers(stage / "tags.xml", stage / "html")
        reference.qualify_enum_values(stage / "tags.xml", stage / "html")
        for unused in links.unreachable(stage / "html"):  # Doxygen's many alphabetical indices.
            unused.unlink()
        write(stage / "html/search-index.js", index.script())
        bundle.write_scripts(stage / "html")
        if book.tracked_files:
            download.write_archive(root, book.tracked_files, stage / "html")
        for name, file in (_theme_files(root) | book.pictures()).items():
            shutil.copyfile(file, stage / "html" / name)
        for part in (stage / "playground").glob("*"):
            part.rename(stage / "html" / part.name)
        shutil.rmtree(output, ignore_errors=True)
        (stage / "html").rename(output)
    return list(dict.fromkeys(book.faults)) + warnings + offered.faults(output)


def _theme_files(root: Path) -> dict[str, Path]:
    awesome = Path(os.environ.get("DOXYGEN_AWESOME_DIR", "/usr/share/doxygen-awesome-css"))
    files = [awesome / "doxygen-awesome.css", bundle.UNCUT_STYLES]
    if not files[0].is_file():
        raise BookError(f"{awesome} lacks doxygen-awesome-css; set DOXYGEN_AWESOME_DIR")
    files += [file for file in root.glob("docs/theme/*") if file.suffix != ".html"]
    return {file.name: file for file in files}


class Book:
    def __init__(self, root: Path, symbols: dict[str, str], offered: Playground) -> None:
        self.root = root
        self.playground = offered
        self.symbols = symbols
        self.addresses = Addresses(root)
        self.kernels = kernels.find_kernels(root)
        self.sections = contents.sections(root)
        self.order = contents.order(root)
        self.tracked_files = download.tracked_files(root)
        self.faults = [
            f"{kernel.file.relative_to(root)}:{kernel.line}: {kernel.name} has no /// comment"
            for kernel in self.kernels
            if not kernel.comment
        ]

    def pages(self) -> list[Page]:
        """The pages of the contents, and every file or folder that links lead to from there."""
        for path in self.order:
            self.addresses.of(path)
        renderer = self._renderer(self.root)
        html = renderer.markdown(kernels.reference_markdown(self.root, self.kernels))
        pages = {"kernels.html": Page("kernels.html", "The kernels", _article(html))}
        if self.playground.missing:
            html = _article(renderer.markdown(self.playground.stand_in()))
            pages[playground.ADDRESS] = Page(playground.ADDRESS, playground.TITLE, html)
        while waiting := self.addresses.wanted.keys() - pages.keys() - self.pictures().keys():
            for address in sorted(waiting):
                pages[address] = self._page(address, self.addresses.wanted[address])
        return list(pages.values())

    def pictures(self) -> dict[str, Path]:
        wanted = self.addresses.wanted
        return {address: file for address, file in wanted.items() if file.suffix in PICTURES}

    def sidebar(self) -> str:
        groups = {
            heading: [self._link(page) for page in pages]
            for heading, pages in self.sections.items()
        }
        groups["Start"] += [f'<a href="{playground.ADDRESS}">{playground.TITLE}</a>']
        groups["Look it up"] += ['<a href="kernels.html">The kernels</a>']
        return "\n".join(
            f"<h2>{heading}</h2>{_list(links)}" for heading, links in groups.items() if links
        )

    def _page(self, address: str, path: Path) -> Page:
        name = path.relative_to(self.root).as_posix()
        renderer = self._renderer(path.parent)
        if path.suffix == ".md":
            text = self._markdown(path)
            title = title_of(path).replace("`", "") if text.startswith("# ") else name
            html = renderer.markdown(text) + self._code_links(path) + self._pager(path)
        else:
            body = self._folder(path) if path.is_dir() else renderer.source(path)
            title, html = name, f'<h1 class="path" id="path">{escape(name)}</h1>{body}'
        self.faults += [f"{name}: {fault}" for fault in renderer.faults]
        return Page(address, title, _article(playground.with_ways_back(address, html)))

    def _markdown(self, page: Path) -> str:
        """The page's own text, with what only the book can offer."""
        text = self.playground.with_invitation(self.root, page, read(page))
        if page.name == "task.md":
            return text + exercises.start_markdown(self.root, page)
        return download.with_instructions(text) if self.tracked_files else text

    def _renderer(self, folder: Path) -> Renderer:
        return Renderer(self.addresses, folder, self.symbols, self.kernels, self.playground)

    def _folder(self, folder: Path) -> str:
        files = [path for path in sorted(folder.iterdir()) if _is_source(path)]
        return _list([self._link(path, path.name + "/" * path.is_dir()) for path in files])

    def _code_links(self, page: Path) -> str:
        if page not in course_pages(self.root):
            return ""
        chapter = page.parent.name
        files = [
            *sorted(page.parent.glob("*.[ch]pp")),
            *sorted(self.root.glob(f"kernels/{chapter}/*.cl")),
            *self.root.glob(f"tests/chapters/{chapter}_test.cpp"),
        ]
        tuned = [
            *sorted(page.parent.glob("tuned/*.[ch]pp")),
            *sorted(self.root.glob(f"kernels/{chapter}/tuned/*.cl")),
        ]
        lists = {"This chapter's code": files, "Tuned code, which the lesson does not need": tuned}
        html = "".join(
            f"<b>{heading}</b>{_list([self._link(file, file.name) for file in group])}"
            for heading, group in lists.items()
            if group
        )
        return f'<aside class="code">{html}</aside>'

    def _pager(self, page: Path) -> str:
        if page.name == "task.md":
            return self._back_to(page.parents[2] / "README.md")
        if page not in self.order:
            return ""
        place = self.order.index(page)
        links = [
            f'<a rel="{relation}" href="{self.addresses.of(self.order[to])}">'
            f"<small>{label}</small>{escape(title_of(self.order[to]))}</a>"
            for relation, label, to in (
                ("prev", "Previous", place - 1),
                ("next", "Next", place + 1),
            )
            if 0 <= to < len(self.order)
        ]
        return f'<nav class="pager" aria-label="Previous and next">{"".join(links)}</nav>'

    def _back_to(self, lesson: Path) -> str:
        return (
            '<nav class="pager" aria-label="The lesson">'
            f'<a rel="up" href="{self.addresses.of(lesson)}#exercises">'
            f"<small>Back to the lesson</small>{escape(title_of(lesson))}</a></nav>"
        )

    def _link(self, path: Path, text: str = "") -> str:
        return f'<a href="{self.addresses.of(path)}">{escape(text or title_of(path))}</a>'


def _is_source(path: Path) -> bool:
    if path.name.startswith((".", "__pycache__")):
        return False
    return path.is_dir() or path.suffix in PICTURES or b"\0" not in path.read_bytes()


def _list(items: list[str]) -> str:
    return "<ul>" + "".join(f"<li>{item}</li>" for item in items) + "</ul>"


def _article(html: str) -> str:
    return f"<article>{html}</article>\n"
