"""What makes a sentence unfit for a summary."""

from enum import IntEnum


class Flaw(IntEnum):
    """How badly a sentence reads out of its place, from not at all to worst."""

    NONE = 0
    DANGLING = 1  # it likely needs another sentence than the opening: "But he denied that."
    FRAGMENT = 2  # a headline, a list item, a question, or part of a longer quotation
    BOILERPLATE = 3  # no part of the article: a byline, a note to editors, a row of dots
