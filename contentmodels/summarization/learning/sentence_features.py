"""What marks a sentence as a summary of its own document, whatever the subject."""

import numpy as np

from contentmodels.summarization.task import Task
from contentmodels.text.vectors import over_maximum, row_sizes, rows_of

FEATURES = (
    "position",
    "relative position",
    "sentences left",
    "opens a paragraph",
    "length",
    "relative length",
    "content words",
    "centrality",
    "relative centrality",
    "frequent words",
    "frequent words covered",
    "like the opening",
    "new words",
    "taken up later",
    "title words",
    "commas",
)
_MANY = 5


def sentence_features(task: Task) -> dict[str, np.ndarray]:
    """Each of `FEATURES` by name, with a value for each sentence."""
    commas = np.array([min(tokens.count(","), _MANY) for tokens in task.candidates.tokens])
    columns = _of_place(task) | _of_terms(task) | {"commas": commas}
    return {name: columns[name].astype(float) for name in FEATURES}


def _of_place(task: Task) -> dict[str, np.ndarray]:
    size, opens = task.candidates.document_sizes[task.candidates.source], np.zeros(len(task))
    for first, document in zip(task.candidates.document_starts, task.documents, strict=True):
        if len(document.paragraph_starts) > 1:
            opens[first + np.array(document.paragraph_starts)] = 1
    return {
        "position": np.log1p(task.position),
        "relative position": task.position / size,
        "sentences left": np.log(size - task.candidates.index),
        "opens a paragraph": opens,
        "length": np.log1p(task.candidates.n_stems),
        "relative length": task.candidates.n_stems / max(task.candidates.n_stems.mean(), 1),
        "content words": task.candidates.n_terms / np.maximum(task.candidates.n_stems, 1),
    }


def _of_terms(task: Task) -> dict[str, np.ndarray]:
    counts, size = task.terms.counts, len(task)
    rows, distinct = rows_of(counts), np.maximum(row_sizes(counts), 1)
    n_sentences = np.bincount(counts.indices, minlength=counts.shape[1])
    recurrence = np.log(n_sentences[counts.indices])  # 0 for a term of one sentence only
    is_new = np.zeros(len(rows))
    is_new[np.unique(counts.indices, return_index=True)[1]] = 1
    opening = task.readability.opening
    central, title = task.similarity.centrality, task.title or task.documents[0].title
    recurring, new, taken_up = (
        np.bincount(rows, values, size) for values in (recurrence, is_new, is_new * recurrence)
    )
    return {
        "centrality": over_maximum(central),
        "relative centrality": (central - central.mean()) / (central.std() + 1e-9),
        "frequent words": recurring / distinct / np.log(max(n_sentences.max(initial=0), 2)),
        "frequent words covered": over_maximum(recurring),
        "like the opening": task.similarity.cosines(opening),
        "new words": new / distinct,
        "taken up later": over_maximum(taken_up),
        "title words": (
            task.terms.sentence_means(task.terms.count_in(title) > 0) if title else np.zeros(size)
        ),
    }
