"""A sentence as words, which may be deleted, and the marks that stand between them."""

import re
from dataclasses import dataclass

from contentmodels.english.quotations import find_quotations
from contentmodels.english.spans import token_offsets
from contentmodels.text.tokens import tokenize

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

    @property
    def plain(self) -> str:
        """The word in lower case, with a straight apostrophe."""
        return self.text.lower().replace("’", "'")


def _closing_marks(sentence: str) -> set[int]:
    """Where the marks stand that close a quotation, and so are no plural's apostrophe."""
    tokens = tokenize(sentence)
    ends = [one.end for one in find_quotations(sentence, tokens) if one.is_closed]
    offsets = token_offsets(sentence, tokens) if ends else []
    return {offsets[end][0] for end in ends}


def split_words(sentence: str) -> list[Word]:
    """Words keep their hyphens, their apostrophes, and the stop of an abbreviation."""
    runs = [
        run
        for run in _RUN.finditer(sentence)
        if any(map(str.isalnum, run.group())) or run.group() in _SYMBOLS
    ]
    spans, closing_marks = [], _closing_marks(sentence)
    for run in runs:
        text = run.group().lstrip(_OPENING)
        start = run.end() - len(text)
        word = text.rstrip(_CLOSING + ".")
        rest = text[len(word) :]
        is_abbreviation = run is not runs[-1] or re.search(r"\.[A-Za-z]$", word)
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
        )
        for i, (start, end) in enumerate(spans)
    ]
