"""Lets a reader of the book get the code: as an archive, and by git where the address is known."""

import os
import re
import subprocess
import tarfile
from pathlib import Path

FOLDER = "opencl-steps"
ARCHIVE = f"{FOLDER}.tar.gz"
# What a page says in this element is for those who read it in the repository.
PLACE = re.compile(r'(?s)<div id="download">.*?</div>')


def tracked_files(root: Path) -> list[str]:
    """Only git can tell the course from its owner's other files. Without git, there are none."""
    try:
        result = subprocess.run(["git", "ls-files", "-z"], cwd=root, capture_output=True, text=True)
    except FileNotFoundError:
        return []
    return [name for name in result.stdout.split("\0") if (root / name).is_file()]


def write_archive(root: Path, files: list[str], book: Path) -> None:
    with tarfile.open(book / ARCHIVE, "w:gz", compresslevel=6) as archive:
        for name in files:
            archive.add(root / name, f"{FOLDER}/{name}", filter=_without_owner)


def with_instructions(markdown: str) -> str:
    text = f"""<p>Download <a href="{ARCHIVE}" download>{ARCHIVE}</a>. It holds the code that this
book was built from. Unpack it, and enter its folder:</p>

```sh
tar -xzf {ARCHIVE}
cd {FOLDER}
```
"""
    # GitHub sets these for the workflow that publishes the book.
    server, repository = (os.environ.get(f"GITHUB_{name}") for name in ("SERVER_URL", "REPOSITORY"))
    if server and repository:
        text += f"""
Or clone it, so that `git pull` brings you later releases:

```sh
git clone {server}/{repository}.git {FOLDER}
cd {FOLDER}
```
"""
    return PLACE.sub(lambda _: text, markdown)


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member
