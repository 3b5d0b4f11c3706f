"""Numbers that only point to something else: a citation's key, or "Table 3"."""

import re

from contentmodels.english.spans import token_offsets
from contentmodels.text.marks import RAISED_NUMBER

_KEY = r"(?:[1-9]\d{0,2}|[A-Z][A-Za-z+]{1,6}\d\d[a-z]?)"
KEYS = (
    rf"(?<!\w)\[ ?\^?{_KEY}(?: ?[-–,;] ?{_KEY}){{0,30}}(?:, pp?\. ?[\d–-]{{1,9}})? ?\]"
    r"|(?<=[a-z]{3})\[\^?[1-9]\d{0,2}(?:[-–,] ?\d{1,3}){0,30}\]"
    r"|\[[^\[\]@]{0,20}@[^\[\]]{1,200}\]|\\cite[a-z]{0,6}\{[^{}]{1,200}\}"
    rf"|(?<=[a-z.,]{{3}}){RAISED_NUMBER}"
)
KEYED = re.compile(KEYS)
_LABEL = r"(?:\d{1,2}(?:\.\d{1,2}){0,3}[a-z]?|[IVX]{1,4}|[A-H])"
NUMBERED_PART = re.compile(
    r"\b((?i:sec(?:tion)?|subsection|chapter|fig(?:ure)?|table|eqn?|equation|algorithm|appendix"
    r"|example|theorem|lemma|definition|step))s?\.? ?"
    rf"(?:\({_LABEL}\)|{_LABEL}\b)|§ ?{_LABEL}\b"
)


def find_labels(text: str, tokens: list[str]) -> list[int]:
    """The places of their tokens."""
    found = (one for pattern in (KEYED, NUMBERED_PART) for one in pattern.finditer(text))
    marked = {at for one in found for at in range(*one.span())}
    offsets = enumerate(token_offsets(text, tokens)) if marked else ()
    return [at for at, (start, _) in offsets if start in marked]
