"""The marks between words: those that part phrases, and those that enclose them."""

import re
from collections.abc import Sequence

from contentmodels.english.parser.words import Word

_SEPARATOR = re.compile(r"[,;:]|[-–—_]+")
_DASH = re.compile(r"[-–—_]")
_OPENER = re.compile(r"""(?:``|["“‘'`«(\[])(?=["“‘'`«(\[]*$)""")
_CLOSER = re.compile(r"""''|["”’'»)\]]""")


def separator(gap: str) -> re.Match[str] | None:
    """The first comma, colon, semicolon or dash in a gap between words."""
    return _SEPARATOR.search(gap)


def openers(word: Word) -> list[range]:
    """The places in the sentence of the marks that cling to a word's front, whatever they mean."""
    return _places(_OPENER, word.before, word.start - len(word.before))


def closers(word: Word) -> list[range]:
    """The places of those that cling to its end."""
    return _places(_CLOSER, word.after.split(" ")[0], word.end)


def enclosures(words: Sequence[Word]) -> list[range]:
    """The words of each bracket and pair of dashes.

    A bracket that lacks one of its marks runs to the edge of the sentence.
    """
    found, opened = [], []
    for i, word in enumerate(words):
        opened += [i] * sum(map(word.before.count, "(["))
        notes = word.after.count("[") if i == len(words) - 1 else 0  # they close their own
        for _ in range(sum(map(word.after.count, ")]")) - notes):
            found.append(range(opened.pop() if opened else 0, i + 1))
    dashes = [i for i, word in enumerate(words) if i and _DASH.search(word.before)]
    found += [range(*dashes)] if len(dashes) == 2 else []
    return found + [range(first, len(words)) for first in opened]


def _places(pattern: re.Pattern[str], gap: str, start: int) -> list[range]:
    return [range(start + mark.start(), start + mark.end()) for mark in pattern.finditer(gap)]
