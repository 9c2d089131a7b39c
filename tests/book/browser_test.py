"""The built book, as a reader meets it in Chromium."""

import os
import unittest
from contextlib import ExitStack
from pathlib import Path

from book.browser import DESKTOP, PHONE, Browser, opened
from book.project import ROOT, lessons, title_of
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

BOOK = Path(os.environ["STEPS_BOOK_DIR"])


class InBrowser(unittest.TestCase):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        stack = ExitStack()
        cls.addClassCleanup(stack.close)
        cls.browser = stack.enter_context(opened(BOOK))

    def setUp(self) -> None:
        self.browser.emulate(DESKTOP)
        self.browser.open("index.html")

    def tearDown(self) -> None:
        self.assertEqual(self.browser.complaints(), [])

    def press(self, *keys: str) -> None:
        ActionChains(self.browser.driver).send_keys(*keys).perform()

    def wait_for(self, selector: str) -> list[WebElement]:
        return WebDriverWait(self.browser.driver, 30).until(
            lambda _: self.browser.find_all(selector)
        )


class Reading(InBrowser):
    def test_every_page_fits_a_phone_and_loads_without_complaint(self) -> None:
        self.browser.emulate(PHONE)
        broken = "return [...document.images].filter(i => !i.naturalWidth).map(i => i.src)"
        for page in sorted(BOOK.glob("*.html")):
            with self.subTest(page.name):
                self.browser.open(page.name)
                self.assertEqual(self.browser.overflow(), 0)
                self.assertEqual(self.browser.driver.execute_script(broken), [])
                self.assertEqual(self.browser.complaints(), [])

    def test_a_wide_page_and_an_error_would_be_noticed(self) -> None:
        script = "document.body.style.width = '2000px'; console.error('broken')"
        self.browser.driver.execute_script(script)
        self.assertGreater(self.browser.overflow(), 0)
        self.assertIn("broken", "".join(self.browser.complaints()))

    def test_next_leads_through_the_chapters_in_order_and_previous_leads_back(self) -> None:
        titles = []
        while following := self.browser.find_all("[rel=next]"):
            before = self.browser.address
            following[0].click()
            titles.append(self.browser.find("#sidebar [aria-current]").text)
            self.assertEqual(self.browser.find("[rel=prev]").get_dom_attribute("href"), before)
        chapters = [title_of(lesson) for lesson in lessons(ROOT)]
        start = titles.index(chapters[0])
        self.assertEqual(titles[start : start + len(chapters)], chapters)

    def test_the_menu_opens_the_contents_on_a_phone(self) -> None:
        self.browser.emulate(PHONE)
        link = self.browser.find('#sidebar [href="02-vector-add.html"]')
        self.assertFalse(link.is_displayed())
        self.browser.find("#menu").click()
        link.click()
        self.assertEqual(self.browser.find("h1").text, "2. Vector add")

    def test_the_hints_of_the_error_table_stay_on_a_phones_screen(self) -> None:
        self.browser.emulate(PHONE)
        self.browser.open("troubleshooting.html")
        hint = self.browser.find("#error-codes ~ .table td:last-child").rect
        self.assertLess(hint["x"] + hint["width"], PHONE)

    def test_the_theme_follows_the_system_until_the_reader_chooses(self) -> None:
        def scheme() -> str:
            return self.browser.find("html").value_of_css_property("color-scheme")

        self.browser.emulate(DESKTOP, "dark")
        self.browser.open("index.html")
        self.assertEqual(scheme(), "dark")
        self.browser.find("#theme").click()
        self.browser.open("setup.html")
        self.assertEqual(scheme(), "light")
        self.browser.find("#theme").click()
        self.assertEqual(scheme(), "dark")

    def test_search_finds_a_section_by_keyboard(self) -> None:
        self.press("/", "cl_invalid_mip_level")
        self.wait_for("#search-results a")
        self.press(Keys.ARROW_DOWN, Keys.ENTER)
        self.wait_for("#error-codes")
        self.assertEqual(self.browser.address, "troubleshooting.html#error-codes")

    def test_search_finds_the_reference(self) -> None:
        self.press("/", "steps::round_up")
        addresses = [link.get_dom_attribute("href") for link in self.wait_for("#search-results a")]
        self.assertTrue(any(each.startswith("namespacesteps.html#") for each in addresses))

    def test_search_says_when_it_finds_nothing_and_keeps_the_query_as_text(self) -> None:
        self.press("/", "<i>zzyzx(")
        self.assertIn("<i>zzyzx(", self.wait_for("#search-results p")[0].text)


class Playing(InBrowser):
    def setUp(self) -> None:
        super().setUp()
        self.browser.open("work-items.html")

    def enter(self, field: str, text: str) -> None:
        self.browser.find(f"[name={field}]").send_keys(Keys.CONTROL, "a", Keys.NULL, text)

    def ids(self) -> list[str]:
        """The global, local and group ids."""
        rows = self.browser.find_all(".readout tr")[1:]
        return [row.text.split(" ", 1)[1] for row in rows]

    def test_pointing_at_an_item_shows_its_ids_and_its_element(self) -> None:
        ActionChains(self.browser.driver).move_to_element(
            self.browser.find('[data-id="9,4"]')
        ).perform()
        self.assertEqual(self.ids(), ["9 4", "1 0", "2 1"])
        self.assertIn("4 * 10 + 9 = 49", self.browser.find(".readout").text)

    def test_the_keyboard_reaches_the_grid_and_stops_at_its_edge(self) -> None:
        self.browser.find("[name=round]").send_keys(Keys.TAB)
        self.press(Keys.END, Keys.ARROW_RIGHT, Keys.ARROW_UP)
        self.assertEqual(self.ids(), ["11 6", "3 2", "2 1"])
        self.assertIn("Padding", self.browser.find(".readout").text)

    def test_one_dimension_rounds_up_to_whole_groups(self) -> None:
        self.browser.find('[name=dimensions][value="1"]').click()
        self.enter("data0", "25")
        self.assertEqual(len(self.browser.find_all(".range > div")), 4)
        self.assertEqual(len(self.browser.find_all(".range .padding")), 7)
        self.browser.find('[data-id="10"]').click()
        self.assertEqual(self.ids(), ["10", "2", "1"])

    def test_each_bad_size_is_explained(self) -> None:
        for size, message in {
            "8": "never computed: 12",
            "10": "CL_INVALID_WORK_GROUP_SIZE",
            "0": "from 1 to 32",
            "4.5": "from 1 to 32",
            "4000000": "from 1 to 32",
        }.items():
            self.enter("global0", size)
            self.assertIn(message, self.browser.find("#playground .summary").text)

    def test_the_largest_ranges_fit_a_phone(self) -> None:
        self.browser.emulate(PHONE)
        self.enter("data0", "32")
        self.assertEqual(self.browser.overflow(), 0)
        self.browser.find('[name=dimensions][value="1"]').click()
        self.enter("local0", "256")
        self.assertEqual(len(self.browser.find_all(".range span")), 256)
        self.assertEqual(self.browser.overflow(), 0)
