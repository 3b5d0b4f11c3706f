"""How often a human summary of a document is expected to use each of the document's words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Self

import numpy as np

from contentmodels.frozen import summaries as frozen
from contentmodels.io.modelfile import State, require
from contentmodels.learners import Trees
from contentmodels.summarization.learning.background import general_frequencies
from contentmodels.summarization.learning.examples import Example, no_overlap
from contentmodels.summarization.learning.sentence_features import FEATURES as SENTENCE_FEATURES
from contentmodels.summarization.learning.sentence_features import sentence_features
from contentmodels.summarization.task import Task
from contentmodels.text.tokens import is_figure
from contentmodels.text.vectors import count_matrix, over_maximum, rows_of

_AVERAGED = ("position", "length", "centrality")
_GENERAL = (
    "count",
    "share",
    "sentences",
    "earliness",
    "content",
    "general frequency",
    "letters",
    "number",
    *(f"first sentence: {name}" for name in SENTENCE_FEATURES),
    *(f"mean: {name}" for name in _AVERAGED),
)
_OF_DOMAIN = ("rate in the domain's summaries", "share of the domain's texts")
_OF_STATES = ("mean content prior", "mean relative content prior", "highest content prior")
FEATURES = (*_GENERAL, *_OF_DOMAIN, *_OF_STATES)

_BASE_RATE = -2.0  # the log of a word's rate, before learning
_PSEUDO_TEXTS = 3  # how far a rare word's rate in the domain is drawn to the base rate
_MAX_USES = 8  # of one word in a summary
_MAX_DOMAIN_STEMS = 20_000
_MAX_ROWS = 60_000  # words that the trees are fitted on


class StemCounts:
    """The distinct stems of a text, stop words included. `counts` is (sentences, stems)."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.counts, self.stems = count_matrix(task.candidates.stems)
        self.rows = rows_of(self.counts)
        self._rows_by_stem = self.rows[np.argsort(self.counts.indices, kind="stable")]
        self._n_sentences = np.bincount(self.counts.indices, minlength=len(self.stems))
        self._starts = self._n_sentences.cumsum() - self._n_sentences

    def over_sentences(self, combine: np.ufunc, values: np.ndarray) -> np.ndarray:
        """For each stem, combine the `values` of the sentences that hold it."""
        return combine.reduceat(values[self._rows_by_stem], self._starts)

    def mean(self, values: np.ndarray) -> np.ndarray:
        """From a value for each sentence to each stem's mean over the sentences that hold it."""
        return self.over_sentences(np.add, values) / self._n_sentences

    def count_in(self, references: Sequence[Sequence[Sequence[str]]]) -> np.ndarray:
        """Each stem's mean count in the references, which are given as their sentences' stems."""
        found = Counter(stem for one in references for stems in one for stem in stems)
        return np.array([found[stem] for stem in self.stems]) / len(references)

    def general_features(self, is_frozen: bool = False) -> np.ndarray:
        """(stems, features): those of `FEATURES` that need no domain."""
        task, stems = self.task, self.stems
        of_sentences, of_stems, names = sentence_features(task), {}, _GENERAL
        if is_frozen:
            of_sentences |= frozen.surface_counts(task.candidates.tokens, task.candidates.stems)
            of_stems = frozen.stem_surfaces(stems, task.candidates.tokens, task.language)
            names = frozen.among(names, frozen.OF_LEARNED)
        count = np.bincount(self.counts.indices, self.counts.data)
        first = self._rows_by_stem[self._starts]
        averaged = [name for name in of_sentences if f"mean: {name}" in names]
        columns = {
            "count": count,
            "share": count / count.sum(),
            "sentences": self._n_sentences,
            "earliness": self.over_sentences(np.add, 1 / (1 + task.position)),
            "content": np.fromiter(map(task.terms.vocabulary.__contains__, stems), bool),
            "general frequency": general_frequencies(stems, task.language),
            "letters": np.fromiter(map(len, stems), int),
            "number": np.fromiter(map(is_figure, stems), bool),
            **{f"first sentence: {name}": values[first] for name, values in of_sentences.items()},
            **{f"mean: {name}": self.mean(of_sentences[name]) for name in averaged},
            **of_stems,
        }
        return np.array([columns[name] for name in names]).T


