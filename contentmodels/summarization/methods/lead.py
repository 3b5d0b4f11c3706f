"""LEAD: the opening of the latest document, the baseline that news summarisers have to beat."""

import numpy as np

from contentmodels.summarization.selection import Choice, Selection
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.settings import SummarySettings
from contentmodels.summarization.task import Task


def summarize(task: Task, settings: SummarySettings) -> Choice:
    """Take whole sentences from the top until one does not fit; then stop.

    Headlines and bylines are passed over. If the document runs out, the next latest follows.
    """
    candidates = task.candidates
    age = len(task.documents) - 1 - candidates.recency[candidates.source]
    order = np.lexsort((candidates.index, age)).tolist()
    selection = Selection(task, redundancy=1)
    for i in order:
        if (
            task.readability.is_front_matter(i)
            or task.form(i) == Flaw.BOILERPLATE
            or not task.allowed[i]
        ):
            continue
        if selection.chosen and task.costs[i] > selection.room:
            break
        if selection.fits(i):
            selection.add(i)
    chosen = list(selection.chosen) or selection.fill(order)
    scores = 1 / (1 + np.argsort(order))
    return Choice(chosen, scores, {"position": task.position}, arranged=True)
