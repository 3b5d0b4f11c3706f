"""The place of a finding in its sentence: among the tokens, and in the sentence's own wording."""

import re
import unicodedata
from dataclasses import dataclass

from contentmodels.text.memo import TokenMemo
from contentmodels.text.tokens import tokenize

_SIGN = re.compile(r"``|['’‘]{2}|[-–—]{2}|\S")  # a character, or two that make one mark
_HYPHENATED = re.compile(r"\b(?:\d++(?:[.,:]\d++)++|\w++)(?=-(?!-))")
_MOST_SKIPPED = 2  # characters that a token may lack, such as the hyphen of a broken word


@dataclass(slots=True, unsafe_hash=True)
class Span:
    """The tokens `start` to `end`, the end excluded. Each kind of finding adds its own values.

    Never change one. It is not frozen only because a frozen class takes thrice as long to make.
    """

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def find_dashes(text: str, tokens: list[str]) -> list[int]:
    """The places of each "-" that joins no words. Tokens spell a dash and a hyphen alike."""
    if "-" not in tokens:
        return []
    hyphenated = set(_HYPHENATED.findall(text))
    return [at for at, one in enumerate(tokens) if one == "-" and tokens[at - 1] not in hyphenated]


_SPELLING = TokenMemo(lambda text: unicodedata.normalize("NFKD", "".join(tokenize(text))))


def token_offsets(text: str, tokens: list[str]) -> list[tuple[int, int]]:
    """Return the characters of `text` that each token was made from, as (start, end).

    Tokens are spelled plainly and the text need not be, so the two are matched letter by letter.
    """
    letters = [(one, sign.span()) for sign in _SIGN.finditer(text) for one in _SPELLING[sign[0]]]
    spelled = "".join(letter for letter, _ in letters)
    offsets, at, end = [], 0, 0
    for token in tokens:
        matched = []
        for letter in _SPELLING[token]:
            if (found := spelled.find(letter, at, at + 1 + _MOST_SKIPPED)) >= 0:
                matched.append(letters[found][1])
                at = found + 1
        start, end = (matched[0][0], matched[-1][1]) if matched else (end, end)
        offsets.append((start, end))
    return offsets
