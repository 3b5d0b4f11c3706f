"""Whether a line has the form of a whole statement, in any language."""

import re

MIN_WORDS = 5  # of a statement
QUESTION_MARKS = ("?", "？", "؟")

_ENDS = re.compile(r"""(?<!\.\.)(?<!\. )[.!。！।۔][\s"”“’'»」』)]{0,4}$""")
_RUN_IN_HEADING = re.compile(r"[A-Z][A-Z-]+(?: [A-Z][A-Z-]+){3}.{0,200}[a-z]{3}")


def is_sentence(text: str) -> bool:
    """Tell a sentence of any kind from a headline or a label, by the mark at its end."""
    return text.rstrip("\"”“’'»」』)] ").endswith(tuple(".!?…。！？।۔"))


def is_statement(text: str) -> bool:
    """Tell a statement from a headline, a list item or a question."""
    return bool(_ENDS.search(text[-8:])) and not (
        text.split(maxsplit=1)[0].islower()
        or text[0] in "([_-–—•*,;:.&"
        or text.count("(") != text.count(")")
        or text.startswith(("Q. ", "Q: ", "A: "))
        or _RUN_IN_HEADING.match(text)  # a heading that has run into its paragraph
    )
