"""Fit the weights of `--language-model` on development texts, and measure it on test texts.

The model takes seconds for each text, so the samples are small; `--models` also keeps its scores.
Copy the printed weights to `prediction.PREDICTION_WEIGHTS` when they have moved, and run it again.
"""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import contentmodels as cm
from contentmodels.api import resolve_model
from contentmodels.documents import reordered
from contentmodels.evaluation.figures import compare, measure
from contentmodels.meaning.language_model import LanguageModel
from contentmodels.metrics.order import kendall_tau, neighbours_kept
from contentmodels.ordering.evidence.prediction import PREDECESSORS, predictions
from contentmodels.ordering.sentence_set import SentenceSet
from scripts import tables
from scripts.corpora.ordering import CNN, REUTERS, Corpus, arguments, corpora

NAME = "distilbert/distilgpt2"
# Each group's corpora, and how many development and test texts of each are used.
GROUPS = {"CNN": (CNN, 2, 4), "Reuters": (REUTERS, 1, 3), "rocstories": (("rocstories",), 25, 50)}
MOST_SENTENCES = PREDECESSORS + 1  # of each text, so that every pair is tried


class KeptScores:
    """The language model as a function, which scores no pair twice."""

    def __init__(self) -> None:
        self._path = Corpus.models and Corpus.models / "language-model.jsonl"
        lines = self._path.read_text().splitlines() if self._path and self._path.exists() else []
        self._known = {(a, b): log for a, b, log in map(json.loads, lines)}

    def __call__(self, context: str, sequels: list[str]) -> list[float]:
        if new := [one for one in sequels if (context, one) not in self._known]:
            logs = LanguageModel.of(NAME).log_probabilities(context, new).tolist()
            rows = [(context, *pair) for pair in zip(new, logs, strict=True)]
            self._known |= {(a, b): log for a, b, log in rows}
            if self._path:
                with self._path.open("a") as file:
                    file.writelines(json.dumps(row) + "\n" for row in rows)
        return [self._known[context, one] for one in sequels]


def sample(data: Path, group: str, split: str) -> Iterator[tuple[cm.DomainModel, cm.Document]]:
    names, developed, tested = GROUPS[group]
    for corpus in corpora(data, names):
        model = resolve_model(None) if group == "rocstories" else corpus.model
        for one in corpus.dev[:developed] if split == "dev" else corpus.test[:tested]:
            yield model, reordered(one, range(min(len(one.sentences), MOST_SENTENCES)))


def fitted_weights(data: Path, scores: KeptScores) -> dict[str, float]:
    """Maximise the likelihood of the true pairs and neighbours. Each sentence counts alike."""
    trials = []
    for model, document in (pair for group in GROUPS for pair in sample(data, group, "dev")):
        orderer = model.domain.orderer
        sentences = SentenceSet.of(document, orderer.model)
        judged = orderer.judge(sentences, "stacked")
        found = predictions(LanguageModel(scores), sentences.document, judged.follows)
        arrays = judged.logits, judged.follows, *found.values()
        trials.append([one[np.ix_(sentences.as_given, sentences.as_given)] for one in arrays])

    def loss(weights: np.ndarray) -> float:
        total = 0.0
        for logits, follows, one_way, opening, link in trials:
            n, margins = len(logits), logits + weights[0] * one_way + weights[1] * opening
            links = follows + weights[2] * link - 1e4 * np.eye(n)
            total += np.triu(np.logaddexp(0, -margins), 1).sum() * 2 / (n - 1)
            total -= (log_softmax(links, 0) + log_softmax(links, 1)).diagonal(1).sum()
        return total

    return dict(zip(found, minimize(loss, np.zeros(len(found))).x.round(2).tolist(), strict=True))


def row(data: Path, group: str, scores: KeptScores) -> list:
    texts = list(sample(data, group, "test"))
    plain, helped = (
        [model.order(one, language_model=given).order for model, one in texts]
        for given in (None, scores)
    )
    cells = [group, len(texts)]
    for metric in (kendall_tau, neighbours_kept):
        ours, others = list(map(metric, helped)), list(map(metric, plain))
        cells += [measure("", "", ours), compare("a", "b", "", ours, others)]
    return cells


def main() -> None:
    data, scores = arguments(tables.parser(__doc__)).data, KeptScores()
    if groups := [group for group, (names, *_) in GROUPS.items() if corpora(data, names)]:
        print(fitted_weights(data, scores))
        header = ["texts", "number", "τ", "gain", "neighbours", "gain"]
        rows = [row(data, group, scores) for group in groups]
        tables.publish("ordering-language-model", tables.table(header, rows))


if __name__ == "__main__":
    main()
