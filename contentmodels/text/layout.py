"""Blocks that no sentence crosses: paragraphs, list items and lines that stand alone."""

import re
from collections.abc import Iterator
from itertools import pairwise

from contentmodels.text.abbreviations import DANGLING, OPENERS, TITLES
from contentmodels.text.marks import is_finished

Span = tuple[int, int]

_BREAKS = "\n\r\v\f\x85\u2028\u2029"
LINE_BREAK = re.compile(rf"\r\n|[{_BREAKS}]")
PARAGRAPH_BREAK = re.compile(
    rf"[{_BREAKS}](?:(?<=\u2029)|(?:(?<=\r)\n)?+[^\S{_BREAKS}]*+(?:{LINE_BREAK.pattern}))"
)
_LINE = re.compile(rf"\S[^{_BREAKS}]*+")
DASH_BULLETS, DOT_BULLETS = "-*+–", "•‣◦▪■●·"
_BULLET = re.compile(rf"(?:[{DASH_BULLETS}]\s|[{DOT_BULLETS}])\s*+")
_COUNT = r"\d{1,3}(?:\.\d\d?|[a-h])?"
_MARKER = re.compile(
    rf"(?:[(\[]?(?P<closed>{_COUNT}|[A-Za-z]|[ivx]{{2,4}}|[IVX]{{2,4}})[)\]]"
    rf"|(?P<number>{_COUNT})(?:[.:](?!\d)| [-–](?= \D))|(?P<letter>[a-z])\.(?=\s))\s*+"
)
# The number of a heading may have more levels than an item's, and needs no mark after it.
SECTION_NUMBER = r"(?:\d{1,2}(?:\.\d{1,2}){0,3}\.?|[IVX]{1,4}\.|[A-H]\.)"
LONE_LABEL = re.compile(rf"\(?(?:{SECTION_NUMBER}|[a-zA-Z]\.)(?<=\.)")  # its stop ends no sentence
_ARTICLES_AND_PRONOUNS = frozenset({"a", "an", "the", "it", "he", "she", "we", "they", "this"})
_FULL_LINE = 0.7  # of the longest line: wrapping would not have left a line shorter than this
_WIDEST_WRAP = 160


def lines(text: str) -> list[Span]:
    """Return the span of each line that is not blank, without the white space around it."""
    return [(m.start(), m.start() + len(m.group().rstrip())) for m in _LINE.finditer(text)]


def blocks(text: str) -> Iterator[Span]:
    """Yield the span of each block. A list item's bullet is left out, and its number is kept."""
    for paragraph in _paragraphs(text):
        first = paragraph[0][0]
        for line in _block_openers([text[start:end] for start, end in paragraph]):
            yield _without_bullet(text, first, paragraph[line - 1][1])
            first = paragraph[line][0]
        yield _without_bullet(text, first, paragraph[-1][1])


def list_marker(line: str) -> re.Match[str] | None:
    """The bullet, or the number or letter, that opens a line. Its last group is such a label."""
    return _BULLET.match(line) or _MARKER.match(line)


def is_list_item(line: str) -> bool:
    return list_marker(line) is not None


def _paragraphs(text: str) -> Iterator[list[Span]]:
    paragraph: list[Span] = []
    for start, end in lines(text):
        if paragraph and PARAGRAPH_BREAK.search(text, paragraph[-1][1], start):
            yield paragraph
            paragraph = []
        paragraph.append((start, end))
    if paragraph:
        yield paragraph


def _without_bullet(text: str, start: int, end: int) -> Span:
    bullet = _BULLET.match(text, start, end)
    return (bullet.end() if bullet else start), end


def _block_openers(paragraph: list[str]) -> Iterator[int]:
    """Yield the lines, after the first, whose line break was meant and is not mere wrapping."""
    if len(paragraph) == 1:
        return
    marked = list(map(is_list_item, paragraph))
    is_list = sum(marked) > 1
    runs_on = [_runs_on(line, following) for line, following in pairwise(paragraph)]
    finished = list(map(is_finished, paragraph))
    width = max(map(len, paragraph))
    wrapped = any(runs_on) and width <= _WIDEST_WRAP
    line_by_line = not wrapped and (all(finished) or not any(finished) or width > _WIDEST_WRAP)
    for i, (line, following) in enumerate(pairwise(paragraph)):
        if marked[i + 1] and (is_list or line.endswith(":")):
            yield i + 1
        elif runs_on[i]:
            continue
        elif line_by_line:
            yield i + 1
        elif not finished[i]:
            word = following.split(None, 1)[0]
            short = len(line) + len(word) < _FULL_LINE * width
            headline = i == 0 and not wrapped and _opens_sentence(word)
            if short or headline:
                yield i + 1


def _runs_on(line: str, following: str) -> bool:
    last = line.rsplit(None, 1)[-1].lower()
    if last.endswith("."):
        return last[:-1] in TITLES
    return following[0].islower() or last in DANGLING or last[-1] in ",-，、"


def _opens_sentence(word: str) -> bool:
    return word.istitle() and (word.lower() in _ARTICLES_AND_PRONOUNS or word.lower() in OPENERS)
