"""How a reader of the book gets the code."""

import os
import subprocess
import tarfile
from unittest import mock

from book import download
from book.project import ROOT, read
from scratch import ScratchCheckout


class Download(ScratchCheckout):
    def test_the_archive_holds_what_git_tracks_and_its_scripts_can_run(self) -> None:
        self.write("scripts/run", "#!/bin/sh\n").chmod(0o755)
        deleted = self.write("deleted.txt", "")
        self.assertEqual(download.tracked_files(self.root), [])
        subprocess.run("git init -q && git add .", shell=True, cwd=self.root, check=True)
        deleted.unlink()
        self.write("private.txt", "mine")
        download.write_archive(self.root, download.tracked_files(self.root), self.root)
        with tarfile.open(self.root / download.ARCHIVE) as archive:
            members = [(member.name, member.mode, member.uname) for member in archive]
        self.assertEqual(members, [("opencl-steps/scripts/run", 0o755, "")])

    def test_set_up_offers_the_archive_and_a_clone_only_where_the_address_is_known(self) -> None:
        page = read(ROOT / "docs/setup.md")
        with mock.patch.dict(os.environ, clear=True):
            self.assertIn('href="opencl-steps.tar.gz"', download.with_instructions(page))
            self.assertNotIn("git clone", download.with_instructions(page))
            os.environ.update(GITHUB_SERVER_URL="https://example.org", GITHUB_REPOSITORY="a/b")
            self.assertIn("git clone https://example.org/a/b.git", download.with_instructions(page))
