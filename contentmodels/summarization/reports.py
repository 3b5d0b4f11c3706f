"""The reports of one story in a briefing, and which of them it is told from.

Lines of several reports read badly together: they repeat, differ in their figures and their day,
and may be of another event. So one report tells the story, and others only bring it up to date.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from contentmodels.documents import Cluster
from contentmodels.english.cues.summaries import lead_cues
from contentmodels.summarization.events.event import Event
from contentmodels.summarization.learning.editor import editor
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.summarization.sentences.readability import Readability
from contentmodels.summarization.sentences.similarity import Similarity
from contentmodels.text.vectors import over_maximum

TOP = 5  # sentences of a report; what stands below leans on them

_OPENING = 3  # sentences, of which one may open a summary


class Reports(Cluster):
    """News of one story. It is told from the top of one report, or given a budget, of all."""


class Openings:
    """Each report's first sentence that stands alone, and which of them an editor would take."""

    def __init__(
        self, candidates: Candidates, readability: Readability, similarity: Similarity, event: Event
    ) -> None:
        self._candidates, self._readability = candidates, readability
        self._similarity, self._event = similarity, event

    def best(self, usable: np.ndarray, changes: list[int]) -> int | None:
        """None if no `usable` opening stands alone. `changes` are those of a later version."""
        if not (found := self._found(usable)):
            return None
        cues = np.array(list(self.cues(found).values()), float).T
        scores = dict(zip(found, editor().openings.predict(cues).round(9), strict=True))
        return max(self._current(found, changes), key=scores.__getitem__)

    def _found(self, usable: np.ndarray) -> list[int]:
        source, readability = self._candidates.source, self._readability
        by_report: dict[int, int] = {}
        for i in np.flatnonzero(usable & (readability.position < _OPENING)).tolist():
            is_open = source[i] not in by_report and not readability.form(i)
            if is_open and not (readability.dangles(i, []) or self._event.is_outdated(i)):
                by_report[source[i]] = i
        return list(by_report.values())

    def _current(self, found: list[int], changes: list[int]) -> list[int]:
        """A later version replaces the others, and so does the later of only two reports."""
        candidates = self._candidates
        if of_version := [i for i in found if candidates.source[i] in candidates.source[changes]]:
            return of_version
        last = max(candidates.day(i) for i in found)
        return [i for i in found if len(candidates.documents) > 2 or candidates.day(i) == last]

    def cues(self, found: list[int]) -> dict[str, Sequence[float] | np.ndarray]:
        """What speaks for or against each of some openings, by name."""
        candidates, vectors = self._candidates, self._similarity.vectors
        source, position = candidates.source, self._readability.position
        top = np.flatnonzero(position < TOP)
        cosines = (vectors[found] @ vectors[top].T).tocoo()
        with_others = cosines.data * (source[found][cosines.row] != source[top[cosines.col]])
        _, day = np.unique([candidates.day(i) for i in found], return_inverse=True)
        of_wording = [lead_cues(candidates.readings[i]) for i in found]
        return {
            "central": over_maximum(np.bincount(cosines.row, with_others, len(found))),
            "later days": np.log1p(day.max() - day),
            "not the first": position[found] > 0,
            "has the latest toll": np.isin(source[found], source[self._event.toll_sentences]),
            "taken up": list(map(self._taken_up, found)),
            "length": np.log1p(candidates.n_words[found]),
            **{name: [one[name] for one in of_wording] for name in of_wording[0]},
        }

    def _taken_up(self, i: int) -> float:
        """The share of sentence i's terms that the next ones repeat. An anecdote's is low."""
        candidates = self._candidates
        terms, index = candidates.documents[candidates.source[i]].terms, candidates.index[i]
        own = set(candidates.terms[i])
        return len(own.intersection(chain(*terms[index + 1 : index + 1 + TOP]))) / max(len(own), 1)
