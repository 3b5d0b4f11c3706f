"""Numbers that only point to something else: a citation's key, "Table 3" or "Flight 447"."""

import re

from contentmodels.english.spans import token_offsets
from contentmodels.text.marks import RAISED_NUMBER

# A number after one of these names a thing, and counts nothing.
LABELS = frozenset(("flight", "route", "highway", "interstate", "room", "gate", "boeing", "page"))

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
    """The places of the tokens of keys, and of a text's numbered parts."""
    found = (one for pattern in (KEYED, NUMBERED_PART) for one in pattern.finditer(text))
    marked = {at for one in found for at in range(*one.span())}
    offsets = enumerate(token_offsets(text, tokens)) if marked else ()
    return [at for at, (start, _) in offsets if start in marked]


def is_part_of_name(text: str, words: list[str], i: int, has_unit: bool) -> bool:
    """Tell whether the number at i only names a thing: "Flight 447", "COVID-19", "No. 4"."""
    if words[i - 1] in ("-", "/", ".", "#"):
        return words[i - 2] + words[i - 1] + words[i] in text.lower() or words[i - 2] == "no"
    return words[i - 1] in LABELS and words[i][0].isdigit() and not has_unit
