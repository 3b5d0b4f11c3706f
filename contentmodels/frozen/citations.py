"""Citations by their own patterns for names and years."""

import re

from contentmodels.english.citations import CITATION
from contentmodels.english.figures.labels import KEYS
from contentmodels.english.word_lists import MONTHS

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
_CITED = re.compile(
    rf"(?P<authors>{_AUTHORS})(?P<owner> ?['’]s)? ?(?:[(\[] ?{_YEARS} ?[)\]]|,? ?{_YEARS})"
    rf"|(?P<team>{_NAME}{_OTHERS}|{_NAME} (?:and|&) {_NAME}(?= ?\[)|^{_NAME}(?= ?\[))"
    rf"(?: ?(?:{KEYS}|\(\d{{1,3}}\)))?"
    rf"|{KEYS}"
)
_SURNAME = re.compile(r"[A-ZÀ-Þ][\w'’-]+")


def with_citations(text: str) -> tuple[str, set[str]]:
    names: set[str] = set()

    def cite(found: re.Match[str]) -> str:
        names.update(_SURNAME.findall(found["authors"] or found["team"] or ""))
        return f" {CITATION} 's " if found["owner"] else f" {CITATION} "

    return _CITED.sub(cite, text), names
