"""The cue network: a small graph network that weighs the cues of a whole set of sentences at once.

It holds a vector for each sentence (a node) and for each ordered pair (an edge). In every round of
message passing, a sentence attends to its likely predecessors and successors, so that one whose
place is clear pulls its neighbours along. Its weights are on our own features, and its only words
are those of our own lists and sets of facts.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from contentmodels.io.modelfile import State, require
from contentmodels.ordering.evidence.inputs import Cues, Inputs
from contentmodels.ordering.evidence.terms import DomainEvidence

ROUNDS = 2
SENTENCE_WIDTH = 64
PAIR_WIDTH = 32
_FEW_SENTENCES = 30  # up to so many, it is the number of numpy's calls that takes the time
_MAX_ATTENTION_LOGIT = 20  # keeps the exponential finite


def weight_shapes(inputs: Inputs) -> dict[str, tuple[int, ...]]:
    node, edge = SENTENCE_WIDTH, PAIR_WIDTH
    sentence_inputs, pair_inputs = inputs.widths
    shapes: dict[str, tuple[int, ...]] = {
        "words": (len(inputs.word_group.families) + len(inputs.phrases), node),
        "sentence": (sentence_inputs, node),
        "sentence_bias": (node,),
        "pair": (pair_inputs, edge),
        "rank": (node, 1),
        "out": (edge, 2),
    }
    for step in range(ROUNDS + 1):
        shapes |= {f"ends{step}": (node, 2 * edge), f"pair_bias{step}": (edge,)}
    for step in range(ROUNDS):
        shapes |= {f"attend{step}": (edge, 2), f"update{step}": (4 * node + 2 * edge, node)}
        shapes |= {f"update_bias{step}": (node,), f"mix{step}": (edge, 2 * edge)}
    return shapes


def forward(
    w: Mapping[str, Any], words: Any, sentences: Any, pairs: Any, xp: Any = np, drop: Any = None
) -> tuple[Any, Any]:
    """Return the log-odds of i before j, and a score for j straight after i; each is (n, n).

    `words` and `sentences` are (n, inputs) and `pairs` is (n, n, inputs); leading axes are a batch.
    `xp` is numpy, or torch in training, where `drop` is its dropout.
    """

    def relu(x: Any) -> Any:
        return x.clip(min=0)

    def of_edges(x: Any, name: str) -> Any:
        """Multiply all pairs by a weight as one matrix, which is quicker than row by row."""
        product = x.reshape(*x.shape[:-3], -1, x.shape[-1]) @ w[name]
        return product.reshape(*product.shape[:-2], *x.shape[-3:-1], -1)

    def from_ends(step: int) -> Any:
        """What each edge takes from its two nodes, (n, n, PAIR_WIDTH)."""
        both = nodes @ w[f"ends{step}"]
        first = both[..., :PAIR_WIDTH] + w[f"pair_bias{step}"]
        return first[..., :, None, :] + both[..., None, :, PAIR_WIDTH:]

    def attended(logits: Any, edges: Any) -> list[Any]:
        """The weighted sums of the other nodes and of the edges to them. All weights may be 0."""
        shares = xp.exp(logits.clip(max=_MAX_ATTENTION_LOGIT)) * off_diagonal
        shares = shares / (shares.sum(axis=-1, keepdims=True) + 1)
        return [shares @ nodes, (shares[..., None, :] @ edges)[..., 0, :]]

    drop = drop or (lambda x: x)
    off_diagonal = 1 - xp.eye(words.shape[-2], dtype=words.dtype)
    nodes = drop(relu(words @ w["words"] + sentences @ w["sentence"] + w["sentence_bias"]))
    edges = relu(of_edges(pairs, "pair") + from_ends(0))
    for step in range(ROUNDS):
        attention = of_edges(edges, f"attend{step}")
        messages = [
            nodes,
            nodes - nodes.mean(axis=-2, keepdims=True),
            *attended(attention[..., 0], edges),
            *attended(attention[..., 1].swapaxes(-1, -2), edges.swapaxes(-2, -3)),
        ]
        update = xp.concatenate(messages, axis=-1) @ w[f"update{step}"] + w[f"update_bias{step}"]
        nodes = nodes + drop(relu(update))
        mixed = of_edges(edges, f"mix{step}")
        both_ways = mixed[..., :PAIR_WIDTH] + mixed[..., PAIR_WIDTH:].swapaxes(-2, -3)
        edges = edges + relu(both_ways + from_ends(step + 1))
    out = of_edges(edges, "out")
    lead = out[..., 0] + nodes @ w["rank"]
    return lead - lead.swapaxes(-1, -2), out[..., 1]


@dataclass(frozen=True)
class CueNetwork:
    """The mean of a few networks, trained apart."""

    inputs: Inputs
    members: list[dict[str, np.ndarray]]

    def judge(
        self, found: Cues, evidence: DomainEvidence, term_weights: Mapping[str, float]
    ) -> np.ndarray:
        """Return the two results of `forward`, (2, n, n)."""
        words, *others = self.inputs.arrays(found, evidence, term_weights)
        used = np.flatnonzero(words.any(axis=0))  # a set has few of the words
        groups = [self._stacked] if len(words) <= _FEW_SENTENCES else self.members
        judged = [
            forward(w | {"words": w["words"][..., used, :]}, words[:, used], *others)
            for w in groups
        ]
        n = len(words)
        return np.reshape(np.stack(judged, axis=1), (2, -1, n, n)).mean(axis=1, dtype=float)

    @cached_property
    def _stacked(self) -> dict[str, np.ndarray]:
        """The members' weights along a leading axis, so that one `forward` runs them all."""
        stacked = {name: np.stack([w[name] for w in self.members]) for name in self.members[0]}
        return {name: w[:, None] if w.ndim == 2 else w for name, w in stacked.items()}

    def to_state(self) -> State:
        members = [{k: v.astype(np.float16) for k, v in w.items()} for w in self.members]
        return {"inputs": self.inputs.to_state(), "members": members}

    @classmethod
    def from_state(cls, state: State) -> Self:
        inputs = Inputs.from_state(state["inputs"])
        members = [{k: v.astype(np.float32) for k, v in w.items()} for w in state["members"]]
        shapes = [{name: array.shape for name, array in w.items()} for w in members]
        require(members and all(one == weight_shapes(inputs) for one in shapes), "cue network")
        return cls(inputs, members)
