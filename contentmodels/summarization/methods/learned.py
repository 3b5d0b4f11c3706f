"""The default for one document: take the sentences that a human summary is expected to share.

`word_rates` predicts how often a summary uses each word, from its sentences' position,
centrality, length and states. The set of sentences with the best expected overlap is chosen.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from contentmodels.io.modelfile import State
from contentmodels.summarization.learning.examples import Example
from contentmodels.summarization.learning.weights import shipped
from contentmodels.summarization.learning.word_rates import FEATURES as FEATURES
from contentmodels.summarization.learning.word_rates import StemCounts, WordRates
from contentmodels.summarization.selection import Choice, Selection, ranking
from contentmodels.summarization.settings import SummarySettings
from contentmodels.summarization.task import Task

PRIOR_WEIGHT = 0.1  # of a content prior that the weights were not trained with
QUERY_WEIGHT = 2.0  # above 1, so that the best answer outscores any other sentence
_SENTENCE_WORDS = 15  # a human summary's words, for each sentence of the budget
_LENGTH_SMOOTHING = 5  # words added to each sentence, or the shortest would gain most per word
_MAX_USES = 8  # of one word in a summary
_MAX_STEPS = 30  # sentences chosen one by one; the rest of a longer summary goes by rank


def summarize(task: Task, settings: SummarySettings) -> Choice:
    words, limit = StemCounts(task), task.budget.limit
    if not words.stems:
        return Choice(Selection(task).fill(range(len(task))), np.zeros(len(task)))
    rates, scorer, prior_factor = _expectations(words, settings)
    length = scorer.length
    if task.novelty:
        rates = rates * task.novelty.weights(words.stems)
    wanted = max(length, task.word_limit if task.budget.in_words else _SENTENCE_WORDS * limit)
    overlap = ExpectedOverlap(words, rates * min(wanted / length, _MAX_USES))
    gains = overlap.gains()
    reasons = {"summary words": gains}
    # A budget in sentences charges a penalty for each word. One in words compares gains per word.
    penalty = (
        0
        if task.budget.in_words
        else scorer.penalty_share * length_penalty(gains, task.candidates.n_stems, limit, wanted)
    )
    scale = 1 / (task.candidates.n_stems + _LENGTH_SMOOTHING) if task.budget.in_words else 1

    def scores_of(gains: np.ndarray) -> np.ndarray:
        return (gains * prior_factor * task.freshness - penalty * task.candidates.n_stems) * scale

    scores = scores_of(gains)
    bonus = QUERY_WEIGHT * (np.ptp(scores) or 1) * task.relevance.scores
    scores += bonus
    selection = Selection(task)
    selection.take_answer()
    selection.take_essentials(ranking(scores))
    while selection.room and len(selection.chosen) < _MAX_STEPS:
        if not selection.take_next(ranking(scores_of(overlap.gains(selection.chosen)) + bonus)):
            break
    reasons |= {
        "position": task.position,
        "centrality": task.similarity.centrality,
        "length": task.candidates.n_stems,
    }
    if task.content_prior is not None:
        reasons["content prior"] = task.content_prior
    if task.relevance.matches.any():
        reasons["relevance"] = task.relevance.scores
    return Choice(selection.fill(ranking(scores)), scores, reasons)


def _expectations(
    words: StemCounts, settings: SummarySettings
) -> tuple[np.ndarray, WordRates, np.ndarray | float]:
    """Each word's rate, the weights that predict them, and a factor for each sentence."""
    task, weight = words.task, settings.prior_weight
    scorer = task.model.learned("learned") if task.model else None
    if scorer and settings.summarizer is None:
        return scorer.predict(words, 1.0 if weight is None else weight), scorer, 1.0
    scorer = settings.learned("learned")
    prior_factor = 1 + (PRIOR_WEIGHT if weight is None else weight) * task.prior_excess
    return scorer.predict(words), scorer, prior_factor


class ExpectedOverlap:
    """Expected ROUGE-1 hits, if a summary uses stem w a Poisson(`rates[w]`) number of times.

    `rates` is (stems,), and `_hits` is (uses from 0 to the most, stems).
    """

    def __init__(self, words: StemCounts, rates: np.ndarray) -> None:
        self.words = words
        self._stem, self._times = words.counts.indices.astype(int), words.counts.data.astype(int)
        steps = rates / np.arange(1, _MAX_USES)[:, None]
        exactly = np.exp(-rates) * np.vstack([np.ones(len(rates)), steps]).cumprod(axis=0)
        more_than = np.maximum(1 - exactly.cumsum(axis=0), 0)
        # Row j is E[min(j, uses)], which is the sum over i < j of P(uses > i).
        self._hits = np.vstack([np.zeros(len(rates)), more_than.cumsum(axis=0)])

    def gains(self, chosen: Iterable[int] = ()) -> np.ndarray:
        """The hits that each sentence would add to those of the chosen ones."""
        counts, said = self.words.counts, np.zeros(len(self.words.stems), int)
        stem, times = self._stem, self._times
        for i in chosen:
            span = slice(*counts.indptr[i : i + 2])
            said[stem[span]] += times[span]
        before = np.minimum(said[stem], _MAX_USES)
        added = self._hits[np.minimum(before + times, _MAX_USES), stem] - self._hits[before, stem]
        return np.bincount(self.words.rows, added, counts.shape[0])


def length_penalty(gains: np.ndarray, lengths: np.ndarray, count: int, reference: float) -> float:
    """The best ratio θ = Σ gains / (Σ lengths + reference) of `count` sentences: half their F.

    This is the penalty for each word. Those sentences are the ones with the highest
    gain - θ length (Dinkelbach's method).
    """
    penalty = 0.0
    while True:
        best = np.argsort(penalty * lengths - gains)[:count]
        penalty, before = gains[best].sum() / (lengths[best].sum() + reference), penalty
        if penalty <= before + 1e-12:
            return float(penalty)


def fit(examples: Sequence[Example], random_state: int) -> WordRates:
    """Adapt the shipped trees to the examples, and to their vocabulary."""
    return WordRates.fit(examples, random_state, shipped("learned").learned.general)


def restore(state: State) -> WordRates:
    return WordRates.from_state(state)
