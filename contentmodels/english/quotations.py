"""Quotations, and who is said to speak, in quotation marks or not."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from contentmodels.english.spans import Span, token_offsets
from contentmodels.english.word_lists import RARER_SPEECH_VERBS, SPEECH_VERBS

_SIGNS_OF_SPEECH = frozenset((*SPEECH_VERBS, *RARER_SPEECH_VERBS, "according"))
_SUBJECT_REACH = 25  # tokens before a verb of speech
_MOST_UNMARKED = 6  # sentences in a row that stand inside a quotation with no mark of their own

# A mark closes if it clings to what stands before it, and opens if to what stands after.
_MARK = re.compile(
    r"""(?P<closing>[”»]|''|(?<=[^\s(\[:—–-])"(?!\w)|(?<=[,.?!] )"(?= |$))|["“„«]|``"""
)
_INCHES = re.compile(r"""(?<=\d)["”] ?\w""")
_OPENING_SINGLE = re.compile(r"""(?<!\S)['‘`](?=[^\W\d])""")
_CLOSING_SINGLE = re.compile(r"""(?<=[,.?!])['’]|(?<=[^\Ws])['’](?!\w)""")

# Over the `outline` of a sentence's noun phrases.
_SUBJECT = re.compile(r"(?P<speaker>M*+H)(?:[op]M*+H){0,3}(?:,[^,\"]++,(?:M*+H,)?)?w?[rx]{0,3}$")
_AFTER_VERB = re.compile(r"(?P<speaker>M*+H)(?=[,.;op]|$)")


@dataclass(slots=True, unsafe_hash=True)
class Quotation(Span):
    """The tokens between two marks. One that runs over from or into another sentence lacks one."""

    is_opened: bool = True
    is_closed: bool = True


@dataclass(slots=True, unsafe_hash=True)
class Speaker(Span):
    """The words for who speaks. `key` is the last in lower case, and `verb` the verb's place."""

    key: str
    verb: int


class _Quoting(Protocol):
    """A sentence's reading."""

    @property
    def quotations(self) -> list[Quotation]: ...


def find_quotations(text: str, tokens: list[str]) -> Iterator[Quotation]:
    if '"' in tokens:
        marks = [at for at, token in enumerate(tokens) if token == '"']
        if len(marks) == 1 and _INCHES.search(text):
            return
        first = _MARK.search(text)
        if first and first["closing"] and marks[0]:
            yield Quotation(0, marks.pop(0), is_opened=False)
    elif ("'" in tokens or "`" in tokens) and _OPENING_SINGLE.search(text):
        marks = _single_marks(text, tokens)
    else:
        return
    for opening, closing in zip(marks[::2], [*marks[1::2], len(tokens)], strict=False):
        if opening + 1 < closing:
            yield Quotation(opening + 1, closing, is_closed=closing < len(tokens))


def _single_marks(text: str, tokens: list[str]) -> list[int]:
    """The places of single quotation marks, opening and closing in turn, and of no apostrophe."""
    marks: list[int] = []
    after_s = 0  # the last that may be a plural's apostrophe
    for at, (start, _) in enumerate(token_offsets(text, tokens)):
        if (_CLOSING_SINGLE if len(marks) % 2 else _OPENING_SINGLE).match(text, start):
            marks.append(at)
        elif tokens[at] == "'" and text[start - 1] == "s":
            after_s = at
    return [*marks, after_s] if len(marks) % 2 and after_s > marks[-1] else marks


def starts_in_quotation(readings: Sequence[_Quoting]) -> list[bool]:
    """Tell for each sentence of a text whether it starts inside a quotation."""
    inside, left_open = [False] * len(readings), None
    for i, reading in enumerate(readings):
        if not reading.quotations:
            continue
        first = reading.quotations[0]
        inside[i] = not first.is_opened
        goes_on = inside[i] or first.start == 1  # a new paragraph repeats the opening mark
        if left_open is not None and goes_on and i - left_open - 1 <= _MOST_UNMARKED:
            inside[left_open + 1 : i] = [True] * (i - left_open - 1)
        left_open = None if reading.quotations[-1].is_closed else i
    return inside


def find_attributions(lower: list[str], quoted: list[Quotation]) -> list[int]:
    if _SIGNS_OF_SPEECH.isdisjoint(lower):
        return []
    places = [at for at, word in enumerate(lower) if word in _SIGNS_OF_SPEECH]
    return [at for at in places if not any(one.start <= at < one.end for one in quoted)]


def find_speakers(lower: list[str], outline: str, attributions: list[int]) -> Iterator[Speaker]:
    """Read "Orrel said", "said Dana Orrel" and "according to Orrel" alike."""
    for verb in attributions:
        word = lower[verb]
        found = None
        if word == "according":
            found = _AFTER_VERB.match(outline, verb + 2)
        elif outline[verb - 1] in "\",'":
            found = _AFTER_VERB.match(outline, verb + 1)
        if not found and word != "according":
            found = _SUBJECT.search(outline, max(0, verb - _SUBJECT_REACH), verb)
        if found:
            start, end = found.span("speaker")
            yield Speaker(start, end, lower[end - 1], verb)
