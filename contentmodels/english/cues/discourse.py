"""The findings and words that signal discourse structure, as a parser's features."""

from collections import Counter
from collections.abc import Iterator

from contentmodels.english.connectives import ListedPhrase
from contentmodels.english.reading import SentenceReading
from contentmodels.text.form import is_question

_CLAUSE_REACH = 6  # tokens after a phrase
_OPEN_CLASSES = "nsjrvzeg0N"  # of words, as `lexicon.py` describes; the others count by themselves
_FIRST_CLASSES = "NPQitdapcv"
_FINDINGS = (
    *("pronoun", "definite", "demonstrative", "name", "connective", "opening reference"),
    *("contrast", "addition", "consequence", "sequel", "shift", "example"),
    *("past", "present", "modal"),
)
WIDTH = 12 + len(_FIRST_CLASSES) + len(_FINDINGS)  # of `wording_row`, and one for a heading


def candidates(reading: SentenceReading) -> Iterator[tuple[int, int, list[str]]]:
    """Yield the characters and the features of each phrase that may join two clauses."""
    for one in reading.connectives:
        if one.sense:
            yield *reading.characters(one), _features(reading, one)


def _features(reading: SentenceReading, one: ListedPhrase) -> list[str]:
    def shape(at: int) -> str:
        letter = reading.classes[at : at + 1] if at >= 0 else "^"
        return letter.upper() if letter in f"^;{_OPEN_CLASSES}" else reading.lower[at]

    before, after = shape(one.start - 1), shape(one.end)
    following = reading.classes[one.end : one.end + _CLAUSE_REACH]
    clause = following.replace(";", ",").replace(".", ",").partition(",")[0]
    gaps = [verb.start - one.end for verb in reading.verbs]
    verb = next((gap for gap in gaps if 0 <= gap < len(clause)), None)
    context = [
        f"before={before}",
        f"after={after}",
        f"before2={shape(one.start - 2)} {before}",
        f"after2={following[:2]}",
        f"around={before} {following[:1]}",
        f"verb={verb} {before in '^,;'}",
        f"verbs={min(gaps, default=0) < 0} {max(gaps, default=-1) >= 0}",
        f"room={len(clause)}",
        f"alike={before == after}",
    ]
    own = [f"{one.phrase}|{feature}" for feature in context]
    return [one.phrase, f"usually={one.sense}", *context, *own]


def wording_row(reading: SentenceReading) -> list[float]:
    tokens, classes, size = reading.tokens, reading.classes, max(len(reading.tokens), 1)
    found = Counter(verb.tense for verb in reading.verbs)
    for one in reading.references:
        found.update([one.form, *[one.key] * (one.form == "connective")])
        found["opening reference"] += one.start < 2
    return [
        size,
        is_question(reading.text),
        tokens[-1:] == [":"],
        tokens.count(","),
        reading.opens_quoted,
        reading.quoted_share,
        len(reading.speakers),
        len(reading.times),
        *(classes.count(letter) / size for letter in "N0i"),
        *(classes.startswith(letter) for letter in _FIRST_CLASSES),
        *(found[name] for name in _FINDINGS),
    ]
