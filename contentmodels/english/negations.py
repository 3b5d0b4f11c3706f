"""The words by which a sentence denies something."""

from contentmodels.english.figures.labels import is_number_sign
from contentmodels.english.spans import Span
from contentmodels.english.word_lists import words

_DENIALS = words("not no never 't cannot nobody none neither nor nothing nowhere")
_AUXILIARIES = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}  # the others stay whole


def find_negations(lower: list[str]) -> list[Span]:
    """The "No." of "No. 4" is none."""
    return [
        Span(at, at + 1)
        for at, word in enumerate(lower)
        if word in _DENIALS and not is_number_sign(lower, at)
    ]


def auxiliary_of(token: str) -> str:
    """The auxiliary in the token before a "'t": "did" in "didn", "will" in "won"."""
    return _AUXILIARIES.get((stem := token[:-1]).lower(), stem) if token[-1] in "nN" else token


def spelled_out(tokens: list[str]) -> list[str]:
    """The tokens with "did not" for "didn't" or "did n't", and "can not" for "cannot"."""
    spelled: list[str] = []
    for token in tokens:
        if token.lower() == "'t" and spelled and spelled[-1][-1] in "nN":
            before = spelled.pop()
            before = spelled.pop() + before if len(before) == 1 and spelled else before
            spelled += filter(None, [auxiliary_of(before), "not"])
        else:
            spelled += ["can", "not"] if token.lower() == "cannot" else [token]
    return spelled
