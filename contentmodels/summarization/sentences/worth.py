"""What an editor would give for each sentence of a text, and why.

Worth is 1 for a sentence of the editor's extract, a half for another that has an important fact,
and otherwise 0. Trees predict it from features that name no word of any subject.
"""

from collections.abc import Sequence, Sized
from itertools import accumulate, chain, pairwise

import numpy as np

from contentmodels.english.reading import SentenceReading
from contentmodels.learners import sigmoid
from contentmodels.summarization.learning.editor import editor
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.summary import Phrase
from contentmodels.summarization.task import Task
from contentmodels.text.tokens import is_figure
from contentmodels.text.vectors import dense_row, over_maximum, row_sizes, rows_of

_FIGURE = "adds a figure"
_PLAIN = "is a whole statement"  # true of nearly all, so it is named only for want of another
# What it means to a reader if these features speak for a sentence.
REASONS = {
    "stands near the start": ("position", "statements before"),
    "brings up what the text goes on about": ("taken up later", "new terms", "like the one before"),
    "is on the main subject": ("recurring terms", "like the opening", "of the opening"),
    "adds facts to the opening": ("beyond the opening", "length", "relative length"),
    _FIGURE: ("new terms in digits",),
    _PLAIN: ("form", "quoted", "opens quoted", "speech"),
}
FEATURES = (*chain(*REASONS.values()), "reports speech", "is dated")

_WORTH_NAMING = 0.1  # of log odds
_MOST_NAMED = 3
_OPENING = 5  # sentences


def features(task: Task) -> np.ndarray:
    """(sentences, FEATURES)."""
    columns = _of_place(task) | _of_terms(task) | _of_wording(task.candidates.readings)
    # Text that is not news seldom names a day or a speaker, and keeps less to its opening.
    columns["reports speech"] = np.full(len(task), columns["speech"].mean())
    opening = task.candidates.readings[: task.readability.opening + _OPENING]
    is_dated = any(one.names_a_near_day for one in opening)
    columns["is dated"] = np.full(len(task), is_dated)
    return np.array([columns[name] for name in FEATURES], float).T


def worth(x: np.ndarray) -> np.ndarray:
    return sigmoid(editor().worth.predict(x))


def worth_of_each(xs: Sequence[np.ndarray]) -> list[np.ndarray]:
    return _parted(worth(np.vstack(xs)), xs)


def _parted(rows: np.ndarray, parts: Sequence[Sized]) -> list[np.ndarray]:
    return [rows[start:end] for start, end in pairwise(accumulate(map(len, parts), initial=0))]


def opens_news(x: np.ndarray) -> np.ndarray:
    """Which sentences are the first three statements of a text that names a day."""
    before, is_dated = (x[:, FEATURES.index(name)] for name in ("statements before", "is dated"))
    return (before < 3) * is_dated


def reasons(
    tasks: Sequence[Task], xs: Sequence[np.ndarray], shown: Sequence[list[int]]
) -> list[dict[str, np.ndarray]]:
    """What speaks for some sentences of each task, with what it adds to their log odds."""
    rows = np.vstack([x[sentences] for x, sentences in zip(xs, shown, strict=True)])
    starts = np.cumsum([0, *map(len, REASONS.values())])
    credit = np.add.reduceat(editor().worth.contributions(rows), starts, axis=1)[:, :-1]
    credit[:, list(REASONS).index(_PLAIN)] = 0
    rank = (-credit).argsort(axis=1, kind="stable").argsort(axis=1)
    is_named = (rank == 0) | ((rank < _MOST_NAMED) & (credit > _WORTH_NAMING))
    is_named[:, list(REASONS).index(_FIGURE)] = [
        _adds_figure(task, i) for task, own in zip(tasks, shown, strict=True) for i in own
    ]
    tables = [np.full((len(x), len(REASONS)), np.nan) for x in xs]
    named = _parted(np.where(is_named, credit, np.nan), shown)
    for table, sentences, values in zip(tables, shown, named, strict=True):
        table[sentences] = values
    return [dict(zip(map(Phrase, REASONS), table.T, strict=True)) for table in tables]


def _adds_figure(task: Task, i: int) -> bool:
    """Tell whether a sentence has a quantity, and its text's opening not the same."""
    readings, opening = task.candidates.readings, i - int(task.position[i])
    values = set(readings[i].numbers.values())
    if values and opening != i:
        values -= set(readings[opening].numbers.values())
    return bool(values)


def _of_place(task: Task) -> dict[str, np.ndarray]:
    candidates, form = task.candidates, task.readability.forms
    is_whole = form < Flaw.FRAGMENT
    before = is_whole.cumsum() - is_whole
    return {
        "form": form,
        "position": task.position,
        "statements before": before - before[candidates.document_starts[candidates.source]],
    }


def _of_terms(task: Task) -> dict[str, np.ndarray]:
    counts, size, vectors = task.terms.counts, len(task), task.similarity.vectors
    rows, columns, distinct = rows_of(counts), counts.indices, row_sizes(counts)
    recurrence = np.log(np.bincount(columns)[columns])  # 0 for a term of one sentence only
    is_new = np.ones(len(rows))  # terms are numbered as they first appear
    is_new[1:] = columns[1:] > np.maximum.accumulate(columns)[:-1]
    cells, above = np.sort(columns * size + rows), columns * size + rows - 1
    opening = task.readability.opening
    of_opening = dense_row(vectors, opening)[columns]
    of_figure = np.fromiter(map(is_figure, task.terms.vocabulary), bool)[columns]

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(rows, values, size)

    return {
        "taken up later": over_maximum(total(is_new * recurrence)),
        "new terms": total(is_new) / np.maximum(distinct, 1),
        "like the one before": total((cells[cells.searchsorted(above)] == above) & (rows > 0)),
        "recurring terms": over_maximum(total(recurrence)),
        "like the opening": total(vectors.data * of_opening),
        "of the opening": total(of_opening > 0) / max(distinct[opening], 1),
        "beyond the opening": total(of_opening == 0),
        "length": distinct,
        "relative length": distinct / max(distinct.mean(), 1),
        "new terms in digits": total(of_figure * is_new),
    }


def _of_wording(readings: list[SentenceReading]) -> dict[str, np.ndarray]:
    rows = [(one.quoted_share, one.opens_quoted, bool(one.attributions)) for one in readings]
    return dict(zip(("quoted", "opens quoted", "speech"), np.array(rows, float).T, strict=True))
