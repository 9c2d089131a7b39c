"""The reference page for the kernels, made from the `///` comment above each."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

from .project import read, title_of

KERNEL = re.compile(r"(?m)^(?:__attribute__.*\s+)?__kernel\b[^{;]*?\bvoid\s+(\w+)\s*\([^{;]*\)")


@dataclass(frozen=True)
class Kernel:
    name: str
    file: Path
    line: int
    signature: str
    comment: str

    @property
    def chapter(self) -> str:
        return self.file.parent.as_posix().removesuffix("/tuned").rpartition("/")[2]

    @property
    def anchor(self) -> str:
        return f"{self.chapter}-{self.file.stem}-{self.name}"


def find_kernels(root: Path) -> list[Kernel]:
    kernels = []
    for file in sorted(root.glob("kernels/**/*.cl")):
        source = read(file)
        for match in KERNEL.finditer(source):
            above = source[: match.start()]
            comment = re.search(r"(?m)((?:^///.*\n)+)(?:^(?://|#).*\n)*\Z", above)
            text = textwrap.dedent(re.sub(r"(?m)^///", "", comment[1])) if comment else ""
            kernels.append(Kernel(match[1], file, above.count("\n") + 1, match[0], text))
    return kernels


def reference_markdown(root: Path, kernels: list[Kernel]) -> str:
    """A page whose links start from the checkout's root."""
    parts = ["# The kernels", "Every kernel of the course, in the order of its chapters."]
    chapter = None
    for kernel in kernels:
        if kernel.chapter != chapter:
            chapter = kernel.chapter
            lesson = root / "chapters" / chapter / "README.md"
            parts.append(f"## {title_of(lesson) if lesson.exists() else chapter}")
        file = kernel.file.relative_to(root).as_posix()
        place = file.removeprefix("kernels/")  # Many kernels share a name.
        parts += [
            f'<h3 id="{kernel.anchor}">{kernel.name} <small>in {place}</small></h3>',
            kernel.comment,
            f"```c\n{kernel.signature}\n```",
            f"Source: [{file}]({file}#L{kernel.line})",
        ]
    return "\n\n".join(parts)
