"""The routes through the course agree with what each lesson says that it needs."""

import re
import unittest

from book.project import ROOT, lessons, read

FRONT_PAGES = ("README.md", "docs/README.md")
BEFORE = re.compile(r"(?s)\*\*Before this chapter:\*\*(.*?)\*\*(?:You\s+can|Do\s+not)\s+skip\s+it")


def chapters_linked(text: str) -> list[str]:
    return re.findall(r"/(\d\d[a-z]?_\w+)/README\.md", text)


def routes(page: str) -> list[list[str]]:
    """The chapters of each route that names its chapters."""
    section = read(ROOT / page).partition("## Three routes")[2].partition("\n#")[0]
    return [found for row in section.splitlines() if (found := chapters_linked(row))]


class Routes(unittest.TestCase):
    def needs(self, chapter: str) -> set[str]:
        paragraph = BEFORE.search(read(ROOT / "chapters" / chapter / "README.md"))
        if not paragraph:
            self.fail(f"{chapter} must say what it needs before it, and whether it can be skipped")
        return set(chapters_linked(paragraph[1]))

    def test_both_front_pages_offer_the_same_routes(self) -> None:
        first, second = (routes(page) for page in FRONT_PAGES)
        self.assertEqual(len(first), 2)  # The third is the whole course.
        self.assertEqual(first, second)

    def test_each_route_reaches_a_lesson_after_the_lessons_that_it_needs(self) -> None:
        whole_course = [lesson.parent.name for lesson in lessons(ROOT)]
        for route in [*routes("docs/README.md"), whole_course]:
            for place, chapter in enumerate(route):
                with self.subTest(chapter=chapter, route=len(route)):
                    self.assertEqual(self.needs(chapter) - set(route[:place]), set())
