"""Headless Chromium, opened on the built book as a reader opens it: from a file."""

import base64
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.remote.webelement import WebElement

from .project import BookError

PHONE, DESKTOP = 390, 1280
FLAGS = [
    "--headless",
    "--hide-scrollbars",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # With these features, each page that is opened starts a process or a frame of its own.
    "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess",
]


class Browser:
    def __init__(self, driver: webdriver.Chrome, book: Path) -> None:
        self.driver = driver
        self.book = book

    def emulate(self, width: int, theme: str = "light") -> None:
        screen = {"width": width, "height": 850, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        media = {"features": [{"name": "prefers-color-scheme", "value": theme}]}
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", media)

    def open(self, address: str) -> None:
        self.driver.get(f"{self.book.as_uri()}/{address}")

    @property
    def address(self) -> str:
        return str(self.driver.current_url).rsplit("/", 1)[1]

    def find(self, selector: str) -> WebElement:
        return self.driver.find_element("css selector", selector)

    def find_all(self, selector: str) -> list[WebElement]:
        return list(self.driver.find_elements("css selector", selector))

    def overflow(self) -> int:
        """How many pixels the page can be scrolled sideways."""
        script = "const page = document.documentElement; return page.scrollWidth - page.clientWidth"
        return int(self.driver.execute_script(script))

    def complaints(self) -> list[str]:
        """The console's messages, and the requests for anything but a file, since the last call."""
        found = [entry["message"] for entry in self.driver.get_log("browser")]
        for entry in self.driver.get_log("performance"):
            event = json.loads(entry["message"])["message"]
            if event["method"] == "Network.requestWillBeSent":
                url = event["params"]["request"]["url"]
                if not url.startswith(("file:", "data:", "blob:", "chrome:", "chrome-untrusted:")):
                    found.append(f"a request for {url}")
        return found

    def screenshot(self, file: Path) -> None:
        size = self.driver.execute_cdp_cmd("Page.getLayoutMetrics", {})["cssContentSize"]
        request = {"captureBeyondViewport": True, "clip": {**size, "scale": 1}}
        picture = self.driver.execute_cdp_cmd("Page.captureScreenshot", request)
        file.write_bytes(base64.b64decode(picture["data"]))


@contextmanager
def opened(book: Path) -> Iterator[Browser]:
    chromedriver = shutil.which("chromedriver")
    if not chromedriver:
        raise BookError("chromedriver is missing. Install Chromium and its driver.")
    options = webdriver.ChromeOptions()
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):  # Root cannot use the sandbox.
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING", "performance": "ALL"})
    driver = webdriver.Chrome(service=Service(chromedriver), options=options)
    try:
        yield Browser(driver, book)
    finally:
        driver.quit()


def take_screenshots(book: Path, folder: Path, addresses: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with opened(book) as browser:
        for width, theme in (
            (DESKTOP, "light"),
            (DESKTOP, "dark"),
            (PHONE, "light"),
            (PHONE, "dark"),
        ):
            browser.emulate(width, theme)
            for address in addresses:
                browser.open(address)
                browser.screenshot(folder / f"{Path(address).stem}-{width}-{theme}.png")
