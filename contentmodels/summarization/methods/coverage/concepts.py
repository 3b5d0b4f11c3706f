"""A text's concepts (its content words and its pairs of adjacent stems) and their features.

No feature names a word, so what is learned from them carries over to any subject.
"""

from functools import cached_property
from itertools import chain

import numpy as np
from scipy import sparse

from contentmodels.frozen import summaries as frozen
from contentmodels.summarization.learning.background import general_frequencies
from contentmodels.summarization.task import Task
from contentmodels.text import languages
from contentmodels.text.tokens import is_figure, is_word
from contentmodels.text.vectors import over_maximum, row_sizes

_OF_CONCEPT: tuple[str, ...] = (
    "pair",
    "documents",
    "sentences",
    "first sentences",
    "openings",
    "earliness",
    "first position",
    "most central",
    "mean centrality",
    "centrality mass",
    "most relevant",
    "relevance mass",
    "contexts",
    "sentence length",
    "recency",
    "latest",
    "place in sentence",
    "split by a mark",
    "follows",
    "precedes",
    "rarer word",
    "words in query",
    "stop words",
)
_OF_WORD: tuple[str, ...] = (
    "documents",
    "count",
    "first sentences",
    "content",
    "number",
    "in query",
    "in title",
    "headlines",
    "general frequency",
    "length",
)
FEATURES = (
    *_OF_CONCEPT,
    *(f"{side} word: {name}" for side in ("first", "second") for name in _OF_WORD),
)


