"""Colours code, OpenCL C included, and links the names in it that have a reference."""

import re
from collections.abc import Callable, Iterator
from html import escape

from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

Linker = Callable[[str], str | None]

# Pygments has no lexer for OpenCL C, so its words are picked out of C's.
OPENCL_WORDS = {
    "keyword": r"__(kernel|global|local|constant|private|read_only|write_only|attribute__)",
    "type": r"(cl_)?(u?(char|short|int|long)|float|double|half)(2|3|4|8|16)?|cl_[a-z_]+"
    r"|(image[123]d|sampler|queue|ndrange|clk_event)_t",
    "number": r"CLK?_[A-Z0-9_]+",
}
# The first prefix of a Pygments token's name that matches gives its class.
CLASSES = {
    "Comment.Preproc": "directive",
    "Comment": "comment",
    "Keyword.Type": "type",
    "Keyword": "keyword",
    "Literal.String": "string",
    "Literal.Number": "number",
    "Name.Builtin": "type",
    "Generic.Inserted": "string",
    "Generic.Deleted": "keyword",
}


def highlight(code: str, language: str, link: Linker) -> str:
    if language == "console":
        return _console(code)
    html = []
    scope = ""  # The `steps::` before a name.
    for style, text in _tokens(code, language):
        piece = f'<span class="{style}">{escape(text)}</span>' if style else escape(text)
        if (
            text.isidentifier()
            and style not in ("comment", "string")
            and (to := link(scope + text))
        ):
            piece = f'<a href="{to}">{piece}</a>'
        scope = scope + text if "steps::".startswith(scope + text) else ""
        html.append(piece)
    return "".join(html)


def _tokens(code: str, language: str) -> Iterator[tuple[str, str]]:
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        yield "", code
        return
    for token, text in lexer.get_tokens(code):
        name = ".".join(token)
        style = next((each for prefix, each in CLASSES.items() if name.startswith(prefix)), "")
        if language in ("c", "cpp") and name.startswith(("Name", "Keyword")):
            style = next(
                (k for k, words in OPENCL_WORDS.items() if re.fullmatch(words, text)), style
            )
        elif language == "cmake" and style == "string" and not text.startswith('"'):
            style = ""  # Pygments calls every argument a string.
        elif language == "powershell" and text == "default":
            style = ""  # Pygments takes the argument in `--preset default` for a keyword.
        yield style, text


def _console(text: str) -> str:
    html = []
    for index, part in enumerate(re.split(r"(?m)^\$ ((?:.*\\\n)*.*)", text)):
        if index % 2:
            html.append(f'<span class="prompt">$ </span><b class="command">{escape(part)}</b>')
        else:
            html.append(re.sub(r"(?m)^(PASS|FAIL|WRONG)\b", r'<b class="\1">\1</b>', escape(part)))
    return "".join(html)
