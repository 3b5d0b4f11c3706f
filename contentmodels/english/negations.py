"""The words by which a sentence denies something."""

from contentmodels.english.spans import Span
from contentmodels.english.word_lists import words

_DENIALS = words("not no never 't cannot nobody none neither nor nothing nowhere")


def find_negations(lower: list[str]) -> list[Span]:
    return [Span(at, at + 1) for at, word in enumerate(lower) if word in _DENIALS]
