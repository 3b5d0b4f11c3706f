"""Whether a line has the form of a whole statement, in any language."""

from contentmodels.text.marks import final_mark

MIN_WORDS = 5  # of a statement
QUESTION_MARKS = ("?", "？", "؟")

_NO_STATEMENTS = (*QUESTION_MARKS, ";", "…", "...", ". .")  # ";" is the Greek question mark


def is_statement(text: str) -> bool:
    """Tell a statement from a headline, a list item or a question."""
    return (mark := final_mark(text)) >= 0 and not (
        text.endswith(_NO_STATEMENTS, 0, mark + 1)
        or text.split(maxsplit=1)[0].islower()
        or text[0] in "([_-–—•*,;:.&"
        or text.count("(") != text.count(")")
        or text.startswith(("Q. ", "Q: ", "A: "))
    )