class Concepts:
    """Concept c is the pair of `stems` at `left[c]` and `right[c]`, or one stem if not `pair[c]`.

    `holds` is (sentences, concepts), and 1 where a sentence has a concept.
    """

    def __init__(self, task: Task) -> None:
        self.task = task
        running = list(chain.from_iterable(task.candidates.stems))
        self.stems = list(dict.fromkeys(running))
        self._number = {stem: number for number, stem in enumerate(self.stems)}
        self._content = np.array([stem in task.terms.vocabulary for stem in self.stems], bool)
        # The running text: which stem each word is, and in which sentence.
        self._word = np.fromiter(map(self._number.__getitem__, running), np.int64, len(running))
        self._lengths = task.candidates.n_stems
        self._sentence = np.repeat(np.arange(len(task)), self._lengths)
        # A mention of a concept runs from one place in the running text to the same or the next.
        singles = np.flatnonzero(self._content[self._word])
        pairs = np.flatnonzero(self._sentence[:-1] == self._sentence[1:])
        self._first, self._last = np.r_[singles, pairs], np.r_[singles, pairs + 1]
        size = max(len(self.stems), 1)
        keys = 2 * (self._word[self._first] * size + self._word[self._last])
        keys, self._concept = np.unique(keys + self._last - self._first, return_inverse=True)
        self.pair = keys % 2 == 1
        self.left, self.right = np.divmod(keys // 2, size)
        self.is_content = self._content[self.left] & self._content[self.right]
        self.holds = _incidence(self._sentence[self._first], self._concept, (len(task), len(keys)))

    def __len__(self) -> int:
        return len(self.pair)

    def found_in(self, sentences: list[list[str]]) -> np.ndarray:
        """Which concepts stand in another text, given as its sentences' stems."""
        size, keys = max(len(self.stems), 1), [np.zeros(0, np.int64)]
        for stems in sentences:
            words = np.array([self._number.get(stem, -1) for stem in stems], np.int64)
            known = (words[:-1] >= 0) & (words[1:] >= 0)
            keys += [2 * words * (size + 1), 2 * (words[:-1] * size + words[1:])[known] + 1]
        own = 2 * (self.left * size + self.right) + self.pair
        return np.isin(own, np.concatenate(keys))

    @cached_property
    def document_share(self) -> np.ndarray:
        """The share of the documents that hold each concept."""
        return self._document_shares(self._concept, self._sentence[self._first], len(self))

    def features(self, wanted: np.ndarray, is_frozen: bool = False) -> np.ndarray:
        """(wanted concepts, FEATURES). The trees of a file of format 1 to 3 have further ones."""
        words, of_concept, of_word = self._word_features(), _OF_CONCEPT, _OF_WORD
        own = self._from_sentences() | self._from_mentions() | self._from_words(words)
        if is_frozen:
            of_concept = frozen.among(of_concept, frozen.OF_COVERAGE)
            of_word = frozen.among(of_word, frozen.OF_COVERAGE)
            quoted, capitalised = frozen.quoted_and_capitalised(self.task.candidates.tokens)
            own["quoted"] = _means(self._concept, quoted[self._first])
            words["capitalised"] = _means(self._word, capitalised)
            words["class"] = frozen.word_classes(self.stems)
        table = np.column_stack([words[name] for name in of_word])
        columns = [own[name][wanted] for name in of_concept]
        return np.column_stack([*columns, table[self.left[wanted]], table[self.right[wanted]]])

    def _document_shares(self, owner: np.ndarray, sentence: np.ndarray, size: int) -> np.ndarray:
        documents = len(self.task.documents)
        return _distinct(owner, self.task.candidates.source[sentence], size) / documents

    def _from_sentences(self) -> dict[str, np.ndarray]:
        task, within = self.task, self.holds.T.tocsr()
        documents, count = len(task.documents), row_sizes(within)
        central, relevant = (
            over_maximum(task.similarity.centrality),
            over_maximum(task.relevance.stem_scores),
        )
        recency = (task.candidates.recency[task.candidates.source] + 0.5) / documents

        def highest(values: np.ndarray) -> np.ndarray:
            return np.maximum.reduceat(values[within.indices], within.indptr[:-1])

        return {
            "pair": self.pair,
            "documents": self.document_share,
            "sentences": count / documents,
            "first sentences": within @ (task.position == 0) / documents,
            "openings": within @ (task.position < 3) / documents,
            "earliness": within @ (1 + task.position) ** -0.5 / documents,
            "first position": -highest(-task.position),
            "most central": highest(central),
            "mean centrality": within @ central / count,
            "centrality mass": within @ central / (central.sum() or 1),
            "most relevant": highest(relevant),
            "relevance mass": within @ relevant / (relevant.sum() or 1),
            "sentence length": within @ self._lengths / count,
            "recency": within @ recency / count,
            "latest": highest(recency),
        }

    def _from_mentions(self) -> dict[str, np.ndarray]:
        mentions = np.bincount(self._concept)
        of_word = np.bincount(self._word)
        token_place = np.flatnonzero(list(map(is_word, chain(*self.task.candidates.tokens))))
        starts = (self._lengths.cumsum() - self._lengths)[self._sentence]
        place = (np.arange(len(self._word)) - starts) / self._lengths[self._sentence]
        is_split = token_place[self._last] - token_place[self._first] > 1
        # Wire copy repeats whole sentences. Different surroundings show separate mentions.
        padded = np.r_[0, 0, self._word, 0, 0]
        before, after = padded[self._first + 1], padded[self._last + 3]
        contexts = _distinct(self._concept, before * len(self.stems) + after, len(self))
        return {
            "contexts": contexts / len(self.task.documents),
            "place in sentence": _means(self._concept, place[self._first]),
            "split by a mark": _means(self._concept, is_split),
            "follows": mentions / of_word[self.left],
            "precedes": mentions / of_word[self.right],
        }

    def _from_words(self, words: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        left, right = self.left, self.right
        return {
            "rarer word": np.minimum(words["count"][left], words["count"][right]),
            "words in query": words["in query"][left] + words["in query"][right],
            "stop words": 2.0 - self._content[left] - self._content[right],
        }

    def _word_features(self) -> dict[str, np.ndarray]:
        task, size = self.task, len(self.stems)
        count, documents = np.bincount(self._word), len(task.documents)
        first = task.position[self._sentence] == 0
        return {
            "documents": self._document_shares(self._word, self._sentence, size),
            "count": count / documents,
            "first sentences": self._document_shares(
                self._word[first], self._sentence[first], size
            ),
            "content": self._content,
            "number": np.array([is_figure(stem) * len(stem) for stem in self.stems]),
            "in query": self._marked(task.query),
            "in title": self._marked(task.title),
            "headlines": task.terms.headline_shares(self.stems),
            "general frequency": general_frequencies(self.stems, task.language),
            "length": np.array([len(stem) for stem in self.stems]),
        }

    def _marked(self, text: str | None) -> np.ndarray:
        marks = np.zeros(len(self.stems))
        terms = languages.terms_in(text, self.task.language)
        marks[[self._number[term] for term in terms if term in self._number]] = 1
        return marks


def _incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    matrix = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape)
    matrix.data[:] = 1
    return matrix


def _means(owner: np.ndarray, value: np.ndarray) -> np.ndarray:
    return np.bincount(owner, value) / np.bincount(owner)


def _distinct(owner: np.ndarray, value: np.ndarray, size: int) -> np.ndarray:
    """How many different values each of `size` owners has."""
    order = np.lexsort((value, owner))
    owner, value = owner[order], value[order]
    new = (np.diff(owner, prepend=-1) != 0) | (np.diff(value, prepend=-1) != 0)
    return np.bincount(owner[new], minlength=size)
