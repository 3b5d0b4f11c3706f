"""Fit the weights of `--language-model` on development texts, and measure it on test texts.

The model takes seconds for each text, so it sees samples; `--models` also keeps its scores.
Copy the weights that `--fit` prints to `prediction.PREDICTION_WEIGHTS` when they have moved.
"""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import contentmodels as cm
from contentmodels.api import resolve_model
from contentmodels.evaluation.figures import compare, measure
from contentmodels.meaning.language_model import LanguageModel
from contentmodels.metrics.order import kendall_tau, neighbours_kept
from contentmodels.ordering.evidence.prediction import predictions
from contentmodels.ordering.sentence_set import SentenceSet
from scripts import tables
from scripts.corpora.cues import facts
from scripts.corpora.ordering import CNN, REUTERS, Corpus, arguments, corpora
from scripts.tables.ordering_quality import keeps_meaning

NAME = "openai-community/gpt2"
# Each group's corpora, and how many development and test texts of each are used.
GROUPS = {
    "CNN": (CNN, 4, 10),
    "Reuters": (REUTERS, 8, 10),
    "rocstories": (("rocstories",), 150, 200),
}
MOST_SENTENCES = 20  # longer texts are passed over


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
        texts, count = (corpus.dev, developed) if split == "dev" else (corpus.test, tested)
        short = [one for one in texts if len(one.sentences) <= MOST_SENTENCES]
        yield from ((model, one) for one in short[:count])


def fitted_weights(data: Path, scores: KeptScores) -> dict[str, float]:
    """Maximise the likelihood of the true pairs and neighbours. Each sentence counts alike.

    The other evidence is given a scale too, lest the weights only make up for its being off.
    """
    trials = []
    for model, document in (pair for group in GROUPS for pair in sample(data, group, "dev")):
        orderer = model.domain.orderer
        sentences = SentenceSet.of(document, orderer.model)
        judged = orderer.judge(sentences, "stacked")
        found = predictions(
            LanguageModel(scores), sentences.document, judged.logits, judged.follows
        )
        arrays = judged.logits, judged.follows, *found.values()
        trials.append([one[np.ix_(sentences.as_given, sentences.as_given)] for one in arrays])

    def loss(weights: np.ndarray) -> float:
        total = 0.0
        for logits, follows, one_way, opening, link in trials:
            n, margins = (
                len(logits),
                weights[3] * logits + weights[0] * one_way + weights[1] * opening,
            )
            links = weights[4] * follows + weights[2] * link - 1e4 * np.eye(n)
            total += np.triu(np.logaddexp(0, -margins), 1).sum() * 2 / (n - 1)
            total -= (log_softmax(links, 0) + log_softmax(links, 1)).diagonal(1).sum() / 2
        return total

    fitted = minimize(loss, np.array([0, 0, 0, 1, 1.0])).x
    return dict(zip(found, (fitted[:3] / fitted[[3, 3, 4]]).round(2).tolist(), strict=True))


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


def meaning_row(scores: KeptScores) -> list:
    sets = facts("test")
    plain, helped = (
        [float(keeps_meaning(one, cm.order(one, language_model=given).order)) for one in sets]
        for given in (None, scores)
    )
    return [len(sets), measure("", "", helped), compare("a", "b", "", helped, plain)]


def main() -> None:
    parser = tables.parser(__doc__)
    parser.add_argument("--fit", action="store_true", help="print the weights, and measure nothing")
    given = arguments(parser)
    data, scores = given.data, KeptScores()
    if given.fit:
        print(fitted_weights(data, scores))
    elif groups := [group for group, (names, *_) in GROUPS.items() if corpora(data, names)]:
        header = ["texts", "number", "τ", "gain", "neighbours", "gain"]
        rows = [row(data, group, scores) for group in groups]
        tables.publish("ordering-language-model", tables.table(header, rows))
        meaning = tables.table(["sets of facts", "meaning kept", "gain"], [meaning_row(scores)])
        tables.publish("ordering-language-model-meaning", meaning)


if __name__ == "__main__":
    main()
