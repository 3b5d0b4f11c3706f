"""The place and agency that open a news story: "HARNWICK, March 3 (Wire) -- "."""

import re

_DATELINE_PLACES = 3  # a dateline with no agency is believed only this near the top
_REACH = 300  # characters

_PLACE = r"[A-ZÀ-Þ][A-ZÀ-Þ.'’-]{2,20}(?: [A-ZÀ-Þ][A-ZÀ-Þ.'’-]{0,20}){0,3}"
_NAME = r"[A-ZÀ-Þ\d][\w.'’-]{0,20}(?: [A-ZÀ-Þ\d][\w.'’-]{0,20}){0,3}"
_AGENCY = r"(?:\((?:[A-Z][\w .&/-]{1,30}|[a-z]{2,10}(?=\) ?--))\)|/[A-Z][\w -]{1,30}/)"
_DASH = r"(?:--+|[—–_]|-(?= ))"
_OPENS = r"""(?=[A-ZÀ-Þ\d"“`'‘])"""
_AGENCY_DATELINE = re.compile(
    rf"(?:{_PLACE}(?:, ?{_NAME}){{0,4}},? ?{_DASH}? ?{_AGENCY} ?(?:{_DASH}|:)"
    rf"|(?:{_NAME}(?:, ?{_NAME}){{0,4}} ?)?{_AGENCY} ?{_DASH}(?!.{{1,80}} {_DASH} [a-z])) ?{_OPENS}"
)
_PLACE_DATELINE = re.compile(
    rf"{_PLACE}(?:, ?{_NAME}){{0,3}} ?{_DASH} ?{_OPENS}(?=.{{0,60}}[a-z])"
    rf"(?!(?:(?!{_DASH}).){{1,40}}{_DASH} ?[a-z](?!.*{_DASH}))"  # one more dash closes an aside
)
_ALONE = re.compile(rf"{_NAME}(?:, ?{_NAME}){{0,4}},? ?{_AGENCY} ?{_DASH}?")


def dateline_of(sentence: str, index: int) -> str:
    """The dateline at the front of a text's sentence number `index`, or an empty string."""
    front = sentence[:_REACH]
    found = _AGENCY_DATELINE.match(front) if "(" in front or "/" in front else None
    if not found and index < _DATELINE_PLACES:
        found = _PLACE_DATELINE.match(front)
    return found.group() if found else ""


def is_dateline(line: str) -> bool:
    """Tell whether a line is a dateline and no more."""
    return ("(" in line or "/" in line) and bool(_ALONE.fullmatch(line[:_REACH]))
