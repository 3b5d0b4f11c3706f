"""What makes a sentence unfit for a summary."""

from enum import IntEnum

from contentmodels.documents import Sentence
from contentmodels.text.datelines import dateline_of


class Flaw(IntEnum):
    """How badly a sentence reads out of its place, from not at all to worst."""

    NONE = 0
    DANGLING = 1  # it likely needs another sentence than the opening: "But he denied that."
    FRAGMENT = 2  # a headline, a list item, a question, or part of a longer quotation
    BOILERPLATE = 3  # no part of the article: a byline, a note to editors, a row of dots


def without_dateline(sentence: Sentence, source: str, index: int) -> Sentence:
    """Cut a dateline off the front of sentence `index` of `source`, keeping the offsets true."""
    if not (dateline := dateline_of(sentence.text, index)):
        return sentence
    start = sentence.start
    for word in dateline.split():
        start = source.index(word, start) + len(word)
    rest = sentence.text[len(dateline) :]
    return Sentence(rest, source.index(rest[0], start), sentence.end)
