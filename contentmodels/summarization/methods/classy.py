"""CLASSY (Conroy et al. 2004, 2005): an HMM that walks a document, then pivoted QR."""

from collections.abc import Sequence

import numpy as np

from contentmodels.io.background import background_counts
from contentmodels.io.modelfile import State
from contentmodels.model.summary_chain import SummaryChain, state_path
from contentmodels.summarization.learning.examples import Example, no_overlap
from contentmodels.summarization.selection import Choice, Selection, ranking
from contentmodels.summarization.settings import SummarySettings
from contentmodels.summarization.task import Task
from contentmodels.text.signature import signature_terms

FEATURES = ("signature terms", "query terms")
_SUMMARY_SHARE = 0.07  # of a cluster's sentences are labelled for training
_SHORT = 8  # terms; a sentence of this length counts half
_SHORTLIST = 2  # times the budget: the sentences among which pivoted QR chooses
_MAX_SHORTLIST = 500


def signature(task: Task) -> np.ndarray:
    """Which terms of the text are signature terms. With no background, those that recur."""
    background = background_counts(task.language)
    if not background:
        return task.terms.totals > 1
    found = signature_terms(
        dict(zip(task.terms.vocabulary, task.terms.totals, strict=True)), background
    )
    return np.array([term in found for term in task.terms.vocabulary], bool)


def features(task: Task, marked: np.ndarray) -> np.ndarray:
    """log(signature terms + 1) and log(query terms + 1), standardised: (sentences, FEATURES)."""
    asked = task.relevance.query_terms | (task.terms.count_in(task.title) > 0)
    x = np.log1p(task.terms.counts @ np.column_stack([marked, asked]).astype(float))
    return (x - x.mean(axis=0)) / np.maximum(x.std(axis=0), 1e-6)


def summarize(task: Task, settings: SummarySettings) -> Choice:
    marked = signature(task)
    x = features(task, marked)
    scores = settings.learned("classy").summary_probability(x, task.candidates.document_sizes)
    ranked, selection = ranking(scores), Selection(task)
    selection.take_answer()
    shortlist = _shortlist(task, ranked)
    held = task.terms.counts[shortlist][:, np.flatnonzero(marked)]
    columns = held[:, np.unique(held.indices)].toarray().T > 0
    for place in pivots(columns, scores[shortlist]):
        if selection.fits(shortlist[place]) and not selection.repeats(shortlist[place]):
            selection.add(shortlist[place])
    return Choice(selection.fill(ranked), scores, dict(zip(FEATURES, x.T, strict=True)))


def _shortlist(task: Task, ranked: list[int]) -> list[int]:
    found: list[int] = []
    room, empty = _SHORTLIST * task.budget.limit, Selection(task)
    for i in ranked:
        if room <= 0 or len(found) == _MAX_SHORTLIST:
            break
        if empty.fits(i) and empty.reads_well(i):
            found.append(i)
            room -= task.costs[i]
    return found


def pivots(columns: np.ndarray, norms: np.ndarray) -> list[int]:
    """The pivot order of QR on (terms, sentences) columns, each scaled to its norm.

    Each step takes the longest column and removes its direction from the rest, so a sentence
    loses what has been said. Columns with nothing left are dropped.
    """
    from scipy.linalg import qr

    if not columns.size:
        return []
    scaled = columns * norms / np.maximum(np.linalg.norm(columns, axis=0), 1)
    triangle, order = qr(scaled, mode="r", pivoting=True)
    return order[: np.count_nonzero(np.abs(triangle.diagonal()) > 1e-9)].tolist()


def fit(examples: Sequence[Example], random_state: int) -> SummaryChain:
    x = np.concatenate([features(one.task, signature(one.task)) for one in examples])
    paths = [
        state_path(labels)
        for one in examples
        for labels in np.split(_labels(one), one.task.candidates.document_sizes.cumsum()[:-1])
        if len(labels)
    ]
    if len(set(np.concatenate(paths) % 2)) < 2:
        raise no_overlap()
    return SummaryChain.fit(x, paths)


def _labels(example: Example) -> np.ndarray:
    """In a cluster many sentences say the same, so all that are rich in the references' terms."""
    task = example.task
    if len(task.documents) == 1:
        return example.labels
    richness = example.overlap * task.candidates.n_terms / (task.candidates.n_terms + _SHORT)
    return richness > np.quantile(richness, 1 - _SUMMARY_SHARE)


def restore(state: State) -> SummaryChain:
    return SummaryChain.from_state(state, len(FEATURES))
