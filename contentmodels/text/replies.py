"""The lines of an e-mail that its sender wrote or forwarded, as against those that it answers."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from contentmodels.text.marks import is_finished

_QUOTE_MARKS = re.compile(r"^(?:> ?)++")
_REPLY = re.compile(r"(?:\[[^\]]*+\] *+)?(?:re|aw|sv|antw|res|odp|r) ?:", re.IGNORECASE)
_FORWARD = re.compile(r"(?:\[[^\]]*+\] *+)?(?:fwd?|wg|tr|rv|enc|i|vb|pd|doorst) ?:", re.IGNORECASE)
_FORWARDED = re.compile(r"(?:-++ ?|begin )forwarded message", re.IGNORECASE)
_HEADER = re.compile(r"\*?([^\W\d][\w -]{0,15}+)[:：]\*?(.*)")
_FEWEST_HEADERS = 3
_WROTE = re.compile(r"On .{0,200}\d.{0,200}wrote:")
_DATE_OR_ADDRESS = re.compile(r"\d:\d\d|\d{4}|\w@\w")


def own_lines(lines: list[str], subject: str, answers_a_mail: bool) -> list[str]:
    """Return the lines without their quote marks, and with "" for each that is to be left out.

    A reply loses what it quotes, unless it has nothing else. Quoted headers are always left out.
    """
    bare = [_QUOTE_MARKS.sub("", line) for line in lines]
    headers, introductions = set(_headers(bare, subject)), set(_introductions(lines))
    whole = ["" if i in headers or i in introductions else line for i, line in enumerate(bare)]
    # Some programs quote with no marks: everything below their headers or their introduction.
    unmarked = [i for i in headers if lines[i] == bare[i]] + [
        i for i, line in enumerate(lines) if i not in introductions and _WROTE.fullmatch(line)
    ]
    end = min(unmarked, default=len(lines))
    own = [line if i < end and lines[i] == bare[i] else "" for i, line in enumerate(whole)]
    is_forward = _FORWARD.match(subject) or any(map(_FORWARDED.match, lines[: end + 1]))
    is_reply = answers_a_mail or _REPLY.match(subject) or introductions
    return own if is_reply and not is_forward and any(map(str.strip, own)) else whole


def _headers(lines: list[str], subject: str) -> Iterator[int]:
    """Yield each block of lines "Name: value" from an earlier mail, and the rule above it."""
    fields = [_HEADER.match(line) for line in lines]
    for _, group in groupby(range(len(lines)), lambda i: fields[i] is None):
        run = list(group)
        named = [(field[1], field[2].strip()) for i in run if (field := fields[i])]
        repeats_subject = any(value and subject.endswith(f": {value}") for _, value in named)
        if len(named) >= _FEWEST_HEADERS and (repeats_subject or named[0][0] == "From"):
            above = [i for i in range(max(run[0] - 2, 0), run[0]) if lines[i].strip()][-1:]
            yield from (i for i in above if lines[i].startswith(("---", "___", "Begin ")))
            yield from run


def _introductions(lines: list[str]) -> Iterator[int]:
    """Yield the one or two lines that say who wrote the quotation under them, and when."""
    for i, below in pairwise(i for i, line in enumerate(lines) if line.strip()):
        if lines[below][0] == ">" != lines[i][0] and lines[i].rstrip().endswith((":", "：")):
            above = lines[i - 1] if i else ""
            if _DATE_OR_ADDRESS.search(above) and not is_finished(above) and above[0] != ">":
                yield from (i - 1, i)
            elif _DATE_OR_ADDRESS.search(lines[i]) or lines[i].rstrip().endswith("wrote:"):
                yield i
