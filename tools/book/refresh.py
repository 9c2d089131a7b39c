"""Brings the generated parts of a page up to date."""

import hashlib
import re
from itertools import pairwise
from pathlib import Path

from . import benchmarks, contents, listings, sweeps, tables
from .markdown import Directive, escape, scan
from .project import BookError, course_pages, link_from, read, title_of

ABOVE_A_FENCE = ("listing", "needs", "output", "exit")
BLOCKS = ("chapters", "exercises", "benchmark", "headline", "errors", "helpers", "components")
ALONE = ("goal",)
CHART_CODE = ("benchmarks.py", "sweeps.py", "charts.py")


def refreshed(root: Path, page: Path) -> str:
    """The text that `page` should have."""
    lines = read(page).splitlines()
    # From the end, so that the line numbers of the earlier parts stay true.
    for start, end, new in sorted(_replacements(root, page, lines), reverse=True):
        lines[start + 1 : end] = new
    if page in course_pages(root) and (following := contents.page_after(root, page)):
        if lines and lines[-1].startswith("Next: "):
            lines.pop()
        else:
            lines.append("")
        lines.append(f"Next: [{title_of(following)}]({link_from(page, following)})")
    return "\n".join(lines) + "\n"


def stale_charts(root: Path, text: str) -> dict[Path, str]:
    """The charts that a page's text shows and that are out of date, each drawn afresh.

    A chart carries a digest of its figures and of the code that drew it, since two versions of
    matplotlib never write quite the same file.
    """
    stale = {}
    for form, case, kind in re.findall(r"figures/(bench|sweep)-(\w+)-(gpu|cpu)\.svg\)", text):
        chart = root / f"docs/figures/{form}-{case}-{kind}.svg"
        if not (results := benchmarks.find(root, kind, case)):
            raise BookError(f"the benchmark's figures have nothing for {chart.name}")
        code = (read(Path(__file__).with_name(name)) for name in CHART_CODE)
        inputs = repr(results.runs) + "".join(code)
        digest = hashlib.sha256(inputs.encode()).hexdigest()[:16]
        stamp = f"<!-- Drawn by scripts/book; digest {digest} -->\n"
        if not chart.exists() or not read(chart).endswith(stamp):
            from . import charts  # Importing matplotlib is slow, and seldom needed.

            draw = charts.draw_sweep if form == "sweep" else charts.draw
            stale[chart] = draw(results, case) + stamp
    return stale


def outdated(root: Path, page: Path) -> dict[Path, str]:
    """Those of the page and its charts that differ from what they should hold, with that text."""
    text = refreshed(root, page)
    return stale_charts(root, text) | ({page: text} if text != read(page) else {})


def _replacements(root: Path, page: Path, lines: list[str]) -> list[tuple[int, int, list[str]]]:
    fences, directives = scan(lines)
    fence_below = {each.line: fence for fence in fences for each in fence.directives}
    replacements = []
    for directive, following in zip(directives, [*directives[1:], None], strict=False):
        name = directive.name
        try:
            if name in ABOVE_A_FENCE and directive.line not in fence_below:
                raise BookError(f"'{name}' must stand just above a fence")
            if name == "listing":
                fence = fence_below[directive.line]
                body = listings.excerpt(root, directive.argument)
                indented = [fence.indent + line if line else "" for line in body]
                replacements.append((fence.start, fence.end, indented))
            elif name in BLOCKS:
                if not following or following.name != f"/{name}":
                    raise BookError(f"this block needs a line '<!-- /{name} -->'")
                body = _block(root, page, directive)
                replacements.append((directive.line, following.line, body and ["", *body, ""]))
            elif name.removeprefix("/") not in ABOVE_A_FENCE + BLOCKS + ALONE:
                raise BookError(f"there is no directive '{name}'")
        except BookError as error:
            raise BookError(f"line {directive.line + 1}: {error}") from error
    return replacements


def _block(root: Path, page: Path, directive: Directive) -> list[str]:
    match directive.name:
        case "chapters":
            return tables.chapter_tables(root, page)
        case "exercises" if directive.argument == "all":
            return tables.all_exercise_tables(root, page)
        case "exercises":
            return tables.exercise_table(page)
        case "errors":
            return tables.error_table(root)
        case "helpers":
            return tables.helper_table(root)
        case "components":
            return tables.component_table(root)
        case "headline" if directive.argument == "all":
            return sweeps.all_cases(root)
        case "headline":
            return sweeps.headline(root)
        case _:
            return _benchmark(root, page, directive.argument.split())


def _benchmark(root: Path, page: Path, words: list[str]) -> list[str]:
    form = " ".join(words[2:])
    if len(words) < 2 or words[1] not in benchmarks.KINDS or form not in ("", "chart", "sweep"):
        raise BookError("write '<!-- benchmark: CASE gpu|cpu [chart|sweep] -->'")
    case, kind = words[:2]
    if not (results := benchmarks.find(root, kind, case)):
        return []
    source = results.path
    device = escape(results.device)
    prefix = "sweep" if form == "sweep" else "bench"
    chart = link_from(page, root / f"docs/figures/{prefix}-{case}-{kind}.svg")
    credit = f"Measured on {device}; [{source.name}]({link_from(page, source)}) has the method."
    credit += results.caveat
    if case == "roofline":
        return [f"![Our kernels under the memory and arithmetic roofs]({chart})", "", credit]
    if form == "sweep":
        sweep = sweeps.of_case(results, case)
        alt = f"{benchmarks.CASE_TITLES[case]}: our speed and the peer's at each size"
        return [f"![{alt}]({chart})", "", sweep.summary(), credit]
    lines = [line for run in results.ladders(case) for line in [*benchmarks.run_table(run), ""]]
    ours = results.ladders(case)[0]
    if ours.is_installed_call:
        lines.append(
            f"A row `steps-NAME` is the rung of that name. `{ours.best_rung}` is the tuned call"
            " that your own program can use."
        )
    lines.append(credit)
    if form == "chart":
        alt = f"{benchmarks.CASE_TITLES[case]}: a bar for the speed of each implementation"
        return [f"![{alt}]({chart})", "", *lines]
    return lines


def empty_blocks(root: Path, pages: list[Path]) -> list[str]:
    """A block may wait for its figures or exercises while a page is written, but not for ever."""
    faults = []
    for page in pages:
        directives = scan(read(page).splitlines())[1]
        faults += [
            f"{page.relative_to(root)}:{first.line + 1}: this {first.name} block is empty"
            for first, second in pairwise(directives)
            if first.name in BLOCKS and second.line == first.line + 1
        ]
    return faults
