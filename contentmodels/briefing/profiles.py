"""What articles are compared by: the words of their openings, their names and their dates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np
from scipy import sparse

from contentmodels.documents import Document
from contentmodels.io.path_dates import day_number
from contentmodels.summarization.learning.background import general_frequencies
from contentmodels.text import languages
from contentmodels.text.vectors import unit_vectors

_OPENING_TERMS = 300  # of an article that are read
_HALF_WEIGHT = 200  # a term this far into the article counts half
_COUNT_POWER = 0.7
_IDF_POWER = 0.75
_NAME_WEIGHT = 2
_NAME_SHARE = 2 / 3  # of a term's mentions must be in names, for it to be one
_SPEAKER_SHARE = 0.2  # with more of them as a speaker, it names a source
# Document frequencies are smoothed as if by this many articles of general text. Without them, the
# words of a story that fills the whole input would weigh nothing.
_PRIOR_ARTICLES = 200
_BACKGROUND_ARTICLES = 40  # the general word counts come from about this many articles' worth


@dataclass(frozen=True)
class Profiles:
    """`words` is (articles, terms) and `phrases` (articles, pairs of adjacent terms), in unit rows.

    `names` is the part of `words` that says where and who. `days` is (articles,): each one's day
    as a number, or NaN.
    """

    words: sparse.csr_array
    phrases: sparse.csr_array
    names: sparse.csr_array
    days: np.ndarray

    @classmethod
    def of(cls, articles: Sequence[Document]) -> Self:
        vocabulary: dict[str, int] = {}
        mentions = np.fromiter(
            (
                (row, place, vocabulary.setdefault(term, len(vocabulary)), in_name, speaks)
                for row, article in enumerate(articles)
                for place, (term, in_name, speaks) in enumerate(
                    islice(_mentions(article), _OPENING_TERMS)
                )
            ),
            np.dtype((np.int32, 5)),
        )
        rows, places, terms, in_name, speaks = mentions.T
        shape = len(articles), len(vocabulary)
        counts = sparse.csr_array((1 / (1 + places / _HALF_WEIGHT), (rows, terms)), shape)
        is_name = np.bincount(terms, in_name) > _NAME_SHARE * np.bincount(terms)
        weights = _idf(counts, vocabulary, articles[0].language) ** _IDF_POWER
        words = unit_vectors(counts**_COUNT_POWER, weights * np.where(is_name, _NAME_WEIGHT, 1))
        # Whoever reports on an event, such as a geological survey, reports on others like it too.
        is_source = np.bincount(terms, speaks) > _SPEAKER_SHARE * np.bincount(terms)
        days = np.array([day_number(article) for article in articles], float)
        return cls(
            words, _phrases(rows, terms, is_name, shape[0]), words[:, is_name & ~is_source], days
        )


def _mentions(article: Document) -> Iterator[tuple[str, bool, bool]]:
    """Yield each term of the title and the text, if it is in a name, and if in a speaker."""
    title = Document.from_sentences([article.title or ""], language=article.language).readings
    body = [one for i, one in enumerate(article.readings) if i not in article.boilerplate]
    for reading in title + (body or article.readings):
        terms = languages.term_of_each(reading.tokens, article.language)
        speakers = {place for one in reading.speakers for place in range(one.start, one.end)}
        for place, (term, letter) in enumerate(zip(terms, reading.classes, strict=True)):
            if term:
                yield term, letter == "N", place in speakers


def _idf(counts: sparse.csr_array, vocabulary: dict[str, int], language: str) -> np.ndarray:
    holding = np.bincount(counts.indices, minlength=len(vocabulary))
    general = -np.expm1(-general_frequencies(vocabulary, language) / _BACKGROUND_ARTICLES)
    articles = counts.shape[0] + _PRIOR_ARTICLES
    return np.log((articles + 1) / (holding + _PRIOR_ARTICLES * general + 0.5))


def _phrases(
    rows: np.ndarray, terms: np.ndarray, is_name: np.ndarray, n_articles: int
) -> sparse.csr_array:
    """`rows` and `terms` are (mentions,), in reading order. A name of two words is no phrase."""
    is_pair = (rows[:-1] == rows[1:]) & ~(is_name[terms[:-1]] & is_name[terms[1:]])
    keys = (terms[:-1].astype(np.int64) * len(is_name) + terms[1:])[is_pair]
    pairs, columns = np.unique(keys, return_inverse=True)
    cells = np.ones(len(keys)), (rows[1:][is_pair], columns)
    return unit_vectors(
        sparse.csr_array(cells, (n_articles, len(pairs))).sign(), np.ones(len(pairs))
    )
