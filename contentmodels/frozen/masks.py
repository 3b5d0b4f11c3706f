"""Names by their capitals alone."""

from contentmodels.text import masking
from contentmodels.text.calendar_words import MONTHS, SHORT_MONTHS, WEEKDAYS
from contentmodels.text.languages import stop_words

_DATE_WORDS = {*WEEKDAYS, *MONTHS, *SHORT_MONTHS}


def masked_as_names(tokens: list[str], language: str = "en") -> list[bool]:
    """Tell which tokens get the mask of a name, by their capitals.

    A sentence's first word counts only if the second has a capital too. Text that is all in
    capitals, and German, which capitalises every noun, have no names.
    """
    if language == "de" or not any(token.islower() for token in tokens):
        return [False] * len(tokens)
    stop = stop_words(language)
    flags = [
        token[0].isupper() and token not in _DATE_WORDS and token.lower() not in stop
        for token in tokens
    ]
    flags[0] = flags[0] and (any(flags[1:2]) or tokens[0].isupper())
    return flags


def mask(tokens: list[str], language: str = "en") -> list[str]:
    return masking.mask(tokens, masked_as_names(tokens, language))
