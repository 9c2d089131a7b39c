"""The page on which a reader plays with work-items."""

from book.browser import DESKTOP, PHONE
from in_browser import InBrowser
from selenium.webdriver import ActionChains, Keys


class Playing(InBrowser):
    def setUp(self) -> None:
        super().setUp()
        self.browser.open("work-items.html")

    def enter(self, field: str, text: str) -> None:
        self.browser.find(f"[name={field}]").send_keys(Keys.CONTROL, "a", Keys.NULL, text)

    def choose(self, dimensions: int) -> None:
        self.browser.find(f'[name=dimensions][value="{dimensions}"]').click()

    def summary(self) -> str:
        return self.browser.find("#work-items .summary").text

    def next_try(self, words: str) -> None:
        self.browser.find(".tries button").click()
        self.assertIn(words, self.browser.find(".tries").text)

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
        self.choose(1)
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
            self.assertIn(message, self.summary())

    def test_the_largest_ranges_fit_a_phone(self) -> None:
        self.resize(PHONE)
        self.enter("data0", "32")
        self.assertEqual(self.browser.overflow(), 0)
        self.choose(1)
        self.enter("local0", "256")
        self.assertEqual(len(self.browser.find_all(".range span")), 256)
        self.assertEqual(self.browser.overflow(), 0)

    def test_the_things_to_try_do_what_they_say_whatever_was_left(self) -> None:
        self.assertIn("data size to 24, then 25", self.browser.find(".tries").text)
        self.choose(1)
        for size, groups in (("24", 3), ("25", 4)):
            self.enter("data0", size)
            self.assertIn(f"Work-groups: {groups}.", self.summary())
        self.choose(2)
        self.next_try("global size to 16")
        self.enter("global0", "16")
        self.assertIn("never computed: 5", self.summary())
        self.next_try("global size to 21")
        self.enter("global0", "21")
        self.assertIn("CL_INVALID_WORK_GROUP_SIZE", self.summary())
        self.next_try("first dashed square")
        self.browser.find(".range .padding").click()
        self.assertEqual(self.ids()[0], "10 0")
        self.next_try("16 by 1, then to 1 by 16")
        for cols, rows, second in (("16", "1", "1"), ("1", "16", "10")):
            self.enter("local0", cols)
            self.enter("local1", rows)
            self.assertEqual(self.browser.find(".range span + span").text, second)
        self.next_try("Choose 1D")

    def test_a_thing_to_try_shares_the_screen_with_the_form_and_the_grid(self) -> None:
        for width in (DESKTOP, PHONE):
            self.resize(width)
            self.run_script("document.querySelector('#work-items').scrollIntoView()")
            for part in (".tries [aria-current]", "form", ".range"):
                self.assert_on_screen(self.browser.find(f"#work-items {part}"))

    def test_going_back_finds_the_form_and_the_grid_as_they_were_left(self) -> None:
        self.next_try("global size to 16")
        self.enter("global0", "16")
        self.follow(self.browser.find(".brand"))
        self.browser.driver.back()
        self.assertTrue(self.browser.find('[name=dimensions][value="1"]').is_selected())
        self.assertEqual(self.browser.find("[name=global0]").get_property("value"), "16")
        self.assertEqual(len(self.browser.find_all(".range span")), 16)
        self.assertIn("global size to 16", self.browser.find(".tries").text)
        self.enter("global0", "32")
        self.assertEqual(len(self.browser.find_all(".range span")), 32)
