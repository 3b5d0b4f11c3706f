"""Numbers that only point to something else: a note, an address, "Table 3", "Flight 447"."""

import re

from contentmodels.english.spans import token_offsets
from contentmodels.text.marks import RAISED_NUMBER
from contentmodels.text.notes import hide_notes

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
FORMULA = re.compile(r"\$\$?[^$\s\d][^$]{0,300}\$\$?(?!\d)|\\\(.{1,300}?\\\)")
ADDRESS = re.compile(r"\b(?:https?://|www\.)\S+")
_SIGNS = ("[", "$", "\\", "://", "www.")  # of all but a numbered part and a raised number


def find_labels(text: str, tokens: list[str]) -> list[int]:
    """The places of the tokens of keys, note marks, formulas, addresses and numbered parts."""
    has_sign = not text.isascii() or any(map(text.__contains__, _SIGNS))
    patterns = (NUMBERED_PART, KEYED, FORMULA, ADDRESS) if has_sign else (NUMBERED_PART,)
    found = (one for pattern in patterns for one in pattern.finditer(text))
    marked = {at for one in found for at in range(*one.span())}
    if has_sign or text[-1:].isdigit():
        marked.update(at for at, one in enumerate(hide_notes(text)) if one != text[at])
    offsets = enumerate(token_offsets(text, tokens)) if marked else ()
    return [at for at, (start, _) in offsets if start in marked]


def is_number_sign(words: list[str], i: int) -> bool:
    """Tell the "No" of "No. 4"."""
    return words[i : i + 2] == ["no", "."] and "".join(words[i + 2 : i + 3])[:1].isdigit()


def is_part_of_name(text: str, words: list[str], i: int, has_unit: bool) -> bool:
    """Tell whether the number at i only names a thing: "Flight 447", "COVID-19", "No. 4"."""
    if words[i - 1] in ("-", "/", ".", "#"):
        joined = words[i - 2] + words[i - 1] + words[i]
        return is_number_sign(words, i - 2) or joined in text.lower()
    return words[i - 1] in LABELS and words[i][0].isdigit() and not has_unit


def is_year_in_name(text: str, tokens: list[str], words: list[str], i: int) -> bool:
    """Tell "Flight 1998" and "COVID-2019" from "mid-2019", which is a time."""
    may_name = (
        words[i - 1] in LABELS
        or is_number_sign(words, i - 2)
        or (i > 1 and tokens[i - 2].isupper())
    )
    return may_name and is_part_of_name(text, words, i, has_unit=False)
