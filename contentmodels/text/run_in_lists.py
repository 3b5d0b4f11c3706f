"""Numbered lists that lost their line breaks: "Two faults: 1. A door stuck. 2. A lamp failed."."""

import re
from collections.abc import Iterator

from contentmodels.text.abbreviations import (
    ABBREVIATIONS,
    AFTER_ORDINALS,
    BEFORE_NUMBERS,
    ORDINAL_LANGUAGES,
)
from contentmodels.text.layout import Span
from contentmodels.text.marks import CONTEXT, OPENING, is_finished

_MARKER = re.compile(r"(?<!\S)\(?(\d{1,2}|[a-z])([.)])\s++(?=(\S{1,20}))")
# Most blocks have no "2." or "b)". A pattern that starts with one character finds that out quickly.
_SECOND_MARKERS = [re.compile(rf"\{closer}(?<=[\s(][2b].)\s") for closer in ".)"]
_BEFORE_NUMBERS = BEFORE_NUMBERS | ABBREVIATIONS | {"p"}


def list_items(block: str, language: str) -> Iterator[Span]:
    """Yield the parts of the block between the markers of its lists: with none, all of it."""
    start = 0
    if any(second.search(block) for second in _SECOND_MARKERS):
        for marker in _markers(block, language):
            yield start, marker.start()
            start = marker.end()
    yield start, len(block)


def _markers(block: str, language: str) -> Iterator[re.Match[str]]:
    """Yield the markers that count up from 1 or "a", at least twice, each before a capital.

    Each follows the end of a sentence. If a colon opens the list, the items need no full stops,
    except in a language that writes its ordinals as "2.".
    """
    run: list[re.Match[str]] = []
    after_colon = False
    for marker in _MARKER.finditer(block):
        label, closer, word = marker.groups()
        if not word.lstrip(OPENING)[:1].isupper() or word.lower().strip(".,") in AFTER_ORDINALS:
            continue
        before = block[max(0, marker.start() - CONTEXT) : marker.start()].rstrip()
        at_break = not before or before[-1] in ":;" or _ends_sentence(before)
        may_follow = at_break or (after_colon and language not in ORDINAL_LANGUAGES)
        if label in ("1", "a") and at_break:
            yield from run if len(run) > 1 else ()
            run, after_colon = [marker], before.endswith(":")
        elif run and (label, closer) == (_next_label(run[-1][1]), run[-1][2]) and may_follow:
            run.append(marker)
    yield from run if len(run) > 1 else ()


def _ends_sentence(before: str) -> bool:
    """In "see Fig. 2. It shows", the number is no marker."""
    shortened = before.split()[-1].lstrip(OPENING).lower().removesuffix(".") in _BEFORE_NUMBERS
    return is_finished(before) and not shortened


def _next_label(label: str) -> str:
    return str(int(label) + 1) if label.isdigit() else chr(ord(label) + 1)
