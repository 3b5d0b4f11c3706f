"""Sentence boundaries: Punkt within each block of the layout, corrected by a few rules.

Punkt gets our word lists in place of nupunkt's own model, which was learned from legal text
and takes "week", "day" and "cancer" for abbreviations.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

from contentmodels.text import abbreviations as words
from contentmodels.text import languages
from contentmodels.text.false_ends import goes_on, openers
from contentmodels.text.layout import LONE_LABEL, Span, blocks
from contentmodels.text.marks import (
    ADDRESS_MARK,
    CONTEXT,
    NOTE,
    OPENING,
    SCRIPT_STOPS,
    blank_invisible,
    word_before,
)
from contentmodels.text.notes import hide_notes, past_spaced_notes
from contentmodels.text.run_in_lists import list_items
from contentmodels.text.short_forms import common_forms, is_shortened

if TYPE_CHECKING:
    from nupunkt import PunktSentenceTokenizer


# Punkt takes quadratic time on very long words and rows of dots; it sees only their ends.
_LONG_WORD_LENGTH = 60
_LONG_WORD = re.compile(rf"(?<!\S)\S{{{_LONG_WORD_LENGTH},}}+")
_ROW_OF_STOPS = re.compile(r"[.!?]\s++(?:[.!?]\s++){7,}+")
_KEPT_END = 8
# Patterns start with a mark, and look behind only then: that is many times quicker to search for.
_STOP = re.compile("[.!?…]")
_PLAIN_END = re.compile(
    r"""\.(?<=[A-Za-z]{3}\.)(?:["”]|'')?(?=\s++(?:["“]|``)?(?:[A-Z][a-z]++(?!\.)|[AI] ))"""
)
_SHORT_FORMS = words.TITLES | words.ABBREVIATIONS | words.CLOSING | words.CAPITALISED
_LOW_HIGH_QUOTE = re.compile(r"[“‘«](?<=[.!?].)(?!\S)")
_STRAY_CLOSER = re.compile(r"\s(?:[»”)\]]|'')(?!\S)")
_LETTERS = re.compile(r"[^\W_]+")
_BEYOND_LATIN = re.compile("[\u0370-\u1fff\u203c-\u2049\u2e2e-\uffff]")
# The full-width dot is also a decimal point. In Japanese, "と" ties a quotation to its verb.
_SCRIPT_STOP = re.compile(
    rf"[{SCRIPT_STOPS}．](?<![\dＡ-Ｚａ-ｚ]．)[{SCRIPT_STOPS}!?]*+(?:[”’」』）》»)]|[\"'](?!\S))*+"
    rf"(?!(?<=[」』])(?:と|って)){NOTE}{{0,8}}+"
)
# Keyboards give ";" for the Greek question mark, ":" for the Armenian stop and "|" for the danda.
_TYPED_STOP = re.compile(r"[;:|][\"”»)]?(?=\s++[\"“«(]?(\S))")
_TYPED_STOP_SCRIPTS = {";": "GREEK", ":": "ARMENIAN", "|": "DEVANAGARI"}
_LOST_SPACE = re.compile(
    rf"[.!?](?<=[a-z\d)%][.!?])[”)]?{NOTE}{{0,8}}+(?=“?(?:[A-Z][a-z]++[ ,'’]|[AI] ))"
)


def sentence_spans(text: str, language: str = "en") -> list[Span]:
    """Return the (start, end) of each sentence, without the white space around it.

    A piece with no letter or digit, such as a row of stars, is no sentence.
    """
    language, text, spans = languages.normalize(language), blank_invisible(text), []
    for offset, stop in _blocks_and_items(text, language):
        block, start = text[offset:stop], 0
        ends = {*_ends(block, language), *_script_ends(block, language), *_unspaced_ends(block)}
        for end in sorted(ends):
            piece = block[start:end]
            if _LETTERS.search(piece):
                first = offset + end - len(piece.lstrip())
                spans.append((first, offset + start + len(piece.rstrip())))
            start = end
    return spans


def _blocks_and_items(text: str, language: str) -> Iterator[Span]:
    for offset, stop in blocks(text):
        for start, end in list_items(text[offset:stop], language):
            yield offset + start, offset + end


@cache
def _punkt(language: str) -> "PunktSentenceTokenizer":
    from nupunkt import PunktParameters, PunktSentenceTokenizer
    from nupunkt.core.constants import ORTHO_MID_LC

    always = (PunktSentenceTokenizer.BREAK_RATE_MIN_COUNT,) * 2
    common = common_forms(language)
    parameters = PunktParameters(
        abbrev_types={*common.titles, *common.general, *words.CLOSING},
        abbrev_break_rates=dict.fromkeys(words.CLOSING, always),
        collocations={
            *product(words.CLOSING, words.NOT_AFTER_CLOSING),
            *product(["##number##"], words.AFTER_ORDINALS),
        },
        ortho_context=dict.fromkeys(openers(language), ORTHO_MID_LC),
    )
    return PunktSentenceTokenizer(parameters, include_common_abbrevs=False)


def _shorten(run: re.Match[str]) -> str:
    return (
        run.group()[:_KEPT_END].ljust(len(run.group()) - _KEPT_END, "x") + run.group()[-_KEPT_END:]
    )


def _for_punkt(block: str) -> str:
    """Return a text of the same length, without what misleads or slows Punkt."""
    plain = hide_notes(block)
    if max(map(len, plain.split()), default=0) >= _LONG_WORD_LENGTH:
        plain = _LONG_WORD.sub(_shorten, plain)
    plain = _ROW_OF_STOPS.sub(_shorten, plain).replace("\n", " ").replace("\r", " ")
    return plain if plain.isascii() else _LOW_HIGH_QUOTE.sub("”", plain)


def _ends(block: str, language: str) -> Iterator[int]:
    """Yield the plain ends, and what Punkt finds between them. It costs many times as much."""
    start = 0
    for end in [*_plain_ends(block, language), len(block)]:
        stretch = block[start:end]
        if _STOP.search("".join(stretch.rsplit(None, 1)[:1])):
            yield from (start + one for one in _punkt_ends(stretch, block, language))
        yield (start := end)


def _plain_ends(block: str, language: str) -> Iterator[int]:
    """Yield the full stops between a whole English word and a capital, which are never in doubt."""
    if language != "en" or block.startswith("["):  # a list of references is read as a whole
        return
    for stop in _PLAIN_END.finditer(block):
        word = word_before(block, stop.start())
        if word.isalpha() and word.lower() not in _SHORT_FORMS:
            yield stop.end()


def _punkt_ends(stretch: str, block: str, language: str) -> Iterator[int]:
    """Yield the ends that Punkt finds in a stretch of a block, and that no rule objects to."""
    plain, start = _for_punkt(stretch), 0
    has_capitals = len(stretch) < len(block) or not plain.islower()
    for _, end in list(_punkt(language).span_tokenize(plain))[:-1]:
        if LONE_LABEL.fullmatch(plain, start, end) or not plain[end : end + 1].isspace():
            continue
        before = plain[max(start, end - CONTEXT) : end].split()
        after = plain[end : end + CONTEXT].split(None, 2)
        cased = has_capitals and not plain[start : start + CONTEXT].lstrip()[:1].islower()
        if before and after and goes_on(before, after, cased, language):
            continue
        closer = _STRAY_CLOSER.match(plain, end)
        start = past_spaced_notes(plain, closer.end() if closer else end)
        yield start


def _script_ends(block: str, language: str) -> Iterator[int]:
    """Yield the ends at the marks of scripts other than Latin, whatever the language is."""
    if block.isascii() or not _BEYOND_LATIN.search(block):
        return
    yield from (stop.end() for stop in _SCRIPT_STOP.finditer(block))
    for stop in _TYPED_STOP.finditer(block):
        script, following = _TYPED_STOP_SCRIPTS[stop.group()[0]], stop[1]
        neighbours = word_before(block, stop.start()).rstrip("»”)")[-2:] + following
        in_script = len(neighbours) > 1 and all(
            unicodedata.name(letter, "").startswith(script) for letter in neighbours
        )
        if (in_script or (script, language) == ("GREEK", "el")) and not following.islower():
            yield stop.end()


def _unspaced_ends(block: str) -> Iterator[int]:
    """Yield the ends after which scraping lost the space."""
    for stop in _LOST_SPACE.finditer(block):
        last = word_before(block, stop.start())
        is_address = ADDRESS_MARK.search(last) or last.lstrip(OPENING).lower() == "www"
        if not is_shortened(last) and not is_address:
            yield stop.end()
