"""The reports of one story in a briefing, and which of them it is told from.

Lines of several reports read badly together: they repeat, differ in their figures and their day,
and may be of another event. So one report tells the story, and others only bring it up to date.
"""

import numpy as np

from contentmodels.documents import Cluster
from contentmodels.english.reading import SentenceReading
from contentmodels.english.word_lists import TURNS
from contentmodels.summarization.events.event import Event
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.summarization.sentences.readability import Readability
from contentmodels.summarization.sentences.similarity import Similarity

TOP = 5  # sentences of a report; what stands below leans on them

_OPENING = 3  # sentences, of which one may open a summary
_LATER_PLACE = 0.5  # of an opening's likeness is left for each sentence above it
_GAIN = 1.5  # for a report with the latest toll, and for each mark of a news lead
_CENTRAL = (
    0.6  # of the best opening's likeness to the others; half that, with a word such as "died"
)


class Reports(Cluster):
    """News of one story. It is told from the top of one report, or given a budget, of all."""


def best_opening(
    candidates: Candidates,
    readability: Readability,
    similarity: Similarity,
    event: Event,
    usable: np.ndarray,
) -> int | None:
    """Of the `usable` openings that are central, the last day's best. None if none stands alone."""
    source, position = candidates.source, readability.position
    openings: dict[int, int] = {}  # by report
    for i in np.flatnonzero(usable & (position < _OPENING)).tolist():
        is_open = source[i] not in openings and not readability.form(i)
        if is_open and not (readability.dangles(i, []) or event.is_outdated(i)):
            openings[source[i]] = i
    if not openings:
        return None
    found, top = np.array(list(openings.values())), np.flatnonzero(position < TOP)
    cosines = (similarity.vectors[found] @ similarity.vectors[top].T).tocoo()
    with_others = cosines.data * (source[found[cosines.row]] != source[top[cosines.col]])
    scores = np.bincount(cosines.row, with_others, len(found)) * _LATER_PLACE ** position[found]
    scores *= _GAIN ** np.isin(source[found], source[event.toll_sentences])
    scores = (scores * [_GAIN ** _newsiness(candidates.readings[i]) for i in found]).round(9)
    has_turn = np.array([not TURNS.isdisjoint(candidates.readings[i].lower) for i in found])
    least = _CENTRAL / (1 + has_turn) if len(candidates.documents) > 2 else 0
    central = np.flatnonzero(scores >= least * scores.max())
    return int(found[max(central, key=lambda n: (day_of(candidates, found[n]), scores[n]))])


def _newsiness(reading: SentenceReading) -> int:
    """A lead tells who or where, when, and what happened; a teaser or a scene does not."""
    has_happened = any(verb.tense == "past" or verb.is_perfect for verb in reading.verbs)
    return bool(reading.names) + bool(reading.times) + has_happened


def day_of(candidates: Candidates, i: int) -> str:
    return (candidates.documents[candidates.source[i]].date or "")[:10]
