"""The book's ways into the playground, and the book where there is no playground."""

import json
import os
import shutil
from unittest import mock

from book import assemble, links
from book.project import ROOT, BookError
from in_browser import BOOK, InBrowser
from scratch import ScratchCheckout

EDIT = "$ sed -i s/a/b/ build/broken/01_a/add.cl\n"
LESSON = f"""# 1. A

<!-- listing: kernels/01_a/add.cl -->
```c
```

```console
{EDIT}```

[Task](exercises/1_b/task.md)

## Exercises
"""


class WithAStandInBuilder(ScratchCheckout):
    def setUp(self) -> None:
        super().setUp()
        self.book = self.root / "build/book"
        shutil.copytree(ROOT / "docs/theme", self.root / "docs/theme")
        shutil.copy(ROOT / "docs/Doxyfile", self.root / "docs")
        self.write("docs/README.md", "# Front\n\nText.\n")
        for page in ("setup", "exercises", "all-exercises", "playground"):
            self.write(f"docs/{page}.md", "# Get the code\n")
        self.write("kernels/01_a/add.cl", "/// Adds.\n__kernel void add(__global int* a) {}\n")
        self.write("common/include/steps/a.hpp", "/// @file\n\n/// Ours.\nnamespace steps {}\n")
        self.write("chapters/01_a/README.md", LESSON)
        self.write("chapters/01_a/exercises/1_b/task.md", "# B\n\nDo it.\n")
        self.write("chapters/01_a/exercises/1_b/starter.cl", "// Wrong.\n")

    def faults(self, builder: str, reason: str = "") -> list[str]:
        self.write("node_modules/.bin/tsx", f"#!/bin/sh\n{builder}\n").chmod(0o755)
        with mock.patch.dict(os.environ, STEPS_NO_PLAYGROUND=reason):
            return assemble.build(self.root, self.book) + links.faults(self.book)

    def offering(self, contents: list[str], pages: list[str]) -> str:
        offer = {
            "pages": pages,
            "exercises": ["b"],
            "listings": {"kernels/01_a/add.cl": {"add": "01-add"}},
            "breakages": {EDIT: "01-add/break/1"},
        }
        self.write("made/playground/links.json", json.dumps(offer))
        self.write("made/playground.html", "<h1>The real one</h1>")
        for name in contents:
            self.write(f"made/playground/content/{name}.js", "")
        return f'cp -R "{self.root}/made" "$2"'

    def page(self, pattern: str) -> str:
        return next(self.book.glob(pattern)).read_text()

    def test_listings_edits_tasks_and_the_front_page_lead_into_it(self) -> None:
        self.assertEqual(self.faults(self.offering(["01-add", "b"], ["01-a.html"])), [])
        self.assertIn('#01-add?from=01-a/run-1" id="run-1">Run and edit<', self.page("01-a.html"))
        self.assertIn('"playground.html#01-add/break/1?from=01-a/run-2"', self.page("01-a.html"))
        self.assertIn('"playground.html#b?', self.page("*task*.html"))
        self.assertIn("Open the playground", self.page("index.html"))
        self.assertIn("Open the playground", self.page("playground-guide.html"))
        self.assertIn("The real one", self.page("playground.html"))

    def test_a_dead_link_in_either_direction_is_a_fault(self) -> None:
        lost_page, lost_exercise = self.faults(self.offering(["01-add"], ["gone.html"]))
        self.assertIn("gone.html leads to no file", lost_page)
        self.assertRegex(lost_exercise, r"playground.html#b\?\S+ leads to nothing")

    def test_without_it_no_link_is_dead_and_its_page_says_why(self) -> None:
        for builder, reason in (("exit 1", "No Node."), ("echo No device. >&2; exit 77", "")):
            with self.subTest(builder):
                self.assertEqual(self.faults(builder, reason), [])
                self.assertIn(reason or "No device.", self.page("playground.html"))
                self.assertNotIn("playground.html#", self.page("01-a.html"))
                self.assertNotIn("Open the playground", self.page("index.html"))

    def test_a_fault_of_its_builder_stops_the_book(self) -> None:
        with self.assertRaisesRegex(BookError, "stale edit"):
            self.faults("echo stale edit >&2; exit 1")


class InTheBuiltBook(InBrowser):
    def setUp(self) -> None:
        if not (BOOK / "playground").exists():
            self.skipTest("this book was built without the playground")
        super().setUp()

    def test_only_the_playground_loads_its_files(self) -> None:
        for page in sorted(set(BOOK.glob("*.html")) - {BOOK / "playground.html"}):
            loaded = [link for tag, link in links.PageLinks(page.read_text()).links if tag != "a"]
            self.assertFalse([link for link in loaded if link.startswith("playground")], page)

    def test_a_lessons_links_open_its_kernel_whole_and_broken(self) -> None:
        for number, code in ((0, "a[i] + b[i]"), (1, "a[i] + b[0]")):
            self.browser.open("02-vector-add.html")
            self.follow(self.browser.find_all(".listing .run a")[number])
            self.assertIn(code, self.wait_for(".cm-content")[0].text)
            self.wait_for("#status[data-state=done]")
