"""What a query asks: its content words, whether it is a question, and for what kind of answer."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from contentmodels.english.figures.asked import kinds_of_answer
from contentmodels.english.questions import (
    asks,
    asks_again,
    request_words,
)
from contentmodels.english.reading import SentenceReading
from contentmodels.text import languages
from contentmodels.text.sentences import sentence_spans

MAX_TERMS = 100  # different content words of a query; later ones are not matched

_MOST_CLAUSES, _MOST_TERMS = 2, 6  # of a few search words, or a statement of what is wrong
_PART_ENDS = frozenset(",;:")


@dataclass(frozen=True)
class Query:
    """`words`, `terms`, `counts` and `names` have an entry for each different content word.

    `names` marks the parts of names. `parts` lists, for each clause or item of a list, its
    terms' places; a question is one part.
    """

    text: str
    stems: list[str]
    words: list[str]
    terms: list[str]
    counts: list[int]
    names: list[bool]
    parts: list[list[int]]
    is_question: bool
    is_request: bool  # for an account of something, or of a list of things
    is_general: bool  # it asks for a summary, and of nothing in particular
    asks_for: frozenset[str]

    @classmethod
    def parse(cls, text: str, language: str) -> Self:
        readings = [
            SentenceReading.of(text[a:b], language) for a, b in sentence_spans(text, language)
        ]
        readings = [one for one in readings if one.tokens]
        sentences = [one.tokens for one in readings]
        tokens = [token for sentence in sentences for token in sentence]
        lower = [token.lower() for token in tokens] if language == "en" else []
        asking = request_words(lower)
        named = {word for one in readings for name in one.names for word in name.words}
        subject = [token for place, token in enumerate(tokens) if place not in asking]
        found = [(term, token) for token in subject for term in languages.terms([token], language)]
        counts = Counter(term for term, _ in found)
        terms, spelled = list(counts)[:MAX_TERMS], dict(reversed(found))
        is_question = _is_one_question(readings)
        place = {term: number for number, term in enumerate(terms)}
        parts = [
            sorted({place[term] for term in languages.terms(piece, language) if term in place})
            for piece in ([subject] if is_question else _clauses(sentences))
        ]
        is_long = len(parts) > _MOST_CLAUSES or len(terms) > _MOST_TERMS
        return cls(
            text=text,
            stems=languages.stems(tokens, language),
            words=[spelled[term].lower() for term in terms],
            terms=terms,
            counts=[counts[term] for term in terms],
            names=[spelled[term].lower() in named for term in terms],
            parts=[part for part in parts if part],
            is_question=is_question,
            is_request=asks_again(lower) or (not is_question and (is_long or bool(asking))),
            is_general=not terms and bool(asking),
            asks_for=kinds_of_answer(text if is_question and language == "en" else ""),
        )


def _clauses(sentences: list[list[str]]) -> list[list[str]]:
    runs = (run for one in sentences for run in groupby(one, _PART_ENDS.__contains__))
    return [list(tokens) for is_mark, tokens in runs if not is_mark]


def _is_one_question(sentences: list[SentenceReading]) -> bool:
    """Statements may stand around it, as in "I lost my card. What now?", but no request."""
    others = [one for one in sentences if not asks(one)]
    has_request = any(one.is_english and 0 in request_words(one.lower) for one in others)
    return len(sentences) - len(others) == 1 and not has_request
