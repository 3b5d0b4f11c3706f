"""How often each term stands in each candidate sentence, and the statistics that follow."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.text import languages
from contentmodels.text.vectors import column_sums, count_matrix, inverse_frequency, rows_of


class TermCounts:
    """`counts` is (sentences, terms), and `vocabulary` gives each term's column."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        self.counts, self.vocabulary = count_matrix(candidates.terms)

    @cached_property
    def idf(self) -> np.ndarray:
        """(terms,): the inverse frequency of each term among these sentences."""
        return inverse_frequency(self.counts)

    @cached_property
    def totals(self) -> np.ndarray:
        """(terms,): how often each term stands in all the sentences."""
        return column_sums(self.counts)

    @cached_property
    def document_shares(self) -> np.ndarray:
        """(terms,): the share of the documents that hold each term."""
        size = len(self.vocabulary)
        documents = self._candidates.source[rows_of(self.counts)]
        pairs = np.unique(documents * size + self.counts.indices)
        return np.bincount(pairs % max(size, 1), minlength=size) / len(self._candidates.documents)

    def headline_shares(self, stems: Iterable[str]) -> np.ndarray:
        """For each stem, the share of the documents whose title has it as a term."""
        documents, language = self._candidates.documents, self._candidates.language
        titles = (languages.terms_in(document.title, language) for document in documents)
        held = Counter(term for title in titles for term in set(title))
        return np.array([held[stem] for stem in stems]) / len(documents)

    def count_in(self, text: str | None) -> np.ndarray:
        """(terms,): how often each term of the vocabulary stands in another text."""
        counts = np.zeros(len(self.vocabulary))
        terms = languages.terms_in(text, self._candidates.language)
        for term, count in Counter(terms).items():
            if term in self.vocabulary:
                counts[self.vocabulary[term]] = count
        return counts

    def sentence_means(self, values: np.ndarray) -> np.ndarray:
        """From a value for each term to its mean over each sentence's terms; 0 if it has none."""
        return self.counts @ values / np.maximum(self.counts @ np.ones(len(values)), 1)
