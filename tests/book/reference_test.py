"""The built reference, held against the code that it describes."""

import re
import unittest

from book.project import ROOT, read
from bs4 import BeautifulSoup
from in_browser import BOOK

SOURCES = ("common/src/*.cpp", "common/image/src/*.cpp", "chapters/*/*.cpp")
# A definition starts in the first column, and clang-format ends it there.
DEFINITION = re.compile(r"(?ms)^(?!namespace)\w[^;{(\n]*?([\w:]+)\([^;{]*\{(.*?)^\}")


def page(name: str) -> BeautifulSoup:
    return BeautifulSoup(read(BOOK / name), "html.parser")


def descriptions() -> dict[str, str]:
    """What the reference says of each name in `steps`, and of each method as `Class::name`."""
    found: dict[str, str] = {}
    for file in [BOOK / "namespacesteps.html", *BOOK.glob("classsteps*.html")]:
        for item in page(file.name).select(".memitem"):
            name = re.findall(r"steps::([\w:]+)", item.select_one("td.memname").text)[-1]
            found[name] = found.get(name, "") + item.select_one(".memdoc").text
    return found


def thrown() -> dict[str, set[str]]:
    """What each function throws, itself or through the free functions of `steps` that it calls."""
    bodies: dict[str, str] = {}
    for file in (file for pattern in SOURCES for file in ROOT.glob(pattern)):
        for name, body in DEFINITION.findall(read(file)):
            if file.is_relative_to(ROOT / "common") or name.startswith("steps::"):
                name = name.removeprefix("steps::")
                bodies[name] = bodies.get(name, "") + body
    types = {name: set(re.findall(r"throw ([\w:]+)\{", body)) for name, body in bodies.items()}
    for _ in range(3):
        for name, body in bodies.items():
            for called in re.findall(r"(?<![\w.:>])(\w+)\(", body):
                types[name] |= types.get(called, set())
    return types


class Reference(unittest.TestCase):
    def test_each_name_in_the_namespace_names_the_header_that_declares_it(self) -> None:
        items = page("namespacesteps.html").select(".memitem")
        self.assertGreater(len(items), 50)
        for item in items:
            name = re.findall(r"steps::(\w+)", item.select_one("td.memname").text)[-1]
            header = re.search(r"#include <(.+)>", item.select_one(".memdoc").text)
            self.assertTrue(header, name)
            (file,) = ROOT.glob(f"c[ho]*/**/include/{header[1]}")
            self.assertRegex(read(file), rf"(?m)^\w.*\b{name}\b")

    def test_each_function_says_what_it_throws(self) -> None:
        said, types = descriptions(), thrown()
        self.assertEqual(types["Lab::build"], {"InputError", "EnvironmentError", "BuildError"})
        omitted = [
            f"{name} throws {kind}"
            for name in sorted(said.keys() & types.keys())
            for kind in sorted(types[name])
            if kind not in said[name]
        ]
        self.assertEqual(omitted, [])

    def test_a_value_of_an_enum_class_is_written_with_its_type(self) -> None:
        self.assertIn("steps::KeyType::float32", page("radix__sort_8hpp.html").text)

    def test_no_two_kernels_share_a_heading(self) -> None:
        headings = [heading.text for heading in page("kernels.html").select("article h3")]
        self.assertGreater(len(headings), 50)
        self.assertEqual(sorted(set(headings)), sorted(headings))
