"""Building a small book with the real theme and Doxygen, and finding what is wrong with it."""

import re
import shutil

from book import assemble, links
from book.highlight import highlight
from book.project import ROOT, BookError
from scratch import ScratchCheckout


class Assemble(ScratchCheckout):
    def setUp(self) -> None:
        super().setUp()
        self.book = self.root / "build/book"
        shutil.copytree(ROOT / "docs/theme", self.root / "docs/theme")
        shutil.copy(ROOT / "docs/Doxyfile", self.root / "docs")
        self.write("docs/README.md", "# Front\n\n## What's `new`?\n")
        self.write("docs/figures/a.svg", "<svg/>")
        self.write("kernels/01_a/add.cl", "/// Adds.\n__kernel void add(__global int* a) {}\n")
        self.write(
            "common/include/steps/a.hpp",
            "/// @file\n\n/// Ours.\nnamespace steps {\n/// Helps.\nvoid help();\n}\n",
        )

    def faults(self, lesson: str) -> list[str]:
        self.write("chapters/01_a/README.md", f"# 1. A & @b\n\n{lesson}\n")
        return assemble.build(self.root, self.book) + links.faults(self.book)

    def test_links_that_work_on_github_work_in_the_book(self) -> None:
        lesson = (
            "[a](../../docs/README.md#whats-new) [b](../../kernels/01_a/add.cl#L2) "
            "[c](../../kernels) `steps::help` `add` `clFinish(queue)` `<b>`\n\n"
            "![A figure](../../docs/figures/a.svg)"
        )
        self.assertEqual(self.faults(lesson), [])
        html = (self.book / "01-a.html").read_text()
        for expected in (
            "1. A &amp; @b</h1>",
            'href="index.html#whats-new"',
            'href="namespacesteps.html#',
            'href="kernels.html#01_a-add-add"',
            "/clFinish.html",
            "&lt;b&gt;</code>",
        ):
            self.assertIn(expected, html)

    def test_an_exercise_shows_its_command_and_starter_and_leads_back_to_its_lesson(self) -> None:
        for page in ("setup", "exercises", "all-exercises"):
            self.write(f"docs/{page}.md", "# Get the code\n")
        self.write("chapters/01_a/exercises/1_b/starter.cl", "// Wrong <on> purpose.\n")
        self.write("chapters/01_a/exercises/1_b/task.md", "# B\n\nDo it.\n")
        self.assertEqual(self.faults("## Exercises\n\n[B](exercises/1_b/task.md)"), [])
        (task,) = self.book.glob("*task-md.html")
        for expected in (
            "build/bin/exercises check b",
            "workspace/b.cl",
            "Wrong &lt;on&gt; purpose",
            'href="01-a.html#exercises"',
        ):
            self.assertIn(expected, task.read_text())
        self.assertNotIn("purpose", (self.book / "search-index.js").read_text())

    def test_tuned_code_is_listed_apart_from_the_lessons_code(self) -> None:
        self.write("chapters/01_a/tuned/plan.cpp", "// Plans.\n")
        self.write("kernels/01_a/tuned/fast.cl", "/// Adds.\n__kernel void fast() {}\n")
        self.write("chapters/02_b/README.md", "# 2. B\n")
        self.write("chapters/02_b/b.cpp", "// Has no tuned code.\n")
        self.assertEqual(self.faults(""), [])
        code = (self.book / "01-a.html").read_text().partition("This chapter's code")[2]
        plain, _, tuned = code.partition("</aside>")[0].partition("Tuned code")
        self.assertEqual(re.findall(r">([\w.]+)</a>", plain), ["add.cl"])
        self.assertEqual(re.findall(r">([\w.]+)</a>", tuned), ["plan.cpp", "fast.cl"])
        self.assertNotIn("Tuned code", (self.book / "02-b.html").read_text())

    def test_a_tools_readme_is_a_page_of_the_book(self) -> None:
        self.write("tools/t/README.md", "# A tool\n\n## Design\n\n[Front](../../docs/README.md)\n")
        self.assertEqual(self.faults("[a](../../tools/t/README.md#design) [b](../../tools/t)"), [])
        front = (self.book / "index.html").read_text()
        self.assertIn('href="source-tools-t-readme-md.html">A tool</a>', front)

    def test_each_kind_of_fault_is_found(self) -> None:
        self.write("kernels/01_a/bare.cl", "__kernel void bare() {}\n")
        self.write("chapters/01_a/include/steps/b.hpp", "namespace steps {\nvoid secret();\n}\n")
        self.write("common/include/steps/c.hpp", "namespace steps {\n/// A.\nvoid lost();\n}\n")
        lesson = (
            "[a](absent.md) [b](../../docs/README.md#absent) [c](../../../outside) "
            "![](../../docs/figures/a.svg) ![d](https://example.org/d.png)\n\n"
            "<!-- listing: kernels/01_a/add.cl gone -->\n```c\n```"
        )
        faults = "\n".join(self.faults(lesson))
        for expected in (
            "absent.md leads to no file",
            "index.html#absent leads to no anchor",
            "out of the source tree",
            "no alt text",
            "01_a/README.md: kernels/01_a/add.cl must hold one line '// [begin gone]'",
            "d.png would be fetched",
            "the header of lost() must start with '/// @file'",
            "bare has no /// comment",
            "secret() (function) of namespace steps is not documented",
        ):
            self.assertIn(expected, faults)

    def test_a_folder_that_is_not_the_book_is_never_replaced(self) -> None:
        notes = self.write("build/book/notes.txt", "mine")
        with self.assertRaisesRegex(BookError, "something other than the book"):
            self.faults("")
        self.assertEqual(notes.read_text(), "mine")

    def test_only_quoted_arguments_in_cmake_are_strings(self) -> None:
        html = highlight('set(NAME "text")\n', "cmake", lambda _: None)
        self.assertEqual(html.count('class="string"'), 1)

    def test_the_words_of_opencl_c_are_highlighted(self) -> None:
        html = highlight("__kernel void f(__global float4* a) {}\n", "c", lambda _: None)
        self.assertIn('<span class="keyword">__kernel</span>', html)
        self.assertIn('<span class="type">float4</span>', html)
