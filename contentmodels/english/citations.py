"""A sentence's words with citations, cross-references and formulas made one token each.

Papers write these in many styles, and a model trained on one style has to read them all.
"""

import re
from collections.abc import Callable

from contentmodels.english.figures import labels
from contentmodels.english.figures.times import may_have_year
from contentmodels.english.negations import spelled_out
from contentmodels.english.reading import SentenceReading
from contentmodels.english.spans import Span
from contentmodels.text.tokens import is_figure, tokenize

CITATION, CROSS_REFERENCE, FORMULA, NUMBER, ADDRESS = "CITE", "CREF", "EQN", "NUM", "URL"
PLACEHOLDERS = frozenset({CITATION, CROSS_REFERENCE, FORMULA, NUMBER, ADDRESS})

# Over a letter for each token. N is a word of a name and v its particle, Y a year,
# and 0 another figure.
_SHAPES = {"and": "&", "et": "e", "al": "l", "p": "p", "pp": "p", "'s": "'", "[": "(", "]": ")"}
_SHAPES |= {CITATION: "C", "of": "x", "the": "x", **{mark: mark for mark in "&(),.;:-"}}
_AUTHOR, _OTHERS = "v{0,2}N(?:-N)?", r",?e\.?l\.?"
_YEARS = r"Y(?:[,;]Y){0,5}(?:[,:](?:p\.)?0(?:-0)?)?"
_BY_AUTHORS = re.compile(
    rf"{_AUTHOR}(?:{_OTHERS}|(?:,{_AUTHOR}){{0,3}},?&{_AUTHOR})?(?P<owner>')?"
    rf"(?:\({_YEARS}\)|,?{_YEARS})|{_AUTHOR}{_OTHERS}(?:C|\(0\))?|(?:N&N|^N)C"
)
_RUN = re.compile(rf"{CITATION}(?: *+(?:[,;–-]|and\b)? *+{CITATION})++")
_BRACKETED = re.compile(rf"[(\[] *+(?:(?:e\.g\.|cf\.|see|also|,) *+){{0,4}}{CITATION} *+[)\]]")
_SHORT_FORMS = {"sec": "section", "fig": "figure", "eq": "equation", "eqn": "equation"}


def with_citations(text: str) -> tuple[str, set[str]]:
    """Put CITATION for each citation by key or by author, and return the authors' surnames too."""
    text = labels.KEYED.sub(f" {CITATION} ", text)
    if not (may_have_year(text) or " al" in text or CITATION in text):
        return text, set()
    reading, surnames = SentenceReading.of(text), set[str]()
    letters = _letters(reading)
    for found in reversed(list(_BY_AUTHORS.finditer(letters))):
        surnames.update(reading.tokens[at] for at in range(*found.span()) if letters[at] == "N")
        start, end = reading.characters(Span(*found.span()))
        text = text[:start] + f" {CITATION} " + "'s " * bool(found["owner"]) + text[end:]
    return text, surnames


def _letters(reading: SentenceReading) -> str:
    letters, years = [], {one.start for one in reading.times if one.values.keys() == {"year"}}
    for at, (token, letter) in enumerate(zip(reading.tokens, reading.classes, strict=True)):
        if is_figure(token):
            letters.append("Y" if at in years else "0")
        elif letter == "N" and token.isalpha() and not token.isupper() and token not in _SHAPES:
            letters.append("v" if token.islower() else "N")
        else:
            letters.append(_SHAPES.get(token, "x"))
    return "".join(letters)


def normal_tokens(
    sentence: str, cite: Callable[[str], tuple[str, set[str]]] = with_citations
) -> tuple[list[str], set[str]]:
    """Return the sentence's tokens, and the surnames that its citations held."""
    text, surnames = cite(labels.ADDRESS.sub(ADDRESS, labels.FORMULA.sub(f" {FORMULA} ", sentence)))
    text = _BRACKETED.sub(f" {CITATION} ", _RUN.sub(CITATION, text))
    tokens = spelled_out(tokenize(labels.NUMBERED_PART.sub(_cross_reference, text)))
    return [NUMBER if is_figure(token) else token for token in tokens], surnames


def _cross_reference(found: re.Match[str]) -> str:
    noun = (found[1] or "section").lower()
    return f"{_SHORT_FORMS.get(noun, noun)} {CROSS_REFERENCE}"