@dataclass(frozen=True)
class DomainUsage:
    """For each stem, the training `texts` that hold it, and its `uses` in their summaries."""

    rows: Mapping[str, int] = field(default_factory=dict)
    texts: np.ndarray = field(default_factory=lambda: np.zeros(0))
    uses: np.ndarray = field(default_factory=lambda: np.zeros(0))

    @classmethod
    def count(cls, words: Sequence[StemCounts], targets: Sequence[np.ndarray]) -> Self:
        texts = Counter(stem for one in words for stem in one.stems)
        uses: dict[str, float] = dict.fromkeys(texts, 0)
        for one, target in zip(words, targets, strict=True):
            for stem, used in zip(one.stems, target.tolist(), strict=True):
                uses[stem] += used
        kept = [stem for stem, _ in texts.most_common(_MAX_DOMAIN_STEMS)]
        return cls(
            {stem: row for row, stem in enumerate(kept)},
            np.array([texts[stem] for stem in kept], np.float32),
            np.array([uses[stem] for stem in kept], np.float32),
        )

    def features(self, words: StemCounts, own: np.ndarray | None = None) -> np.ndarray:
        """(stems, 2): each stem's rate and texts. A training text's `own` uses are left out."""
        rows = np.fromiter(map(self.rows.get, words.stems, repeat(-1)), int)
        known = np.flatnonzero(rows >= 0)
        texts, uses = np.zeros((2, len(rows)))
        texts[known], uses[known] = self.texts[rows[known]], self.uses[rows[known]]
        if own is not None:
            texts[known], uses[known] = texts[known] - 1, uses[known] - own[known]
        rate = (uses + _PSEUDO_TEXTS * np.exp(_BASE_RATE)) / (texts + _PSEUDO_TEXTS)
        # Coarse steps: in fine ones, trees would read a common word's own count off what is left.
        return np.column_stack([np.round(4 * np.log(rate)), np.round(np.log2(1 + texts))])


