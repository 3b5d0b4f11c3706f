"""What a word is worth to one summary, beyond its chance of staying in any short form."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from contentmodels.english.parser.words import Word
from contentmodels.summarization.methods.coverage import method as coverage
from contentmodels.summarization.methods.coverage.concepts import Concepts
from contentmodels.summarization.selection import Choice
from contentmodels.summarization.settings import SummarySettings
from contentmodels.summarization.shortening.sentence import PRICE
from contentmodels.summarization.task import Task
from contentmodels.text import languages
from contentmodels.text.tokens import tokenize

ASKED_VALUE = 0.5  # of a term of the query, or of what fills a template's slot


class TermValues:
    """A word gains by being asked for, and by the share of the other documents that have it."""

    price = PRICE  # of each word, when a sentence is trimmed
    shared_value = 1.0  # of a term that every other document has

    def __init__(self, task: Task, first: Choice) -> None:
        found = " ".join(part for aspect in first.aspects for part in aspect.found)
        asked, size = task.terms.count_in(f"{task.query or ''} {found}") > 0, len(task.documents)
        shared = (task.terms.document_shares * size - 1) / max(size - 1, 1)
        self._vocabulary = task.terms.vocabulary
        self._of_term = ASKED_VALUE * asked + self.shared_value * shared

    def of(self, words: Sequence[Word]) -> np.ndarray:
        """(words,)."""
        return np.array([self._of_word(word.text) for word in words])

    def _of_word(self, word: str) -> float:
        terms = (self._vocabulary.get(term) for term in languages.terms_in(word, "en"))
        return max((self._of_term[term] for term in terms if term is not None), default=0.0)


class ConceptValues(TermValues):
    """For `coverage`: each of a pair's words gains half of the pair's learned weight."""

    price = 0.7
    shared_value = 0.0
    average_value = 0.5  # of a word of the whole sentences that the method chose

    def __init__(self, task: Task, first: Choice, settings: SummarySettings) -> None:
        super().__init__(task, first)
        concepts = Concepts(task)
        weights = coverage.weigh(task, settings.learned("coverage")).problem.weights
        held = weights[np.unique(concepts.holds[first.chosen].indices)].sum()
        per_word = held / max(task.candidates.n_words[first.chosen].sum(), 1) or 1
        self._of_pair = {
            (concepts.stems[concepts.left[c]], concepts.stems[concepts.right[c]]): (
                self.average_value * weights[c] / per_word
            )
            for c in np.flatnonzero(concepts.pair * weights)
        }

    def of(self, words: Sequence[Word]) -> np.ndarray:
        values = super().of(words)
        stems = [(i, stem) for i, word in enumerate(words) for stem in _stems(word)]
        for (left, first), (right, second) in pairwise(stems):
            half = self._of_pair.get((first, second), 0.0) / 2
            values[left] += half
            values[right] += half
        return values


def _stems(word: Word) -> list[str]:
    return languages.stems(tokenize(word.text), "en")
