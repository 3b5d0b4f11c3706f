"""The words by which a sentence denies something."""

import re

from contentmodels.english.spans import Span
from contentmodels.english.word_lists import words

_DENIALS = words("not no never 't cannot nobody none neither nor nothing nowhere")
_CONTRACTED = re.compile(r"(?i)\b(ca|wo)? ?n['’]t\b|(?<=[a-z])n['’]t\b|\b(ca)nnot\b")
_AUXILIARIES = {"ca": "can", "wo": "will"}  # the others stay whole before "n't"


def find_negations(lower: list[str]) -> list[Span]:
    return [Span(at, at + 1) for at, word in enumerate(lower) if word in _DENIALS]


def auxiliary_of(token: str) -> str:
    """The auxiliary in the token before a "'t": "did" in "didn", "will" in "won"."""
    return _AUXILIARIES.get(stem := token.removesuffix("n"), stem)


def spelled_out(text: str) -> str:
    """The text with "did not" for "didn't", and "can not" for "cannot"."""
    return _CONTRACTED.sub(
        lambda found: f"{_AUXILIARIES.get((found[1] or found[2] or '').lower(), '')} not", text
    )
