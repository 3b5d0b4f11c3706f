"""The marks that end a sentence in each script, and what may cling to them."""

import re

CONTEXT = 40  # the characters on each side of a mark that a rule looks at
OPENING = "\"'`“‘„«»([¿¡"
ADDRESS_MARK = re.compile(r"[@/\\_=.]")  # within a word, it shows an address or a file's name

# Unicode's Sentence_Terminal characters other than ".!?", less those that serve as commas, and
# with the Greek question mark and the Hebrew and Tibetan stops. No space or capital need follow.
SCRIPT_STOPS = (
    "\u037e\u0589\u05c3\u061d-\u061f\u06d4\u0700-\u0702\u07f9\u0837\u0839\u083d\u083e\u0964\u0965"
    "\u0f0d\u0f0e\u104b\u1362\u1367\u1368\u166e\u1736\u17d4\u17d5\u1803\u1809\u1944\u1945"
    "\u1aa8-\u1aab\u1b5a\u1b5b\u1b5f\u1c3b\u1c3c\u1c7e\u1c7f\u203c\u203d\u2047-\u2049\u2e2e\u3002"
    "\ua4ff\ua60e\ua60f\ua6f3\ua6f7\ua876\ua877\ua8ce\ua8cf\ua92f\ua9c9\uaa5d-\uaa5f\uaaf0\uaaf1"
    "\uabeb\ufe12\ufe15\ufe16\ufe52\ufe56\ufe57\uff01\uff1f\uff61"
)
# Thai and Lao have no full stop: a space ends a clause or sentence, and a dot shortens a word.
WITHOUT_STOPS = "\u0e01-\u0eff"

# Zero-width spaces and joiners, direction marks and the byte-order mark.
_INVISIBLE = "\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\u061c\ufeff"
_INVISIBLE_RUN = re.compile(rf"[{_INVISIBLE}][{_INVISIBLE}]*+")
_ENDS_IN_MARK = re.compile(rf"(?:^|\s|[.!?…\]{SCRIPT_STOPS}][\"'”’»)]?)\Z")

# A note mark: "[1]", "[2, 3]", "[4]:12", "[citation needed]", a raised number or a dagger.
RAISED_NUMBER = "[¹²³⁰⁴-⁹][¹²³⁰⁴-⁹⁻,–]{0,12}+"
NOTE = rf"(?:\[[^\[\]\n]{{1,40}}+\](?::\d{{1,4}}(?:[-–]\d{{1,4}})?)?|{RAISED_NUMBER}|[†‡],?)"

_FINISHED = re.compile(
    rf"([!?…．{SCRIPT_STOPS}]|(?<![{WITHOUT_STOPS}])\.(?!(?<=\d\.)\d)"
    rf"|(?<=[α-ώ]);|(?<=[ա-և]):|(?<=[ऀ-ॿ]) ?\|)"
    rf"(?:[\s\"'”’“»«」』）)\]*_]|{NOTE}){{0,8}}+\d{{0,3}}\Z"
)
_LONGEST_ENDING = 60  # characters, with closing quotes and note marks


def is_finished(text: str, start: int = 0, end: int | None = None) -> bool:
    """Tell whether `text[start:end]` ends in a sentence mark, with whatever clings to that."""
    return final_mark(text, start, end) >= 0


def final_mark(text: str, start: int = 0, end: int | None = None) -> int:
    """The place of that mark, or -1."""
    end = len(text) if end is None else end
    if text[end - 1 : end] == "." and text[end - 2 : end].isascii():  # the usual case
        return end - 1
    found = _FINISHED.search(text, max(start, end - _LONGEST_ENDING), end)
    return found.start() if found else -1


def word_before(text: str, position: int) -> str:
    """Return the run of characters, between white space, that comes last before the position."""
    return "".join(text[max(0, position - CONTEXT) : position].split()[-1:])


def blank_invisible(text: str) -> str:
    """Put spaces for the invisible characters that follow white space or a sentence mark.

    The length stays the same. Those within a word, a number or a web address are left alone.
    """

    def blanked(run: re.Match[str]) -> str:
        before, after = text[max(0, run.start() - 2) : run.start()], text[run.end() : run.end() + 1]
        within = before.endswith(".") and (after.islower() or (before[0] + after).isdigit())
        is_space = _ENDS_IN_MARK.search(before) and not within
        return " " * len(run.group()) if is_space else run.group()

    return text if text.isascii() else _INVISIBLE_RUN.sub(blanked, text)
