"""LexRank (Erkan and Radev 2004), with a query (Otterbacher et al. 2005) and a content prior."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from contentmodels.graph import pagerank
from contentmodels.summarization.selection import Choice, pick, ranking
from contentmodels.summarization.settings import SummarySettings
from contentmodels.summarization.task import Task

BIAS = 0.15
GUIDED_BIAS = 0.2  # where a query or a prior steers the jump
ANSWER_BIAS = 0.95  # where the query has one answer, as in Otterbacher et al.
PRIOR_WEIGHT = 0.5  # beside a query, or in one document; otherwise the jump is the prior
MAX_GRAPH = 4000  # sentences that are all compared with one another under a threshold
_DENSE_CELLS = 100_000  # up to here, as in one article, plain arrays are quicker than sparse ones
_BLOCK = 500  # rows of cosines held at once, before the threshold thins them

Cosines = Callable[[slice, slice], sparse.csr_array]  # between two runs of sentences


@dataclass(frozen=True)
class _CosineOperator:
    """The matrix X Xᵀ as an operator. It is never formed, so a step is linear in the text."""

    rows: sparse.csr_array
    columns: sparse.csc_array

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows.shape[0], self.rows.shape[0]

    @property
    def T(self) -> "_CosineOperator":
        return self

    def __matmul__(self, vector: np.ndarray) -> np.ndarray:
        return self.rows @ (self.columns @ vector)


def lexrank(
    vectors: sparse.csr_array,
    jump: np.ndarray | None = None,
    bias: float = BIAS,
    threshold: float = 0.0,
    max_graph: int = MAX_GRAPH,
    cosines: Cosines | None = None,
) -> np.ndarray:
    """Return p(s) = bias jump(s) + (1 - bias) sum_v sim(s, v) / sum_z sim(z, v) p(v).

    `vectors` is (sentences, terms), with rows of length 1, and `jump` is (sentences,). `cosines`,
    if given, stands in for the products of those rows, and is treated as a threshold is.

    sim is the cosine, and zero below `threshold`. A threshold needs the pairs themselves, so past
    `max_graph` sentences they are split into k graphs of at most that size, each holding every
    k-th sentence. A sentence then meets an even sample of the text, and the work stays linear.
    """
    size = vectors.shape[0]
    if threshold == 0 and cosines is None:
        if size * max(vectors.shape) <= _DENSE_CELLS:
            rows = vectors.toarray()
            return pagerank(rows @ rows.T, jump, bias)
        return pagerank(_CosineOperator(vectors, vectors.T), jump, bias)
    cosines = cosines or (lambda rows, columns: vectors[rows] @ vectors[columns].T)
    jump = np.full(size, 1 / size) if jump is None else jump / jump.sum()
    rank, n_graphs = np.zeros(size), math.ceil(size / max_graph)
    for members in (slice(first, size, n_graphs) for first in range(n_graphs)):
        if mass := jump[members].sum():
            rank[members] = mass * pagerank(
                _links(cosines, members, threshold), jump[members], bias
            )
    return rank


def _links(cosines: Cosines, members: slice, threshold: float) -> sparse.csr_array:
    blocks, span = [], _BLOCK * members.step
    for first in range(members.start, members.stop, span):
        block = cosines(slice(first, first + span, members.step), members)
        block.data[block.data < threshold - 1e-12] = 0
        block.eliminate_zeros()
        blocks.append(block.copy())  # a copy lets go of the room that the dropped pairs took
    return sparse.vstack(blocks, format="csr")


def blend_jump(
    relevance: np.ndarray, prior: np.ndarray | None, prior_weight: float | None
) -> np.ndarray:
    """jump = (1 - λ) rel / Σ rel + λ prior / Σ prior. With no relevance, uniform stands for it."""
    asked = relevance.any()
    jump = relevance / relevance.sum() if asked else np.full(len(relevance), 1 / len(relevance))
    if prior is None or not prior.any():
        return jump
    if prior_weight is None:
        prior_weight = PRIOR_WEIGHT if asked else 1.0
    return (1 - prior_weight) * jump + prior_weight * prior / prior.sum()


def summarize(task: Task, settings: SummarySettings) -> Choice:
    relevance = task.relevance
    steering = {"relevance": relevance.scores} if relevance.matches.any() else {}
    if task.joint_prior is not None:
        steering["content prior"] = task.joint_prior
    has_one_answer = relevance.answered and relevance.best is not None
    default = ANSWER_BIAS if has_one_answer else GUIDED_BIAS if steering else BIAS
    bias = default if settings.bias is None else settings.bias
    weight = settings.prior_weight
    if weight is None and len(task.documents) == 1:
        weight = PRIOR_WEIGHT  # its links are so weak that a full prior would decide alone
    jump = blend_jump(relevance.scores, task.joint_prior, weight)
    cosines = task.similarity.links if task.embeddings else None
    rank = lexrank(task.similarity.vectors, jump, bias, settings.threshold or 0.0, cosines=cosines)
    reasons = {"centrality": rank - bias * jump, "jump": bias * jump, **steering}
    # The walk has the last word on which match is the answer, so that `bias` keeps its meaning.
    answer = ranking(rank * relevance.matches)[0] if has_one_answer else None
    return pick(task, rank, reasons, answer=answer)
