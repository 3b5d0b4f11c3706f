"""Where a story has moved on, so that a summary never tells only its earlier state."""

import numpy as np

from contentmodels.copies import earlier_versions, edited_sentences, says_more
from contentmodels.documents import day_of
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.sentences.readability import Readability

# Where fewer of a version's sentences are untouched, its first edits are a desk's and no news.
_LEAST_UNTOUCHED = 1 / 3
_MAX_COMPARED = 10  # of the articles before the latest
_MAX_CHANGES = 2
_FEW_DAYS = 3  # of more, the last is only one among many, unless it is today's news


def last_days_leads(
    candidates: Candidates, readability: Readability, is_one_event: bool, is_news: bool
) -> list[list[int]]:
    """The leads of the last of a few days, if any, as one list: a summary should hold one."""
    days = [day_of(one.date) for one in candidates.documents]
    goes_on = is_one_event and (is_news or len(set(days)) <= _FEW_DAYS)
    if not (all(days) and len(set(days)) > 1 and (goes_on or len(days) == 2)):
        return []
    is_last = (np.array(days) == max(days)) & (candidates.document_sizes > 0)
    return [(candidates.document_starts + readability.front_matter)[is_last].tolist()]


def changes_in_last_version(candidates: Candidates, readability: Readability) -> list[int]:
    """If the latest article is a version of an earlier one, the first sentences that say more."""
    if len(candidates.documents) < 2:
        return []
    *earlier, last = np.argsort(candidates.recency).tolist()
    latest, start = candidates.documents[last], int(candidates.document_starts[last])
    compared = [candidates.documents[n] for n in earlier[::-1][:_MAX_COMPARED]]
    for older in map(compared.__getitem__, earlier_versions([latest], compared)[0]):
        edits = edited_sentences(latest, older)
        if len(latest.sentences) - len(edits) >= _LEAST_UNTOUCHED * len(older.sentences):
            whole = (i for i in edits if readability.form(start + i) == Flaw.NONE)
            return [start + i for i in whole if says_more(latest, i, older)][:_MAX_CHANGES]
    return []
