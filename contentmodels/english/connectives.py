"""The phrases that join clauses and sentences, with their senses."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from contentmodels.english.spans import Span

# By the senses of the Penn Discourse Treebank. Stored parsers have weights for these phrases.
_JOINING = {
    "Comparison.Concession": "but, however, although, though, yet, still, even though, even if, "
    "even so, even when, nevertheless, nonetheless, despite, in spite of, albeit, regardless",
    "Comparison.Contrast": "whereas, in contrast, by contrast, on the other hand, conversely, "
    "on the contrary, by comparison",
    "Comparison.Similarity": "similarly, likewise, just as",
    "Contingency.Cause": "because, because of, since, so, thus, therefore, hence, consequently, "
    "as a result, accordingly, thereby, for, given, now that",
    "Contingency.Condition": "if, as long as, provided that, in case, whenever, whether, where",
    "Contingency.Negative-condition": "unless, otherwise, lest",
    "Contingency.Purpose": "so that, in order, so as",
    "Expansion.Conjunction": "and, also, moreover, furthermore, in addition, additionally, "
    "besides, nor, as well as, not only, in fact, indeed, further, plus",
    "Expansion.Disjunction": "or, alternatively, either",
    "Expansion.Equivalence": "in other words, that is",
    "Expansion.Exception": "except",
    "Expansion.Instantiation": "for example, for instance",
    "Expansion.Level-of-detail": "specifically, in particular, in short, in sum, namely, with",
    "Expansion.Manner": "by, without, as if, as though, like",
    "Expansion.Substitution": "instead, instead of, rather than, rather",
    "Temporal.Asynchronous": "then, after, before, until, till, once, later, earlier, finally, "
    "next, afterwards, afterward, previously, subsequently, thereafter, ultimately, as soon as, "
    "upon, in the end",
    "Temporal.Synchronous": "when, while, whilst, as, meanwhile, at the same time, "
    "in the meantime, simultaneously",
}
# At the start of a sentence these point to the one before it.
_POINTING_BACK = {
    "contrast": "but, however, yet, still, instead, nevertheless, nonetheless, otherwise, even so, "
    "in contrast, by contrast, on the other hand, conversely",
    "addition": "and, or, nor, also, moreover, furthermore, besides, in addition, additionally, "
    "likewise, similarly, indeed, in fact, another, in all",
    "consequence": "so, thus, therefore, hence, consequently, as a result, accordingly, in turn, "
    "in response",
    "sequel": "then, later, afterwards, afterward, subsequently, eventually, finally, since then",
    "shift": "meanwhile, elsewhere, separately, at the same time, in the meantime",
    "example": "for example, for instance, in particular, specifically",
}


def _by_phrase(senses: Mapping[str, str]) -> dict[str, str]:
    return {phrase: sense for sense, phrases in senses.items() for phrase in phrases.split(", ")}


USUAL_SENSE, _OPENING_SENSE = _by_phrase(_JOINING), _by_phrase(_POINTING_BACK)
_BY_FIRST_WORD: dict[str, list[list[str]]] = defaultdict(list)  # the longest phrase first
for _words in sorted(map(str.split, USUAL_SENSE | _OPENING_SENSE), key=len, reverse=True):
    _BY_FIRST_WORD[_words[0]].append(_words)


@dataclass(slots=True, unsafe_hash=True)
class ListedPhrase(Span):
    """A phrase that may be a connective. The weights of `discourse/` judge if it joins clauses.

    `sense` is its usual one if it does, and `opening_sense` that with which it points to the
    sentence before. Either may be "".
    """

    phrase: str
    sense: str
    opening_sense: str


def find_connectives(lower: list[str]) -> Iterator[ListedPhrase]:
    """Yield the longest listed phrase at each place, none inside another."""
    end = 0
    for start in [at for at, word in enumerate(lower) if word in _BY_FIRST_WORD]:
        for words in _BY_FIRST_WORD[lower[start]]:
            if start >= end and lower[start : start + len(words)] == words:
                phrase, end = " ".join(words), start + len(words)
                senses = USUAL_SENSE.get(phrase, ""), _OPENING_SENSE.get(phrase, "")
                yield ListedPhrase(start, end, phrase, *senses)
