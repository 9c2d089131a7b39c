"""Bundles the pages' TypeScript. esbuild is a native program, and needs no Node."""

import subprocess
from pathlib import Path

from .project import BookError

SCRIPTS = Path(__file__).with_name("scripts")
UNCUT_STYLES = SCRIPTS.parents[1] / "inspect/views/uncut.css"  # For scripts/numbers.ts.


def write_scripts(book: Path) -> None:
    """Each `scripts/NAME.ts`, with all that it imports, becomes `NAME.js`."""
    names = [file.name for file in sorted(SCRIPTS.glob("*.ts"))]
    command = ["esbuild", *names, "--bundle", "--log-level=error", f"--outdir={book}"]
    try:
        result = subprocess.run(command, cwd=SCRIPTS, capture_output=True, text=True)
    except FileNotFoundError as error:
        raise BookError("esbuild is missing. Install the package esbuild.") from error
    if result.returncode != 0:
        raise BookError(f"esbuild failed:\n{result.stderr}")
