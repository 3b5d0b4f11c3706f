"""The recipe of Barzilay and Lee (2004): complete-link clusters and Viterbi re-estimation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from contentmodels.documents import Document
from contentmodels.errors import LimitError
from contentmodels.model.emissions.bigrams import AdditiveBigrams
from contentmodels.model.emissions.counts import BigramCounts
from contentmodels.model.engine import HmmlearnEngine
from contentmodels.model.hmm import Hmm, earliest_first
from contentmodels.model.training.clustering import complete_link_tree, cut_tree, large_clusters
from contentmodels.model.training.training_set import SAMPLE_DOCUMENTS, TrainingSet
from contentmodels.model.transitions import Transitions, count_transitions
from contentmodels.model.vocabulary import Encoded, Vocabulary
from contentmodels.progress import track

MAX_SENTENCES = 10_000
_MAX_ROUNDS = 20
_SHUFFLES = 10
_TUNING_DOCUMENTS = 100


@dataclass(frozen=True)
class PaperSettings:
    clusters: int = 60  # k
    min_size: int = 4  # T
    emission_delta: float = 1e-3  # δ1
    transition_delta: float = 0.1  # δ2


_GRID: dict[str, list] = {
    "emission_delta": [1e-8, 1e-6, 1e-4, 1e-3, 1e-2, 1e-1],
    "clusters": [20, 40, 60, 100, 150],
    "min_size": [2, 4, 8],
    "transition_delta": [1e-3, 1e-2, 0.1, 1.0],
}


def check_size(training: TrainingSet) -> None:
    if training.first_left_out is not None or training.sentences > MAX_SENTENCES:
        raise LimitError(
            "These documents are too many for the paper preset, which compares every pair of "
            f"sentences and takes at most {MAX_SENTENCES:,} of them, in {SAMPLE_DOCUMENTS:,} "
            "documents. Use the default recipe (--preset default), which has no such limit."
        )


class PaperRecipe:
    """Holds the clustering of one training set, which all settings share."""

    def __init__(self, documents: Sequence[Document]) -> None:
        apart = range(len(documents))
        self.vocabulary = Vocabulary.fit(documents, apart, mask_names=True, min_groups=1)
        self._encoded, self._words = self.vocabulary.encode(documents), len(self.vocabulary)
        self._merges = complete_link_tree(self._encoded, self._words)

    def _estimate(self, labels: np.ndarray, states: int, settings: PaperSettings) -> Hmm:
        counts = BigramCounts.of(self._encoded, self._words, np.eye(states)[labels])
        moves = count_transitions(self._encoded.by_document(labels), states)
        return Hmm(
            (AdditiveBigrams(self.vocabulary, counts, settings.emission_delta),),
            Transitions(moves, settings.transition_delta),
            temper=1.0,
        )

    def fit(self, settings: PaperSettings) -> Hmm:
        """Decode and estimate in turn until no sentence changes state, or for 20 rounds."""
        encoded = self._encoded
        clusters = cut_tree(self._merges, settings.clusters)
        labels, states = large_clusters(
            clusters, min(settings.min_size, np.bincount(clusters).max())
        )
        for _ in range(_MAX_ROUNDS):
            hmm = self._estimate(labels, states, settings)
            scores = encoded.by_document(hmm.emissions[0].of_encoded(encoded))
            labels, before = np.concatenate(HmmlearnEngine(hmm.transitions).paths(scores)), labels
            if (labels == before).all():
                break
        kept = earliest_first(np.eye(states)[labels], encoded.positions)
        renumbered = np.zeros(states, int)
        renumbered[kept] = np.arange(len(kept))
        return self._estimate(renumbered[labels], len(kept), settings)

    def tune(self, dev: Sequence[Document], clusters: int | None, seed: int) -> PaperSettings:
        """Try each setting's values in turn, keeping the best for ordering held-out documents."""
        held_out = self.vocabulary.encode(dev[:_TUNING_DOCUMENTS])
        grid = _GRID if clusters is None else _GRID | {"clusters": [clusters]}
        best = PaperSettings(clusters or PaperSettings.clusters)
        accuracies: dict[PaperSettings, float] = {}
        for name, values in track(grid.items(), "Tuning"):
            trials = [replace(best, **{name: value}) for value in values]
            for trial in trials:
                if trial not in accuracies:
                    accuracies[trial] = _discrimination(self.fit(trial), held_out, seed)
            best = max([best, *trials], key=accuracies.__getitem__)
        return best


def _discrimination(hmm: Hmm, held_out: Encoded, seed: int) -> float:
    """How often a document beats a copy with one of its sentences moved; a tie is half."""
    random, engine, wins = np.random.default_rng(seed), HmmlearnEngine(hmm.transitions), 0.0
    scored = held_out.by_document(hmm.emissions[0].of_encoded(held_out))
    for rows in [rows for rows in scored if len(rows) > 1]:
        variants = [rows]
        for _ in range(_SHUFFLES):
            source, target = random.choice(len(rows), 2, replace=False)
            variants.append(np.insert(np.delete(rows, source, 0), target, rows[source], 0))
        scores = engine.log_probabilities(variants).round(8)
        wins += (np.sign(scores[0] - scores[1:]) + 1).sum() / 2
    return wins