@dataclass(frozen=True)
class WordRates:
    """Poisson regression by boosted trees: `general` ones, and a domain's `own` on top of them.

    `length` is the mean length of the training summaries. `uses_prior` says that they were
    fitted with the content prior of a domain model among their features. `say` is their share in a
    sentence's worth, from 0 to 1; the rest is what an editor of news would give. The trees of a
    file of format 1 to 3, which `is_frozen`, have further features.
    """

    general: Trees
    length: float
    own: Trees | None = None
    usage: DomainUsage = field(default_factory=DomainUsage)
    uses_prior: bool = False
    say: float = 1.0
    is_frozen: bool = False

    def predict(self, words: StemCounts) -> np.ndarray:
        """Each stem's expected count in a summary of `length` words."""
        prior = words.task.content_prior if self.uses_prior else None
        x = _features(words, self.usage.features(words), prior, self.is_frozen)
        own = 0 if self.own is None else self.own.predict(x)
        return np.exp(np.minimum(_BASE_RATE + self.general.predict(x) + own, 5))

    def closeness(self, task: Task) -> np.ndarray:
        """(sentences,): the ROUGE-1 F that each is expected to reach by itself, from 0 to 1."""
        words = StemCounts(task)
        hits = expected_hits(self.predict(words)[words.counts.indices], words.counts.data)
        lengths = task.candidates.n_stems + self.length
        return over_maximum(np.bincount(words.rows, hits, len(task)) / lengths)

    @classmethod
    def fit(
        cls,
        examples: Sequence[Example],
        random_state: int,
        general: Trees | None = None,
        priors: Sequence[np.ndarray] | None = None,
    ) -> Self:
        """With no `general` trees, fit those: they keep no vocabulary. Otherwise adapt them."""
        words = [StemCounts(example.task) for example in examples]
        summaries = [[one.stems for one in example.references] for example in examples]
        targets = list(map(StemCounts.count_in, words, summaries))
        if not any(target.any() for target in targets):
            raise no_overlap()
        length = np.mean([example.reference_length for example in examples])
        usage = DomainUsage() if general is None else DomainUsage.count(words, targets)
        rows, drawn = [], _draw(words, random_state, _MAX_ROWS * (1 if general else 5))
        for i in drawn:
            of_domain = usage.features(words[i], targets[i])
            rows.append(_features(words[i], of_domain, priors[i] if priors else None))
        x, y = np.concatenate(rows), np.concatenate([targets[i] for i in drawn])
        if general is None:
            return cls(_boost(x, y, np.zeros(len(y)), 150, random_state), float(length))
        rounds = int(np.clip(len(examples) // 4, 10, 100))
        own = _boost(x, y, general.predict(x), rounds, random_state)
        return cls(general, float(length), own, usage, priors is not None)

    def to_state(self) -> State:
        usage = self.usage
        return {
            "general": self.general.to_state(),
            "length": self.length,
            "own": self.own and self.own.to_state(),
            "lexicon": {"stems": list(usage.rows), "texts": usage.texts, "uses": usage.uses},
            "uses_prior": self.uses_prior,
            "say": self.say,
            "frozen": self.is_frozen,
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        stored = state["lexicon"]
        rows = {stem: row for row, stem in enumerate(stored["stems"])}
        for counts in (stored["texts"], stored["uses"]):
            require(counts.shape == (len(rows),) and (counts >= 0).all(), "lexicon")
        require(len(rows) == len(stored["stems"]) and state["length"] > 0, "lexicon")
        width = len(frozen.among(FEATURES, frozen.OF_LEARNED) if state["frozen"] else FEATURES)
        return cls(
            Trees.from_state(state["general"], width),
            state["length"],
            state["own"] and Trees.from_state(state["own"], width),
            DomainUsage(rows, stored["texts"], stored["uses"]),
            bool(state["uses_prior"]),
            float(state.get("say", 1)),  # older files have none
            bool(state["frozen"]),
        )


def expected_hits(rates: np.ndarray, times: np.ndarray) -> np.ndarray:
    """E[min(times, uses)] for words that a summary uses a Poisson(rate) number of times."""
    steps = np.vstack([np.ones(len(rates)), rates / np.arange(1, _MAX_USES)[:, None]])
    more_than = np.maximum(1 - (np.exp(-rates) * steps.cumprod(axis=0)).cumsum(axis=0), 0)
    return (more_than * (np.arange(_MAX_USES)[:, None] < times)).sum(axis=0)


def _features(
    words: StemCounts, of_domain: np.ndarray, prior: np.ndarray | None, is_frozen: bool = False
) -> np.ndarray:
    """(stems, FEATURES). With no `prior`, which is (sentences,), its features are zero."""
    of_states = np.zeros((len(words.stems), len(_OF_STATES)))
    if prior is not None:
        columns = {
            "mean content prior": words.mean(prior),
            "mean relative content prior": words.mean(over_maximum(prior)),
            "highest content prior": words.over_sentences(np.maximum, prior),
        }
        of_states = np.column_stack([columns[name] for name in _OF_STATES])
    return np.hstack([words.general_features(is_frozen), of_domain, of_states])


def _draw(words: Sequence[StemCounts], random_state: int, rows: int) -> list[int]:
    """A seeded sample of the texts that have words, with about `rows` words in all."""
    sizes = np.array([len(one.stems) for one in words])
    order = np.random.default_rng(random_state).permutation(np.flatnonzero(sizes))
    return sorted(order[sizes[order].cumsum() - sizes[order] < rows].tolist())


def _boost(x: np.ndarray, y: np.ndarray, start: np.ndarray, rounds: int, seed: int) -> Trees:
    if not y.any():
        raise no_overlap()
    return Trees.fit(
        x,
        y,
        offset=_BASE_RATE + start,
        rounds=rounds,
        depth=4,
        objective="poisson",
        poisson_max_delta_step=0.1,
        learning_rate=0.1,
        feature_fraction=0.5,
        min_data_in_leaf=min(100, len(y) // 20 + 1),
        lambda_l2=10,
        max_bin=63,
        seed=seed % 2**31,
    )
