"""The command line behind scripts/book."""

import argparse
import os
import sys
from collections import Counter
from pathlib import Path

from . import commands, project, refresh
from .project import ROOT, BookError


def refresh_pages(pages: list[Path]) -> bool:
    faults = 0
    for page in pages:
        try:
            text = refresh.refreshed(ROOT, page)
        except BookError as error:
            print(f"{os.path.relpath(page)}: {error}", file=sys.stderr)
            faults += 1
            continue
        if text != project.read(page):
            project.write(page, text)
            print(f"refreshed {os.path.relpath(page)}")
    return faults == 0


def run_commands(pages: list[Path]) -> bool:
    total = sum((commands.run_page(ROOT, page) for page in pages), Counter[str]())
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")
    return total["failed"] == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/book")
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("--refresh", nargs="*", type=Path)
    mode.add_argument("--commands", nargs="*", type=Path)
    options = parser.parse_args()
    named = [page.resolve() for page in options.refresh or options.commands or []]
    pages = named or project.markdown_files(ROOT)
    try:
        passed = refresh_pages(pages) if options.refresh is not None else run_commands(pages)
    except BookError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0 if passed else 1


sys.exit(main())
