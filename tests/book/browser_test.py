"""The built book, as a reader meets it in Chromium."""

from book.browser import DESKTOP, PHONE
from book.project import ROOT, course_pages, lessons, title_of
from book.tables import exercise_name, exercise_tasks
from in_browser import BOOK, InBrowser


class Reading(InBrowser):
    def test_every_page_fits_a_phone_and_loads_without_complaint(self) -> None:
        self.browser.emulate(PHONE)
        broken = "return [...document.images].filter(i => !i.naturalWidth).map(i => i.src)"
        # The hundreds of source listings share one form. The longest titles are the hardest.
        listings = [page for page in BOOK.glob("source-*.html") if not page.match("*-md.html")]
        listings.sort(key=lambda page: (-len(page.name), page.name))
        left_out = set(listings[10:]) - set(listings[::10])
        for page in sorted(set(BOOK.glob("*.html")) - left_out):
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
            self.follow(following[0])
            titles.append(self.browser.find("#sidebar [aria-current]").text)
            self.assertEqual(self.browser.find("[rel=prev]").get_dom_attribute("href"), before)
        chapters = [title_of(page) for page in course_pages(ROOT)]
        start = titles.index(chapters[0])
        self.assertEqual(titles[start : start + len(chapters)], chapters)

    def test_the_menu_opens_the_contents_on_a_phone(self) -> None:
        self.resize(PHONE)
        link = self.browser.find('#sidebar [href="02-vector-add.html"]')
        self.assertFalse(link.is_displayed())
        self.browser.find("#menu").click()
        self.follow(link)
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

    def test_the_menu_opens_at_the_current_chapter_also_from_its_exercise(self) -> None:
        self.browser.emulate(PHONE)
        exercise = next(BOOK.glob("source-chapters-14-*-task-md.html"))
        for address in ("14-adaptive-mandelbrot.html", exercise.name):
            self.browser.open(address)
            self.browser.find("#menu").click()
            self.assert_on_screen(self.browser.find('#sidebar [href^="14-"][aria-current]'))

    def test_a_tap_enlarges_a_figure_and_another_puts_it_back(self) -> None:
        self.resize(PHONE)
        figure = self.browser.find(".figure img")
        figure.click()
        self.assertEqual(self.browser.address, "index.html")
        self.assertGreater(figure.rect["width"], 1.5 * PHONE)
        self.assertEqual(self.browser.overflow(), 0)
        figure.click()
        self.assertEqual(figure.rect["width"], PHONE)

    def test_one_page_leads_to_every_exercise_with_its_command_and_its_starter(self) -> None:
        tasks = [task for lesson in lessons(ROOT) for task in exercise_tasks(lesson)]
        self.follow(self.browser.find('#sidebar [href="all-exercises.html"]'))
        titles = "return [...document.querySelectorAll('td > a')].map((a) => a.textContent)"
        self.assertEqual(self.run_script(titles), [title_of(t).replace("`", "") for t in tasks])
        self.follow(self.browser.find_all("td > a")[-1])
        command, starter = self.browser.find_all(".start pre")
        self.assertEqual(command.text, f"build/bin/exercises check {exercise_name(tasks[-1])}")
        file = next(tasks[-1].parent.glob("starter.*"))
        self.assertEqual(starter.get_property("textContent"), file.read_text())


class Copying(InBrowser):
    def test_copy_takes_only_the_command_of_a_transcript_that_ci_cannot_run(self) -> None:
        self.browser.open("06-device-enqueue.html")
        self.run_script("navigator.clipboard.writeText = async (text) => (window.copied = text)")
        path = "//div[contains(@class, 'listing')][contains(., '--force --chunks 3907')]/button"
        self.browser.driver.find_element("xpath", path).click()
        command = "build/bin/06_device_enqueue --force --chunks 3907"
        self.assertEqual(self.run_script("return window.copied"), command)

    def test_copy_covers_no_code_and_a_phone_shows_it_without_a_tap(self) -> None:
        covering = """return [...document.querySelectorAll(".listing")].filter((listing) => {
            const code = new Range();
            code.selectNodeContents(listing.querySelector("pre"));
            const button = listing.querySelector(".copy").getBoundingClientRect();
            return button.bottom > code.getBoundingClientRect().top;
        }).length"""
        for width in (DESKTOP, PHONE):
            self.browser.emulate(width)
            self.browser.open("06-device-enqueue.html")
            self.assertEqual(self.run_script(covering), 0)
        self.assertEqual(self.browser.find(".copy").value_of_css_property("opacity"), "1")


class Printing(InBrowser):
    def test_the_dark_theme_prints_in_the_light_themes_colours_and_then_returns(self) -> None:
        colours = """window.colours = () => [...new Set(
            [...document.querySelectorAll("main *")].map((each) => getComputedStyle(each).color))];
            addEventListener("beforeprint", () => (window.printed = colours()));
            return colours()"""
        for address in ("your-own-program.html", "classsteps_1_1_lab.html"):
            seen = {}
            for theme in ("light", "dark"):
                self.browser.emulate(DESKTOP, theme)
                self.browser.open(address)
                seen[theme] = self.run_script(colours)
            self.assertNotEqual(seen["dark"], seen["light"])
            self.browser.driver.execute_cdp_cmd("Page.printToPDF", {"pageRanges": "1"})
            self.assertEqual(self.run_script("return printed"), seen["light"])
            self.assertEqual(self.run_script("return colours()"), seen["dark"])

    def test_paper_cuts_off_no_listing(self) -> None:
        self.browser.emulate(700)
        self.browser.open("06-device-enqueue.html")
        self.browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
        cut = """return [...document.querySelectorAll("pre")]
            .filter((pre) => pre.scrollWidth > pre.clientWidth).length"""
        self.assertEqual(self.run_script(cut), 0)
