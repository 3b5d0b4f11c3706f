"""Stacking: join a domain's terms with the cue network, by weights learned out of fold."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.io.modelfile import State
from contentmodels.learners import sigmoid
from contentmodels.ordering.evidence.inputs import Cues, Inputs
from contentmodels.ordering.evidence.network import CueNetwork
from contentmodels.ordering.evidence.terms import DomainEvidence

# The weights of a typical domain. A new domain's weights are drawn towards them by a Gaussian
# prior, whose precision counts like so many sentences. `scripts/models/ordering_constants.py` fits
# them on corpora that the network has learned from, so this blend leaves more to the terms.
TYPICAL_TERM_WEIGHTS = {"states": 0.4, "position": 1.0, "meaning": 0.5, "topics": 0.8}
TYPICAL_BLEND = {"network": 0.8, "terms": 0.2, "meaning": 0.2, "topics": 0.15}
TERM_PRECISION, BLEND_PRECISION = 1.0, 100.0
_MAX_WEIGHT = 10

NamedLogits = Mapping[str, np.ndarray]  # each is (n, n): the log-odds of i before j


def fit_weights(
    documents: Sequence[NamedLogits], typical: Mapping[str, float], precision: float
) -> dict[str, float]:
    """Weigh the named logits by logistic regression on the pairs of documents in their true order.

    Weights are drawn towards `typical` and are never negative. A document counts by its sentences,
    not by its pairs.
    """
    from scipy.optimize import minimize

    names = list(documents[0])
    stacked = [np.stack([logits[name] for name in names], axis=-1) for logits in documents]
    pairs = [rows[np.triu_indices(len(rows), 1)] for rows in stacked]
    x, mean = np.concatenate(pairs), np.array([typical[name] for name in names])
    share = np.repeat([2 / (len(rows) - 1) for rows in stacked], [len(rows) for rows in pairs])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins, drift = x @ weights, weights - mean
        value = share @ np.logaddexp(0, -margins) + precision / 2 * drift @ drift
        return value, precision * drift - (share * sigmoid(-margins)) @ x

    fitted = minimize(
        loss, mean, jac=True, method="L-BFGS-B", bounds=[(0, _MAX_WEIGHT)] * len(mean)
    )
    return dict(zip(names, fitted.x.tolist(), strict=True))


def _groups(terms: Iterable[str], inputs: Inputs) -> dict[str, list[str]]:
    """The terms that the network reads are one part of the blend, and each other is its own."""
    groups = defaultdict(list)
    for name in terms:
        groups["terms" if name in inputs.terms else name].append(name)
    return groups


def fit_term_weights(held_out: Sequence[DomainEvidence], inputs: Inputs) -> dict[str, float]:
    """Weigh each group apart, so that a further term does not change what the network is given."""
    weights: dict[str, float] = {}
    for names in _groups(held_out[0], inputs).values():
        logits = [{name: evidence[name].log_odds for name in names} for evidence in held_out]
        weights |= fit_weights(logits, TYPICAL_TERM_WEIGHTS, TERM_PRECISION)
    return weights


def weighted_sum(logits: NamedLogits, weights: Mapping[str, float]) -> np.ndarray:
    return np.sum([weights[name] * part for name, part in logits.items()], axis=0)


@dataclass(frozen=True)
class Stack:
    """The log-odds are a blend of the network's and of weighted sums of the terms'."""

    network: CueNetwork
    term_weights: Mapping[str, float]
    blend: Mapping[str, float]

    @classmethod
    def general(cls, network: CueNetwork) -> Self:
        """For texts of no known domain, where the network is all there is."""
        return cls(network, {}, TYPICAL_BLEND)

    @classmethod
    def fit(
        cls, network: CueNetwork, held_out: Sequence[tuple[Document, DomainEvidence]]
    ) -> tuple[Self, list[tuple[np.ndarray, np.ndarray]]]:
        """Learn from documents with evidence from terms that never saw them.

        Also return what `judge` makes of each.
        """
        term_weights = fit_term_weights([evidence for _, evidence in held_out], network.inputs)
        stack = cls(network, term_weights, TYPICAL_BLEND)
        parts = [stack.parts(network.inputs.cues(one), evidence) for one, evidence in held_out]
        blend = fit_weights([logits for logits, _ in parts], TYPICAL_BLEND, BLEND_PRECISION)
        judged = [(weighted_sum(logits, blend), follows) for logits, follows in parts]
        return replace(stack, blend=blend), judged

    def parts(self, found: Cues, evidence: DomainEvidence) -> tuple[NamedLogits, np.ndarray]:
        """Return the logits that `blend` weighs, and the score for j straight after i."""
        before, follows = self.network.judge(found, evidence, self.term_weights)
        logits = {"network": before}
        for part, names in _groups(evidence, self.network.inputs).items():
            of_part = {name: evidence[name].log_odds for name in names}
            logits[part] = weighted_sum(of_part, self.term_weights)
        return logits, follows

    def judge(self, found: Cues, evidence: DomainEvidence) -> tuple[np.ndarray, np.ndarray]:
        """Return the log-odds of i before j, and a score for j straight after i; each is (n, n)."""
        logits, follows = self.parts(found, evidence)
        return weighted_sum(logits, self.blend), follows

    def without_each(self, found: Cues, evidence: DomainEvidence) -> dict[str, np.ndarray]:
        """For each term and each family of cues, the log-odds of i before j with it blanked out."""
        inputs, parts = self.network.inputs, {}
        for name in evidence:
            silenced = replace(self, term_weights={**self.term_weights, name: 0.0})
            parts[name] = silenced.parts(found, evidence)
        for family in inputs.cue_families:
            parts[family] = self.parts(inputs.without(found, family), evidence)
        return {name: weighted_sum(logits, self.blend) for name, (logits, _) in parts.items()}

    def to_state(self) -> State:
        weights = {"term_weights": dict(self.term_weights), "blend": dict(self.blend)}
        return {"network": self.network.to_state(), **weights}

    @classmethod
    def from_state(cls, state: State) -> Self:
        term_weights = {name: float(weight) for name, weight in state["term_weights"].items()}
        network = CueNetwork.from_state(state["network"])
        parts = ["network", *_groups(term_weights, network.inputs)]
        return cls(network, term_weights, {part: float(state["blend"][part]) for part in parts})
