"""The command line behind scripts/book. Each mode imports its own libraries, and no others."""

import argparse
import os
import sys
import unittest
from collections import Counter
from pathlib import Path

from . import commands, contents, project, refresh
from .addresses import Addresses
from .project import ROOT, BookError

BOOK = Path(os.environ.get("STEPS_BOOK_DIR", ROOT / "build/book")).resolve()


def refresh_pages(pages: list[Path], rewrite: bool) -> list[str]:
    faults = []
    for page in pages:
        try:
            for file, text in refresh.outdated(ROOT, page).items():
                if rewrite:
                    project.write(file, text)
                    print(f"Refreshed {os.path.relpath(file)}")
                else:
                    faults.append(f"{os.path.relpath(file)} is stale: run scripts/book --refresh")
        except BookError as error:
            faults.append(f"{os.path.relpath(page)}: {error}")
    return faults


def run_commands(pages: list[Path]) -> list[str]:
    total = sum((commands.run_page(ROOT, page) for page in pages), Counter[str]())
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")
    return ["some commands do not do what their page shows"] if total["failed"] else []


def build() -> list[str]:
    from . import assemble, links

    faults = assemble.build(ROOT, BOOK) + links.faults(BOOK)
    print(f"The book starts at {BOOK / 'index.html'}", flush=True)
    return faults


def check() -> list[str]:
    pages = project.markdown_files(ROOT)
    faults = refresh_pages(pages, rewrite=False) + refresh.empty_blocks(ROOT, pages) + build()
    os.environ["STEPS_BOOK_DIR"] = str(BOOK)
    tests = unittest.defaultTestLoader.discover(str(ROOT / "tests/book"), "*_test.py")
    passed = unittest.TextTestRunner(buffer=True).run(tests).wasSuccessful()
    return faults if passed else [*faults, "the tests in tests/book failed"]


def screenshots(pages: list[Path]) -> list[str]:
    from . import browser

    faults = build()
    pages = pages or contents.order(ROOT)
    folder = BOOK.with_name("screenshots")
    browser.take_screenshots(BOOK, folder, [Addresses(ROOT).of(page) for page in pages])
    print(f"The screenshots are in {folder}")
    return faults


def existing_page(text: str) -> Path:
    page = Path(text).resolve()
    if page.suffix != ".md" or not page.is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a Markdown file")
    return page


def run(options: argparse.Namespace) -> list[str]:
    if options.refresh is not None:
        return refresh_pages(options.refresh or project.markdown_files(ROOT), rewrite=True)
    if options.commands is not None:
        return run_commands(options.commands or project.markdown_files(ROOT))
    if options.screenshots is not None:
        return screenshots(options.screenshots)
    return check() if options.check else build()


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/book", allow_abbrev=False)
    mode = parser.add_mutually_exclusive_group()
    for name in ("--refresh", "--commands", "--screenshots"):
        mode.add_argument(name, nargs="*", type=existing_page, metavar="FILE")
    mode.add_argument("--check", action="store_true")
    try:
        faults = run(parser.parse_args())
    except BookError as error:
        faults = [str(error)]
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return 1 if faults else 0


sys.exit(main())
