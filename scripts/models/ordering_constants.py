"""Fit the constants of contentmodels/ordering/, and print each beside the value that is shipped.

They are fitted on training and development splits. Copy a value over when it has moved.
"""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

import contentmodels as cm
from contentmodels.metrics.order import kendall_tau, neighbours_kept
from contentmodels.ordering import baselines, calibration, placement
from contentmodels.ordering.evidence import stack, stated
from contentmodels.ordering.evidence.position import word_features
from contentmodels.ordering.judgement import Judgement
from contentmodels.ordering.sentence_set import SentenceSet
from scripts import tables
from scripts.corpora.ordering import ALL, Corpus, arguments, corpora
from scripts.models import narration, reliability

MOST_DOCUMENTS = 100  # of each development split
LINK_WEIGHTS = (0, 0.3, 0.5, 1)


def typical(weights: list[dict[str, float]]) -> dict[str, float]:
    return {name: float(np.median([one[name] for one in weights])) for name in weights[0]}


def blend(corpus: Corpus) -> dict[str, float]:
    """With no prior, and on texts that the network has not learned from."""
    orderer, logits = corpus.model.domain.orderer, []
    for document in corpus.dev[:MOST_DOCUMENTS]:
        sentences = SentenceSet.of(document, orderer.model)
        cues = orderer.stack.network.inputs.cues(sentences.document)
        parts, _ = orderer.stack.parts(cues, orderer.evidence(sentences))
        true_order = np.ix_(sentences.as_given, sentences.as_given)
        logits.append({name: part[true_order] for name, part in parts.items()})
    return stack.fit_weights(logits, stack.TYPICAL_BLEND, 0)


def position_slope(corpus: Corpus) -> dict[str, float]:
    regression = corpus.model.domain.orderer.baselines.position
    places = [regression.predict(word_features(one)) for one in corpus.dev[:MOST_DOCUMENTS]]
    logits = [{"slope": Judgement.of_places(one).log_odds} for one in places]
    return stack.fit_weights(logits, {"slope": baselines.POSITION_SLOPE}, 0)


def place_weights(developed: list[Corpus]) -> dict[str, float]:
    """Maximise the likelihood that a sentence which was taken out goes back to its own place."""
    names, trials = list(placement.PLACE_WEIGHTS), []
    for corpus in developed:
        orderer = corpus.model.domain.orderer
        for document in corpus.dev[:MOST_DOCUMENTS]:
            sentences = SentenceSet.of(document, orderer.model)
            placer = placement.Placer(orderer.judge(sentences, "stacked"))
            order = sentences.as_given.tolist()
            rows = [placer.features(order[:t] + order[t + 1 :], one) for t, one in enumerate(order)]
            trials.append(np.array([[row[name] for name in names] for row in rows]))

    def loss(weights: np.ndarray) -> float:
        scores = (weights @ features for features in trials)  # each is (sentences, places)
        return sum(logsumexp(one, axis=1).sum() - one.trace() for one in scores)

    return dict(zip(names, minimize(loss, np.zeros(len(names))).x, strict=True))


def link_trade_off(developed: list[Corpus], general: bool) -> list[list]:
    """For several link weights: the mean over corpora of τ, and of the share of neighbours kept."""
    means = []
    for corpus in developed:
        orderer, measures = (cm.load("general") if general else corpus.model).domain.orderer, []
        for document in corpus.dev[:MOST_DOCUMENTS]:
            sentences = SentenceSet.of(document, orderer.model)
            one = orderer.judge(sentences, "linked")
            linked = (
                Judgement.linked(one.logits, one.follows, one.stated, w) for w in LINK_WEIGHTS
            )
            variants = (replace(variant, needs=one.needs) for variant in linked)
            orders = (sentences.given[variant.best_orders()[0]] for variant in variants)
            measures.append([(kendall_tau(order), neighbours_kept(order)) for order in orders])
        means.append(np.mean(measures, axis=0))
    rows = zip(LINK_WEIGHTS, np.mean(means, axis=0).round(3).tolist(), strict=True)
    return [[weight, *figures] for weight, figures in rows]


def main() -> None:
    data = arguments(tables.parser(__doc__)).data
    every = corpora(data, ALL)
    developed = [corpus for corpus in every if corpus.dev]
    constants = {
        "stack.TYPICAL_TERM_WEIGHTS": (
            stack.TYPICAL_TERM_WEIGHTS,
            typical([corpus.model.domain.orderer.stack.term_weights for corpus in every]),
        ),
        "stack.TYPICAL_BLEND": (stack.TYPICAL_BLEND, typical(list(map(blend, developed)))),
        "baselines.POSITION_SLOPE": (
            {"slope": baselines.POSITION_SLOPE},
            typical(list(map(position_slope, developed))),
        ),
        "placement.PLACE_WEIGHTS": (placement.PLACE_WEIGHTS, place_weights(developed)),
        "stated.NARRATION_WEIGHTS": (
            stated.NARRATION_WEIGHTS,
            narration.fit(narration.trials(data)),
        ),
        "calibration.RELIABILITY_WEIGHTS": (
            calibration.RELIABILITY_WEIGHTS,
            reliability.fit([one for kind in reliability.trials(data).values() for one in kind]),
        ),
    }
    rows = [
        [constant, name, shipped[name], f"{value:.2f}"]
        for constant, (shipped, fitted) in constants.items()
        for name, value in fitted.items()
    ]
    print(tables.table(["constant", "part", "shipped", "fitted"], rows))
    for name, general in (("with a domain", False), ("with none", True)):
        header = [f"judgement.LINK_WEIGHT, {name}", "τ", "neighbours"]
        print("\n" + tables.table(header, link_trade_off(developed, general)))


if __name__ == "__main__":
    main()
