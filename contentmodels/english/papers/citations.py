"""A sentence's words with citations, cross-references and formulas made one token each.

Papers write these in many styles, and a model trained on one style has to read them all.
"""

import re

from contentmodels.english.word_lists import MONTHS
from contentmodels.text.tokens import tokenize

CITATION, CROSS_REFERENCE, FORMULA, NUMBER, ADDRESS = "CITE", "CREF", "EQN", "NUM", "URL"
PLACEHOLDERS = frozenset({CITATION, CROSS_REFERENCE, FORMULA, NUMBER, ADDRESS})

_NOT_NAMES = (
    "In|Since|From|By|Until|Before|After|Between|During|The|For|As|Of|See|Following|Unlike|Both|"
    "However|Recently|Similarly|Finally|Thus|Copyright|"
) + "|".join(MONTHS)
_NAME = (
    rf"\b(?:(?:van|von|de|der|den|di) ){{0,2}}(?!(?:{_NOT_NAMES})\b)"
    r"[A-ZÀ-Þ](?:['’][A-Z])?[a-zß-ž][\w-]{0,30}+"
)
_OTHERS = r",? et\.? al\b ?\.?"
_AUTHORS = rf"{_NAME}(?:{_OTHERS}|(?: ?, {_NAME}){{0,3}} ?,? (?:and|&) {_NAME})?"
_YEAR = r"(?:1[89]|20)\d\d[a-z]?\b"
_YEARS = rf"{_YEAR}(?: ?[,;] ?{_YEAR}){{0,5}}(?: ?[,:] ?(?:pp?\. ?)?\d{{1,4}}(?:[-–]\d{{1,4}})?\b)?"
_KEY = r"(?:[1-9]\d{0,2}|[A-Z][A-Za-z+]{1,6}\d\d[a-z]?)"
_KEYS = (
    rf"(?<!\w)\[ ?\^?{_KEY}(?: ?[-–,;] ?{_KEY}){{0,30}}(?:, pp?\. ?[\d–-]{{1,9}})? ?\]"
    r"|(?<=[a-z]{3})\[\^?[1-9]\d{0,2}(?:[-–,] ?\d{1,3}){0,30}\]"
    r"|\[[^\[\]@]{0,20}@[^\[\]]{1,200}\]|\\cite[a-z]{0,6}\{[^{}]{1,200}\}"
    r"|(?<=[a-z.,]{3})[¹²³⁰⁴-⁹][¹²³⁰⁴-⁹⁻,]{0,12}"
)
_CITED = re.compile(
    rf"(?P<authors>{_AUTHORS})(?P<owner> ?['’]s)? ?(?:[(\[] ?{_YEARS} ?[)\]]|,? ?{_YEARS})"
    rf"|(?P<team>{_NAME}{_OTHERS}|{_NAME} (?:and|&) {_NAME}(?= ?\[)|^{_NAME}(?= ?\[))"
    rf"(?: ?(?:{_KEYS}|\(\d{{1,3}}\)))?"
    rf"|{_KEYS}"
)
_RUN = re.compile(rf"{CITATION}(?: *+(?:[,;–-]|and\b)? *+{CITATION})++")
_BRACKETED = re.compile(rf"[(\[] *+(?:(?:e\.g\.|cf\.|see|also|,) *+){{0,4}}{CITATION} *+[)\]]")
_LABEL = r"(?:\d{1,2}(?:\.\d{1,2}){0,3}[a-z]?|[IVX]{1,4}|[A-H])"
_CROSS_REFERENCE = re.compile(
    r"\b((?i:sec(?:tion)?|subsection|chapter|fig(?:ure)?|table|eqn?|equation|algorithm|appendix"
    r"|example|theorem|lemma|definition|step))s?\.? ?"
    rf"(?:\({_LABEL}\)|{_LABEL}\b)|§ ?{_LABEL}\b"
)
_FORMULA = re.compile(r"\$\$?[^$\s\d][^$]{0,300}\$\$?|\\\(.{1,300}?\\\)")
_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S+")
_SHORT_FORMS = {"sec": "section", "fig": "figure", "eq": "equation", "eqn": "equation"}
_NEGATION = re.compile(r"(?i)\b(ca|wo)? ?n['’]t\b|(?<=[a-z])n['’]t\b|\b(ca)nnot\b")
_SURNAME = re.compile(r"[A-ZÀ-Þ][\w'’-]+")


def normal_tokens(sentence: str) -> tuple[list[str], set[str]]:
    """Return the sentence's tokens, and the surnames that its citations held."""
    names: set[str] = set()

    def cite(found: re.Match[str]) -> str:
        names.update(_SURNAME.findall(found["authors"] or found["team"] or ""))
        return f" {CITATION} 's " if found["owner"] else f" {CITATION} "

    text = _ADDRESS.sub(ADDRESS, _FORMULA.sub(f" {FORMULA} ", sentence))
    text = _RUN.sub(CITATION, _CITED.sub(cite, text))
    text = _CROSS_REFERENCE.sub(_cross_reference, _BRACKETED.sub(f" {CITATION} ", text))
    tokens = tokenize(_NEGATION.sub(_negation, text))
    return [NUMBER if token[0].isdigit() else token for token in tokens], names


def _cross_reference(found: re.Match[str]) -> str:
    noun = (found[1] or "section").lower()
    return f"{_SHORT_FORMS.get(noun, noun)} {CROSS_REFERENCE}"


def _negation(found: re.Match[str]) -> str:
    modal = (found[1] or found[2] or "").lower()
    return {"ca": "can not", "wo": "will not"}.get(modal, " not")
