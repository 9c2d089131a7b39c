"""Builds the playground, and gives the book's pages their links into it."""

import json
import os
import re
import subprocess
from dataclasses import dataclass, field
from html import escape
from itertools import count
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from .project import BookError, read
from .tables import exercise_name

ADDRESS = "playground.html"
TITLE = "The playground"
CANNOT_HERE = 77  # The builder's exit code on a machine with no device or no layers.


@dataclass
class Playground:
    """What the playground can open. Without one, the book has a page that says how to get it."""

    missing: str = ""  # Why there is none, in whole sentences.
    pages: list[str] = field(default_factory=list)  # The book's pages that it links to.
    exercises: list[str] = field(default_factory=list)
    listings: dict[str, dict[str, str]] = field(default_factory=dict)  # Directive, then kernel.
    breakages: dict[str, str] = field(default_factory=dict)  # By the text of a console fence.

    def listing_links(self, directive: str | None, fence: str) -> str:
        """What goes below a fence: nothing, unless it shows a kernel or breaks one."""
        examples = self.listings.get(directive or "", {})
        links = [
            _link(name, f"Run and edit {kernel}" if len(examples) > 1 else "Run and edit")
            for kernel, name in examples.items()
        ]
        if fence in self.breakages:
            links.append(_link(self.breakages[fence], "Run this edit in the playground"))
        return f'<div class="run">{"".join(links)}</div>' if links else ""

    def with_invitation(self, root: Path, page: Path, markdown: str) -> str:
        """Adds a way in: below a task, or below the first paragraph of an inviting page."""
        if page.name == "task.md" and exercise_name(page) in self.exercises:
            link = _link(exercise_name(page), "Solve it in the playground")
            return markdown + _invitation(link, "Write and check it")
        if self.missing or page not in (root / "docs/README.md", root / "docs/playground.md"):
            return markdown
        parts = markdown.split("\n\n", 2)
        link = _link("", "Open the playground")
        parts.insert(2, _invitation(link, "Write, run and watch kernels"))
        return "\n\n".join(parts)

    def invite_to_stages(self, page: BeautifulSoup) -> None:
        """Below the paragraph that sets a project's stage, adds a way into its exercise."""
        stages: dict[str, Tag] = {}
        for link in page.select("p > a[href]"):
            heading = link.find_previous("h2")
            task = re.search(r"-exercises-\d+-([\w-]+)-task-md\.html$", str(link["href"]))
            if task and heading and heading.text.startswith("Stage"):
                stages.setdefault(task[1].replace("-", "_"), link.parent)
        for name in reversed([name for name in stages if name in self.exercises]):
            last = stages[name]
            while (following := last.find_next_sibling()) and following.name in ("div", "ol", "ul"):
                last = following
            html = _invitation(_link(name, f"Solve {name} in the playground"), "Write and check it")
            last.insert_after(BeautifulSoup(html, "html.parser"))

    def stand_in(self) -> str:
        """The Markdown of the page that takes its place."""
        return f"""# {TITLE}

This copy of the book was built without the playground, where you can write and run kernels in the
browser. The builder said:

```text
{self.missing}
```

To get it, run `scripts/book` again on Linux, with Node.js 20 or newer and npm installed. The script
installs the rest. The lessons and `build/bin/exercises` need none of this.
"""

    def faults(self, book: Path) -> list[str]:
        lost = [page for page in self.pages if not (book / page).is_file()]
        return [f"{ADDRESS}: {page} leads to no file" for page in lost]


def build(root: Path, folder: Path) -> Playground:
    """Writes the playground into `folder`, or says why this machine cannot."""
    playground = _run_builder(root, folder)
    if playground.missing:
        print(f"Going on without the playground. {playground.missing}", flush=True)
    return playground


def with_ways_back(address: str, html: str) -> str:
    """Gives each link into the playground an anchor, and tells the playground of that anchor."""
    numbers = count(1)

    def marked(link: re.Match[str]) -> str:
        anchor = f"run-{next(numbers)}"
        return f'<a id="{anchor}" href="{link[1]}?from={address.removesuffix(".html")}/{anchor}"'

    return re.sub(rf'<a href="({re.escape(ADDRESS)}#[^"]+)"', marked, html)


def opens(book: Path, fragment: str) -> bool:
    """Whether the built playground has what follows the `#` of its address."""
    return (book / f"playground/content/{re.split('[/?]', fragment)[0]}.js").is_file()


def _run_builder(root: Path, folder: Path) -> Playground:
    if reason := os.environ.get("STEPS_NO_PLAYGROUND"):  # Set by scripts/book.
        return Playground(missing=reason)
    builder = [root / "node_modules/.bin/tsx", root / "tools/playground/builder/main.ts", folder]
    if not builder[0].exists():
        return Playground(missing="Its packages are not installed.")
    ended = subprocess.run(builder, capture_output=True, text=True, check=False)
    if ended.returncode == CANNOT_HERE:
        return Playground(missing=ended.stderr.strip())
    if ended.returncode != 0:
        raise BookError(f"the playground's builder failed:\n{ended.stderr.strip()}")
    links = folder / "playground/links.json"
    playground = Playground(**json.loads(read(links)))
    links.unlink()
    return playground


def _link(name: str, text: str) -> str:
    address = f"{ADDRESS}#{name}" if name else ADDRESS
    return f'<a href="{escape(address)}">{escape(text)}</a>'


def _invitation(link: str, deed: str) -> str:
    text = f"{deed} in your browser, with nothing to install."
    return f'\n<aside class="invitation">{link}<span>{text}</span></aside>\n'
