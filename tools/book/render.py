"""Turns a page into HTML, by GitHub's rules.

Doxygen's own Markdown breaks anchors, pictures and links to source files without a warning, so it
is handed finished HTML.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from markdown_it.token import Token

from . import khronos, listings
from .addresses import Addresses
from .highlight import highlight
from .kernels import Kernel
from .markdown import DIRECTIVE
from .playground import Playground
from .project import BookError, read

LANGUAGES = {
    ".cl": "c",
    ".clcpp": "cpp",
    ".hpp": "cpp",
    ".cu": "cpp",
    ".txt": "cmake",
    ".yml": "yaml",
    "": "sh",
}
LONGEST_UNBROKEN_CODE = 20  # Characters; a longer span may have to wrap on a phone.


class Renderer:
    """Renders the pages of one folder. `faults` collects what is wrong with them."""

    def __init__(
        self,
        addresses: Addresses,
        folder: Path,
        symbols: dict[str, str],
        kernels: list[Kernel],
        playground: Playground,
    ) -> None:
        self.playground = playground
        self.addresses = addresses
        self.folder = folder
        self.faults: list[str] = []
        own = [kernel for kernel in kernels if kernel.chapter == folder.name]
        self.kernel_links = {
            kernel.name: f"kernels.html#{kernel.anchor}"
            for kernel in own
            if sum(other.name == kernel.name for other in own) == 1
        }
        self.symbols = symbols

    def markdown(self, text: str) -> str:
        parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
        tokens = parser.parse(text)
        self._rewrite_blocks(tokens)
        page = BeautifulSoup(parser.renderer.render(tokens, parser.options, {}), "html.parser")
        _name_headings(page)
        self._link_code_spans(page)
        self._place_figures(page)
        self.playground.invite_to_stages(page)
        for table in page.select("table"):
            table.wrap(page.new_tag("div", attrs={"class": "table", "tabindex": "0"}))
        last = page.find_all(recursive=False)[-1]
        if re.fullmatch(r"<p>Next: <a [^>]*>[^<]*</a>\.?</p>", str(last)):
            last.decompose()  # The book has its own link to the next page.
        return str(page)

    def source(self, file: Path) -> str:
        """A whole file, with GitHub's anchor for each line."""
        text = read(file)
        language = (
            "make" if file.name == "Makefile" else LANGUAGES.get(file.suffix, file.suffix[1:])
        )
        lines = range(1, text.count("\n") + 1)
        numbers = "".join(f'<span id="L{number}">{number}</span>\n' for number in lines)
        code = highlight(text, language, self._reference)
        return (
            f'<div class="listing numbered"><pre class="numbers" aria-hidden="true">{numbers}</pre>'
            f'<pre tabindex="0">{code}</pre></div>'
        )

    def _rewrite_blocks(self, tokens: Sequence[Token]) -> None:
        listing = None
        for token in tokens:
            if token.type == "html_block":
                match = DIRECTIVE.fullmatch(token.content.strip())
                listing = match[2] if match and match[1] == "listing" else None
            elif token.type in ("fence", "code_block"):
                token.type, token.content = "html_block", self._listing(token, listing)
                listing = None
            self._resolve_links(token.children or [])

    def _resolve_links(self, tokens: Iterable[Token]) -> None:
        for token in tokens:
            for name in {"href", "src"} & token.attrs.keys():
                try:
                    token.attrs[name] = self.addresses.resolve(self.folder, token.attrs[name])
                except BookError as error:
                    self.faults.append(str(error))
                    token.attrs[name] = "#"

    def _listing(self, fence: Token, directive: str | None) -> str:
        language = (fence.info.split() or ["text"])[0]
        if language == "text" and fence.content.startswith("$ "):
            language = "console"  # A transcript that CI cannot run.
        caption = self._caption(directive) if directive else ""
        code = highlight(fence.content, language, self._reference)
        kind = "listing console" if language == "console" else "listing"
        run = self.playground.listing_links(directive, fence.content)
        return f'<div class="{kind}">{caption}<pre tabindex="0">{code}</pre>{run}</div>\n'

    def _caption(self, directive: str) -> str:
        """A link to the place that a listing was cut from."""
        try:
            line = listings.first_line(self.addresses.root, directive)
        except BookError as error:
            self.faults.append(str(error))
            return ""
        file = directive.split()[0]
        address = self.addresses.of(self.addresses.root / file)
        label = escape(file).replace("/", "/<wbr>")
        return f'<a class="file" href="{address}#L{line}">{label}</a>'

    def _reference(self, name: str) -> str | None:
        return self.symbols.get(name) or khronos.reference_url(name)

    def _link_code_spans(self, page: BeautifulSoup) -> None:
        for code in page.select("code"):
            if len(code.text) <= LONGEST_UNBROKEN_CODE:
                code["class"] = "short"
            match = re.fullmatch(r"(?:\w+\.)??([\w:]+|steps/\w+\.hpp)(\(.*\))?", code.text)
            if not match or code.find_parent(["a", "h1", "h2", "h3"]):
                continue
            kernel = self.kernel_links.get(code.text)
            if address := kernel or self._reference(match[1]):
                code.wrap(page.new_tag("a", href=address))

    def _place_figures(self, page: BeautifulSoup) -> None:
        for image in page.select("img"):
            if not image.get("alt"):
                self.faults.append(f"the picture {image['src']} has no alt text")
            if image.parent.name == "p" and not image.parent.text.strip():
                image.parent["class"] = "figure"


def _name_headings(page: BeautifulSoup) -> None:
    """Gives each heading the anchor that GitHub gives it."""
    seen: Counter[str] = Counter()
    for heading in page.select(":is(h1, h2, h3, h4):not([id])"):
        slug = re.sub(r"[^\w\- ]", "", heading.text.lower()).replace(" ", "-")
        heading["id"] = f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1
