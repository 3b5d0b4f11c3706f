"""A title as a reader should see it, without what a news desk or a web site has added."""

import re

# "URGENT: ", "UPDATE 2-" and "2nd Ld: " before a title, and " | The Gazette" or a note after it.
_DESK_NOTE = re.compile(
    r"^(?:(?:urgent|breaking(?: news)?|roundup|writethru|update|corrected|\d\w\w (?:ld|lead))"
    r"\b[ \d]*[:-]+ ?|(?-i:URGENT ))+"
    r"| (?:\|.*|(?:(?-i:ATTENTION) ?-|=\().*|[-–—] (?-i:[A-Z][\w.]*(?: [A-Z][\w.]*){0,3}))$",
    re.IGNORECASE,
)
_LONGEST = 240  # characters that are looked at


def bare_title(title: str) -> str:
    return _DESK_NOTE.sub("", " ".join(title.split())[:_LONGEST])
