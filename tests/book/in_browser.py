"""A test case that reads the built book in Chromium."""

import os
import unittest
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from book.browser import DESKTOP, Browser, opened
from selenium.webdriver import ActionChains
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

    def follow(self, link: WebElement) -> None:
        """Clicks a link to another page. The click can return before that page starts to load."""
        before = self.browser.address
        link.click()
        self.wait_until(lambda: self.browser.address != before)
        self.wait_until(lambda: self.run_script("return document.readyState") == "complete")

    def resize(self, width: int) -> None:
        """For a page that stays open, whose scripts hear of it only when a frame is drawn."""
        self.browser.emulate(width)
        self.wait_until(lambda: self.run_script("return innerWidth") == width)
        two_frames = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        self.browser.driver.execute_async_script(two_frames)

    def wait_for(self, selector: str) -> list[WebElement]:
        self.wait_until(lambda: self.browser.find_all(selector))
        return self.browser.find_all(selector)

    def wait_until(self, condition: Callable[[], object]) -> None:
        WebDriverWait(self.browser.driver, 120, 0.05).until(lambda _: condition())

    def run_script(self, script: str, *arguments: object) -> object:
        return self.browser.driver.execute_script(script, *arguments)

    def assert_on_screen(self, element: WebElement) -> None:
        """Wholly in the window, and with nothing over its middle."""
        script = """
            const { top, bottom, left, right } = arguments[0].getBoundingClientRect();
            const seen = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
            return top >= 0 && bottom <= innerHeight && arguments[0].contains(seen);
        """
        self.assertTrue(self.run_script(script, element), f"not on screen: {element.text[:60]}")
