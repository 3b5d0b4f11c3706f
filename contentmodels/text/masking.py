"""The symbol under which a content model counts a token, as other tasks count it under its stem.

A mask pools the counts of tokens that are spelled alike, so that a kind of fact is learned and not
one event's figures. It goes by that one token, and says nothing of what a sentence means: "2000"
has one mask as a year and as a count. Stored vocabularies depend on it.
"""

from contentmodels.text.calendar_words import MONTHS, SHORT_MONTHS, WEEKDAYS
from contentmodels.text.tokens import is_figure

NAME, NUMBER, DATE, OTHER = "<name>", "<number>", "<date>", "<unknown>"

_DATE_WORDS = {*WEEKDAYS, *MONTHS, *SHORT_MONTHS}


def is_year(token: str) -> bool:
    return len(token) == 4 and token.isdigit() and token[:2] in ("18", "19", "20")


def mask_figure(token: str) -> str:
    """Return the mask of a number or date, and any other token in lower case."""
    if is_figure(token):
        return DATE if is_year(token) else NUMBER
    return DATE if token in _DATE_WORDS else token.lower()


def mask_unknown(token: str) -> str:
    """Return the mask of a word that a model lacks. Those with a capital are counted apart."""
    return NAME if token[0].isupper() else OTHER
