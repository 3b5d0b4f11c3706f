"""Lines that are no part of an article: bylines, credits and notes to editors."""

import re

from contentmodels.text.datelines import AGENCY, DASH, NAME, PLACE

_BOILERPLATE = re.compile(
    rf"(?:{NAME}(?:, ?{NAME}){{0,4}},? ?{AGENCY}|{PLACE}, (?=\w[a-z]){NAME}(?:, {NAME})?)"
    rf" ?{DASH}?$"
    rf"|(?:By|BY) (?=[A-Z]){NAME}(?:(?:,| and| AND| \|) {NAME}){{0,3}}(?<![a-z]\.)$"
    r"|[(\[]?(?i:(?:editor|transcriber)['’]?s['’]? note|notes? to (?:editors|readers)"
    r"|(?:eds?|editors|attn|attention editors|photos?|graphics?|caption|on the (?:net|web))\s?:"
    r"|(?:begin|end) optional|optional (?:trim|material|add)|story (?:can end|filed by)"
    r"|copyright (?:©|\(c\)|\d)|©|c\. ?\d{4} |for use by .{0,50}clients|click here"
    r"|(?:read|see) (?:more|also):|(?:file photo|related|read|watch|more)\s?:"
    r"|(?:[\d-]+ )?editors, |readers (?:are invited|can|may) .{0,40}(?:submit|send|write))"
    rf"|[A-Z\d]+(?:-[A-Z\d]+){{2,}} (?:\(|{DASH})"  # the slug of a story on the wire
)
_CREDIT = re.compile(
    r"contributed (?:reporting|to this (?:report|story|article))|[Aa]ll rights reserved"
    r"|^\(?(?:Additional r|R)eporting by [A-Z]|(?:[Ee]-?mail(?: address)?(?: is|:)|reached at) \S+@"
    r"|reported from .{1,60} for this (?:article|story)|to accompany this (?:article|story)"
    # A news desk tells other desks what it will send.
    r"|(?:plans|will (?:move|send|file)|is (?:sending|moving)) .{0,40}\b(?:stories|sidebars?),"
    r" (?:photos|graphics)|\b(?:stor(?:y|ies)|photos?|graphics?) .{0,60}will move (?:at|by|shortly)"
    r"|(?:stories|report) .{0,40}News Service|News Service (?:report|clients)"
)
_CREDIT_SIGNS = (
    "contributed",
    "reserved",
    "eport",
    "@",
    "stor",
    "article",
    "will move",
    "photos",
    "Service",
)


def is_credit(sentence: str) -> bool:
    has_sign = any(map(sentence.__contains__, _CREDIT_SIGNS))  # far quicker than the pattern
    return bool(_BOILERPLATE.match(sentence) or (has_sign and _CREDIT.search(sentence)))
