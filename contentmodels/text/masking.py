"""The symbols under which a content model pools the counts of tokens that are spelled alike.

So it learns a kind of fact, and not one event's figures. Stored vocabularies depend on them. A
reading's `masked` uses the same symbols for the names and dates that it has found.
"""

from contentmodels.text.tokens import is_figure

NAME, NUMBER, DATE, OTHER = "<name>", "<number>", "<date>", "<unknown>"
CAPITALISED = NAME  # a vocabulary has either, so files store both in one place


def mask_figure(token: str) -> str:
    """Return one mask for all that is written in digits, and any other token in lower case."""
    return NUMBER if is_figure(token) else token.lower()


def mask_unknown(token: str) -> str:
    """Return the mask of a word that a model lacks. Those with a capital are counted apart."""
    return CAPITALISED if token[0].isupper() else OTHER
