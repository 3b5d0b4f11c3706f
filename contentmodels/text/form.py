"""Whether a line has the form of a whole statement or of a question, in any language."""

from contentmodels.text.layout import DASH_BULLETS, DOT_BULLETS
from contentmodels.text.marks import final_mark

MIN_WORDS = 5  # of a statement

_QUESTION_MARKS = ("?", "？", "؟", ";", "\u037e")  # the last two are Greek
_NO_OPENINGS = f"([_—,;:.&{DASH_BULLETS}{DOT_BULLETS}"
_TRAILING_OFF = ("…", "...", ". .")


def is_question(text: str) -> bool:
    return text.endswith(_QUESTION_MARKS, 0, final_mark(text) + 1)


def has_full_stop(text: str) -> bool:
    """Tell whether it ends as a sentence that neither asks nor trails off."""
    end = final_mark(text) + 1
    return end > 0 and not text.endswith(_QUESTION_MARKS + _TRAILING_OFF, 0, end)


def has_unpaired_bracket(text: str) -> bool:
    return text.count("(") != text.count(")") or text.count("[") != text.count("]")


def is_statement(text: str) -> bool:
    """Tell a statement from a headline, a question, or what opens with a stray mark."""
    return has_full_stop(text) and not (
        text.split(maxsplit=1)[0].islower()
        or text[0] in _NO_OPENINGS
        or has_unpaired_bracket(text)
        or text.startswith(("Q. ", "Q: ", "A: "))
    )
