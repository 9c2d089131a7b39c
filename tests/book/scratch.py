"""A test case with a checkout of its own, in a folder whose name holds a space."""

import tempfile
import textwrap
import unittest
from pathlib import Path

from book import project


class ScratchCheckout(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="book test ")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()

    def write(self, name: str, text: str) -> Path:
        project.write(self.root / name, textwrap.dedent(text).lstrip("\n"))
        return self.root / name
