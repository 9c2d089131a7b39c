"""The book's search, with what readers type and paste."""

import shutil
import tempfile
from pathlib import Path

from book.browser import DESKTOP, PHONE
from in_browser import BOOK, InBrowser
from selenium.webdriver import Keys
from selenium.webdriver.remote.webelement import WebElement

BAD_GROUP = "Troubleshooting › -54 CL_INVALID_WORK_GROUP_SIZE"
FIRST_RESULTS = {
    "-54": BAD_GROUP,
    "(-54)": BAD_GROUP,
    "−54": BAD_GROUP,
    "cl_invalid_work_group_size": BAD_GROUP,
    "error: clEnqueueNDRangeKernel failed with CL_INVALID_WORK_GROUP_SIZE (-54).": BAD_GROUP,
    "/home/ada/blur.cpp:212: OpenCL error -54 in runBlur": BAD_GROUP,
    "-5": "› -5 CL_OUT_OF_RESOURCES",
    "main.cpp:3:10: fatal error: CL/cl.h: No such file or directory": "› CL/cl.h: No such file",
    "/usr/bin/ld: cannot find -lOpenCL: No such file or directory": "› cannot find -lOpenCL",
    "barrier": "Glossary › Barrier",
    "barrier()": "Glossary › Barrier",
    "Barriers": "Glossary › Barrier",
    "workgroup": "Glossary › Work-group",
    "work group": "Glossary › Work-group",
    "bank conflicts": "Glossary › Bank conflict",
    "steps::round_up": "Reference › steps::round_up",
    "list_devices()": "Reference › steps::list_devices",
    "get_global_id": "2. Vector add › A kernel is the body of a loop",
    "clCreateBuffer": "2. Vector add › Steps 6 and 7",
    "clSetKernelArg": "2. Vector add › Steps 8 and 9",
    "clBuildProgram": "2. Vector add › Step 5",
    "install": "Set-up",
    "race condition": "Glossary › Data race",
    "backpropagation": "Glossary › Backward pass",
    "fp64": "Glossary › Double precision",
    "segfault": "Troubleshooting › A segmentation fault",
    "steps::KeyType::float32": "Reference › steps::KeyType::float32",
    "get the code": "Set-up › Get the code",
}


class Searching(InBrowser):
    def paste(self, query: str) -> None:
        self.browser.find("#search-box").send_keys(Keys.CONTROL, "a")
        self.browser.driver.execute_cdp_cmd("Input.insertText", {"text": query})

    def search(self, query: str) -> list[WebElement]:
        self.paste(query)
        return self.wait_for("#search-results a")

    def message(self) -> str:
        return str(self.run_script("return document.querySelector('#search-results').innerText"))

    def test_what_defines_the_words_comes_first(self) -> None:
        for query, expected in FIRST_RESULTS.items():
            with self.subTest(query):
                self.assertIn(expected, self.search(query)[0].text.splitlines()[0])

    def test_every_error_line_and_every_term_leads_first_to_its_own_row(self) -> None:
        misses = """const [rows, pasted] = arguments;
            const box = document.querySelector("#search-box");
            return [...document.querySelectorAll(rows)].flatMap((row) => {
                const [first, second] = [...row.cells].map((cell) => cell.textContent);
                box.value = pasted ? `error: clFinish failed with ${second} (${first}).` : first;
                box.dispatchEvent(new Event("input"));
                const found = document.querySelector("#search-results a").hash;
                return found === `#${row.id}` ? [] : [box.value];
            })"""
        for address, rows, pasted in (
            ("troubleshooting.html", "#error-codes ~ .table tr + tr", True),  # Not CL_SUCCESS.
            ("glossary.html", "tbody tr", False),
        ):
            self.browser.open(address)
            self.search("kernel")
            self.assertGreater(len(self.browser.find_all(rows)), 50)
            self.assertEqual(self.run_script(misses, rows, pasted), [])

    def test_the_lesson_that_teaches_a_term_follows_its_definition(self) -> None:
        self.assertIn("4. Matrix multiply ›", self.search("barrier")[1].text)

    def test_a_part_of_a_name_is_found(self) -> None:
        self.assertIn("enqueuereadbuffer", self.search("EnqueueRead")[0].text.lower())

    def test_an_error_code_opens_at_its_row_which_is_marked(self) -> None:
        for width in (DESKTOP, PHONE):
            self.browser.emulate(width)
            self.browser.open("index.html")
            self.press("/", "-54")
            self.wait_for("#search-results a")
            self.press(Keys.ARROW_DOWN, Keys.ENTER)
            self.assertEqual(self.wait_for("tr:target mark")[0].text, "-54")
            self.assert_on_screen(self.browser.find("tr:target"))

    def test_a_word_in_a_lesson_opens_where_it_stands(self) -> None:
        self.resize(PHONE)
        self.follow(self.search("--chunks 3907")[0])
        self.assert_on_screen(self.wait_for("article mark")[0])

    def test_it_says_when_it_finds_nothing_and_keeps_the_query_as_text(self) -> None:
        self.search("kernel")
        for query in ("<i>zzyzx(", "(*["):
            self.paste(query)
            self.assertEqual(self.message(), f"Nothing holds “{query}”.")

    def test_it_says_when_it_finds_only_some_of_the_words(self) -> None:
        self.search("zzyzx barrier")
        self.assertIn("Nothing holds all of these words", self.message())

    def test_a_slow_index_is_announced(self) -> None:
        at_once = """const box = document.querySelector("#search-box");
            box.focus();
            document.execCommand("insertText", false, "barrier");
            return document.querySelector("#search-results:not([hidden])")?.innerText"""
        self.assertEqual(self.run_script(at_once), "Loading the index…")
        self.wait_for("#search-results a")

    def test_a_missing_index_is_announced_and_can_be_tried_again(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            for file in [BOOK / "glossary.html", *BOOK.glob("*.js"), *BOOK.glob("*.css")]:
                if file.name != "search-index.js":
                    shutil.copy(file, folder)
            self.browser.driver.get((Path(folder) / "glossary.html").as_uri())
            self.paste("barrier")
            self.wait_until(lambda: "did not load" in self.message())
            shutil.copy(BOOK / "search-index.js", folder)
            self.press(Keys.ENTER)
            self.wait_for("#search-results a")
        self.assertIn("search-index.js", "".join(self.browser.complaints()))
