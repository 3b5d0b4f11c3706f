"""The place and agency that open a news story: "HARNWICK, March 3 (Wire) -- "."""

import re

_DATELINE_PLACES = 3  # a dateline with no agency is believed only this near the top

PLACE = r"[A-ZÀ-Þ][A-ZÀ-Þ.'’-]{2,20}(?: [A-ZÀ-Þ][A-ZÀ-Þ.'’-]{0,20}){0,3}"
NAME = r"[A-ZÀ-Þ\d][\w.'’-]{0,20}(?: [A-ZÀ-Þ\d][\w.'’-]{0,20}){0,3}"
AGENCY = r"\((?:[A-Z][\w .&/-]{1,30}|[a-z]{2,10}(?=\) ?--))\)"
DASH = r"(?:--+|[—–_]|-(?= ))"
_OPENS = r"""(?=[A-ZÀ-Þ\d"“`'‘])"""
_AGENCY_DATELINE = re.compile(
    rf"(?:{PLACE}(?:, ?{NAME}){{0,4}},? ?{AGENCY} ?(?:{DASH}|:)"
    rf"|(?:{NAME}(?:, ?{NAME}){{0,4}} ?)?{AGENCY} ?{DASH}(?!.{{1,80}} {DASH} [a-z])) ?{_OPENS}"
)
_PLACE_DATELINE = re.compile(
    rf"{PLACE}(?:, ?{NAME}){{0,3}} ?{DASH} ?{_OPENS}(?=.{{0,60}}[a-z])"
    rf"(?!.{{1,40}}{DASH} ?(?:is|was|has|had|said|will|[a-z]+ed)\b)"
)


def dateline_of(sentence: str, index: int) -> str:
    """The dateline at the front of a text's sentence number `index`, or an empty string."""
    found = _AGENCY_DATELINE.match(sentence) if "(" in sentence[:80] else None
    if not found and index < _DATELINE_PLACES:
        found = _PLACE_DATELINE.match(sentence)
    return found.group() if found else ""
