"""The mistakes: each mutant differs from its source in one place."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

# An operator counts only with a space on each side, which leaves out the brackets of templates.
REPLACEMENTS = [
    (r" < ", " <= "),
    (r" <= ", " < "),
    (r" > ", " >= "),
    (r" >= ", " > "),
    (r" == ", " != "),
    (r" != ", " == "),
    (r" [+-] 1\b(?!\.)", ""),
    (r"(?<=\w) = 0;", " = 1;"),
    (r"_id\(0\)", "_id(1)"),
    (r"_id\(1\)", "_id(0)"),
    (r"(?<=\w)\[([a-z_]+)\]\[([a-z_]+)\]", r"[\2][\1]"),
    (r"\b([a-z_]+) \* ([a-z_]+) \+ ([a-z_]+)(?=\])", r"\3 * \2 + \1"),
    (r"\bbarrier\([^)]*\);", ";"),
]

DECLARATION = re.compile(r"(?<![\w:<])(size_t|uint|int) (\w+) = ([^;]*);")
COMMENT_OR_INCLUDE = re.compile(r"//[^\n]*|/\*.*?\*/|#include[^\n]*", re.DOTALL)


@dataclass(frozen=True)
class Mutant:
    line: int
    changed: str
    """The changed line, less its comment. It names the mutant wherever the line moves to."""
    text: str


def mutants_of(source: str) -> list[Mutant]:
    code = COMMENT_OR_INCLUDE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), source)
    found = []
    seen: Counter[str] = Counter()
    for start, end, new in sorted([*_replacements(code), *_narrowings(code)]):
        line = code.count("\n", 0, start)
        changed = (code[:start] + new + code[end:]).split("\n")[line].strip()
        changed = "(no barrier)" if changed == ";" else changed
        seen[changed] += 1
        changed += f"  (place {seen[changed]})" if seen[changed] > 1 else ""
        found.append(Mutant(line + 1, changed, source[:start] + new + source[end:]))
    return found


def _replacements(code: str) -> Iterator[tuple[int, int, str]]:
    for pattern, template in REPLACEMENTS:
        for match in re.finditer(pattern, code):
            if match.expand(template) != match[0]:
                yield match.start(), match.end(), match.expand(template)


def _narrowings(code: str) -> Iterator[tuple[int, int, str]]:
    """16 bits for a variable that grows with the data: an index into it, or a sum."""
    for match in DECLARATION.finditer(code):
        kind, name, value = match.groups()
        is_sum = value == "0" and re.search(rf"\b{name} \+=", code)
        if is_sum or re.search(r"get_(global|group)_id|\[", value):
            yield match.start(1), match.end(1), "short" if kind == "int" else "ushort"
