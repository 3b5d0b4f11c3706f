"""A sentence as words, which may be deleted, and the marks that stand between them."""

import re
from dataclasses import dataclass
from typing import Protocol

from contentmodels.english.figures.times import Time
from contentmodels.english.quotations import Quotation
from contentmodels.text.marks import final_mark
from contentmodels.text.short_forms import ends_in_short_form

_RUN = re.compile(r"(?:\d[–—]\d|[^\s–—-]|(?<!-)-(?!-))+")  # up to white space or a dash
_OPENING = "\"“‘'`([«_*•"
_CLOSING = "\"”’'`)]»,;:!?…_*"
_SYMBOLS = ("&", "%", "$", "£", "€")


@dataclass(frozen=True)
class Word:
    """`text` stands from `start` to `end`. `before` and `after` reach to the words beside it."""

    text: str
    start: int
    end: int
    before: str
    after: str
    is_year: bool

    @property
    def plain(self) -> str:
        """The word in lower case, with a straight apostrophe."""
        return self.text.lower().replace("’", "'")


class Parsable(Protocol):
    """What the parser takes from a `SentenceReading`."""

    text: str

    @property
    def offsets(self) -> list[tuple[int, int]]: ...

    @property
    def quotations(self) -> list[Quotation]: ...

    @property
    def times(self) -> tuple[Time, ...]: ...


def split_words(reading: Parsable) -> list[Word]:
    """Words keep their hyphens, their apostrophes, and the stop of an abbreviation."""
    sentence = reading.text
    closing_marks = {reading.offsets[one.end][0] for one in reading.quotations if one.is_closed}
    year_ends = {reading.offsets[one.end - 1][1] for one in reading.times if "year" in one.values}
    runs = [
        run
        for run in _RUN.finditer(sentence, 0, final_mark(sentence) + 1 or len(sentence))
        if any(map(str.isalnum, run.group())) or run.group() in _SYMBOLS
    ]
    spans = []
    for run in runs:
        text = run.group().lstrip(_OPENING)
        start = run.end() - len(text)
        word = text.rstrip(_CLOSING + ".")
        rest = text[len(word) :]
        is_abbreviation = run is not runs[-1] or ends_in_short_form(f"{word}.")
        if rest[:1] == "." and rest[1:2] in ("", ",", ";", ":") and is_abbreviation:
            word += "."
        elif rest[:1] in ("'", "’") and rest[1:2] != "'" and word[-1] == "s":
            word += "" if start + len(word) in closing_marks else rest[0]
        spans.append((start, start + len(word)))
    edges = [0, *(edge for span in spans for edge in span), len(sentence)]
    return [
        Word(
            sentence[start:end],
            start,
            end,
            before=sentence[edges[2 * i] : start],
            after=sentence[end : edges[2 * i + 3]],
            is_year=end in year_ends,
        )
        for i, (start, end) in enumerate(spans)
    ]
