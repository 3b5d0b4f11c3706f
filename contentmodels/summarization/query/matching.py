"""How strongly each sentence has each word of a query: itself, by meaning, or from its context."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from contentmodels.english.antecedents import NEAR
from contentmodels.meaning.encoder import unit_rows
from contentmodels.meaning.word_vectors import word_vectors
from contentmodels.summarization.query.parsing import Query
from contentmodels.summarization.query.passages import NONE, Passages
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.summarization.sentences.terms import TermCounts
from contentmodels.text import languages
from contentmodels.text.vectors import count_matrix, row_sizes

MATCH = 0.25  # the least strength at which a word counts as found

_UNRELATED = 0.25  # words with a lower cosine have nothing to do with one another
_UNRELATED_NAMES = 0.6  # "China" should find "Chinese", but "Paris" not "London"
_PRONOUN_REACH = 4  # a pronoun among this many first tokens brings in what it stands for
_CHAIN_DECAY = 0.9  # for what that in turn has only by a pronoun


class WordMatches:
    """A *strength* runs from 0 to 1: 1 for the same stem, and less for a word of like meaning.

    `own`, `inherited`, `nearby` and `in_document` are strengths, (sentences, query terms).
    """

    def __init__(self, query: Query, candidates: Candidates, terms: TermCounts) -> None:
        self.query, self.candidates, self.terms = query, candidates, terms
        self.passages = Passages(candidates)
        self._table = word_vectors(candidates.language)
        self._query_vectors = self._table.of_words(query.words, query.terms)
        self.rarity = self._table.rarity(query.terms)  # in the language at large
        self.term_strengths = self.strengths(list(terms.vocabulary))
        self.own = _row_maxima(terms.counts, self.term_strengths)
        # As with idf, a word that many sentences have says little about any one of them.
        self.idf = np.log((len(candidates) + 1) / (0.5 + (self.own**2).sum(axis=0)))
        self.weights = self.idf * self.rarity / (self.idf @ self.rarity)

    def strengths(self, stems: Sequence[str]) -> np.ndarray:
        """(stems, query terms): how strongly each stem stands for each word of the query."""
        floor = np.where(self.query.names, _UNRELATED_NAMES, _UNRELATED)
        cosines = self._table.cosines(stems, self._query_vectors)
        strengths = ((cosines - floor) / (1 - floor)).clip(0, 1)
        columns = {term: column for column, term in enumerate(self.query.terms)}
        for row, stem in enumerate(stems):
            if stem in columns:
                strengths[row, columns[stem]] = 1
        return strengths

    def in_texts(self, texts: Sequence[str | None]) -> np.ndarray:
        """(texts, query terms): the strengths in other texts, such as titles."""
        if not any(texts):
            return np.zeros((len(texts), len(self.query.terms)))
        language = self.candidates.language
        counts, vocabulary = count_matrix([languages.terms_in(text, language) for text in texts])
        return _row_maxima(counts, self.strengths(list(vocabulary)))

    def _antecedents(self, i: int) -> list[int]:
        """The sentences that the opening pronouns of sentence i may stand for."""
        return [
            j
            for one in self.candidates.readings[i].references
            if one.form in ("pronoun", "demonstrative") and one.start < _PRONOUN_REACH
            for j in self.candidates.link(i, one).sources
        ]

    @cached_property
    def inherited(self) -> np.ndarray:
        """What a reader takes as said: a title, a heading, a list's head, a pronoun's meaning."""
        referred, is_offered = np.zeros_like(self.own), (self.own.sum(axis=1) > 0).tolist()
        for i in range(len(referred)):
            if any(is_offered[max(i - NEAR, 0) : i]) and (sources := self._antecedents(i)):
                offered = np.maximum(self.own[sources], _CHAIN_DECAY * referred[sources])
                referred[i] = offered.max(axis=0)
                is_offered[i] |= offered.any()
        heading, head = self.passages.heading, self.passages.head
        above = [self.own[one] * (one != NONE)[:, None] for one in (heading, head)]
        above[0][self.passages.is_heading] = 0
        return np.maximum.reduce([referred, self._titles, *above])

    @cached_property
    def in_passage(self) -> np.ndarray:
        """(passages, query terms): the strengths anywhere in each, or in what it stands under."""
        return np.maximum.reduceat(np.maximum(self.own, self.inherited), self.passages.starts)

    def labels_asked(self) -> np.ndarray:
        """(passages,): how much of each one's title and heading the query says, by rarity."""
        counts, stems = self._labels
        rarity = self._table.rarity(stems)
        said = self.strengths(stems).max(axis=1, initial=0)
        return counts @ (said * rarity) / np.maximum(counts @ rarity, 1e-9)

    @cached_property
    def _labels(self) -> tuple[sparse.csr_array, list[str]]:
        """How often each passage's label has each stem, and the stems."""
        language = self.candidates.language
        terms = [languages.terms_in(label, language) for label in self.passages.labels]
        counts, vocabulary = count_matrix(terms)
        return counts, list(vocabulary)

    @cached_property
    def nearby(self) -> np.ndarray:
        """The strengths in the sentence before, or at half weight in the sentence after."""
        following = np.roll(self.own * (self.candidates.index > 0)[:, None], -1, axis=0)
        return np.maximum(self._of_previous(self.own), following / 2)

    @cached_property
    def in_document(self) -> np.ndarray:
        """The strengths anywhere in each sentence's document, its title included."""
        sizes = self.candidates.document_sizes
        best = np.maximum.reduceat(self.own, self.candidates.document_starts[sizes > 0])
        return np.maximum(np.repeat(best, sizes[sizes > 0], axis=0), self._titles)

    def mean_vector_cosines(self) -> tuple[np.ndarray, np.ndarray]:
        """The cosine of the query's summed word vectors with each sentence's and passage's."""
        sums = self._summed_vectors(self.terms.counts, list(self.terms.vocabulary))
        passages = np.add.reduceat(sums, self.passages.starts) + self._summed_vectors(*self._labels)
        asked = unit_rows(self.rarity @ self._query_vectors)
        return (unit_rows(sums) @ asked).round(4), (unit_rows(passages) @ asked).round(4)

    def _summed_vectors(self, counts: sparse.csr_array, stems: list[str]) -> np.ndarray:
        weighted = self._table.of_stems(stems) * self._table.rarity(stems)[:, None]
        return counts.astype(np.float32) @ weighted.astype(np.float32)

    def explain(self, i: int) -> dict[str, float]:
        """Name each word of the query that sentence i has, with its strength there."""
        language, found = self.candidates.language, {}
        held = [
            (token, self.term_strengths[self.terms.vocabulary[term]], term)
            for token in self.candidates.tokens[i]
            for term in languages.terms([token], language)
        ]
        for j, (word, asked) in enumerate(zip(self.query.words, self.query.terms, strict=True)):
            if self.inherited[i, j] >= MATCH and self.inherited[i, j] > self.own[i, j]:
                found[f"matched in its context: {word}"] = self.inherited[i, j]
            elif self.own[i, j] >= MATCH:
                token, _, term = max(held, key=lambda one: one[1][j])
                said = word if term == asked else f"{word} ~ {token.lower()}"
                found[f"matched: {said}"] = self.own[i, j]
        return found

    @cached_property
    def _titles(self) -> np.ndarray:
        titles = [document.title for document in self.candidates.documents]
        return self.in_texts(titles)[self.candidates.source]

    def _of_previous(self, strengths: np.ndarray) -> np.ndarray:
        return np.roll(strengths, 1, axis=0) * (self.candidates.index > 0)[:, None]


def _row_maxima(counts: sparse.csr_array, values: np.ndarray) -> np.ndarray:
    """(rows, k): for each row of `counts`, the maxima over its columns of `values` (columns, k)."""
    maxima, filled = np.zeros((counts.shape[0], values.shape[1])), row_sizes(counts) > 0
    for k, column in enumerate(values.T if filled.any() else ()):
        maxima[filled, k] = np.maximum.reduceat(column[counts.indices], counts.indptr[:-1][filled])
    return maxima
