"""The default for one document: the set of sentences that an editor would give most for.

A sentence's worth is learned from an editor's extracts and, in a domain, from its own summaries.
The set is chosen as a whole, so that a sentence comes with what it leans on or not at all.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from contentmodels.io.modelfile import State
from contentmodels.summarization.learning.examples import Example
from contentmodels.summarization.learning.weights import shipped
from contentmodels.summarization.learning.word_rates import FEATURES as FEATURES
from contentmodels.summarization.learning.word_rates import WordRates
from contentmodels.summarization.search import Problem
from contentmodels.summarization.selection import (
    REDUNDANCY,
    Choice,
    Selection,
    leaning_reasons,
    ranking,
)
from contentmodels.summarization.sentences import worth
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.sentences.needs import Needs
from contentmodels.summarization.settings import SummarySettings
from contentmodels.summarization.summary import Phrase
from contentmodels.summarization.task import Task

NEED_LOSS = 0.45  # of worth, for each unit of an unmet need's rate
STORY_NEED_LOSS = 0.9  # the same in a briefing, whose spare words are better left than risked
CLEAR_GAIN = 0.06  # of worth, without which a sentence of a news story's opening is not given up
OWN_REDUNDANCY = 0.62  # within a text, an editor accepts more overlap than other methods do
PRIOR_WEIGHT = 0.1  # of a content prior that the weights were not trained with
QUERY_WEIGHT = 2.0  # above 1, so that the best answer outscores any other sentence
ESSENTIAL_WEIGHT = 3.0

_LIKE_SUMMARIES = Phrase("says what summaries of such texts say")
_FILLED_PLACE = 2.0
_SAY_OVER_NEEDS = 0.8  # how far a domain's summaries overrule needs, if there is room to meet any
_STANDS_AS_LEAD = 0.4  # the worth above which an opening is taken though it looks like a fragment
_MOST_UNSPENT = 0.25  # of a lone text's budget; in a long tale, no sentence is worth any risk
_SHORTLIST = 1.5  # budgets
_SPARE_SENTENCES = 3  # on the shortlist, beyond those
_MAX_SHORTLIST = 200  # a longer summary is completed by rank


def summarize(task: Task, settings: SummarySettings) -> Choice:
    return choose_each([task], settings)[0]


def choose_each(tasks: Sequence[Task], settings: SummarySettings) -> list[Choice]:
    """Take all tasks a step at a time. The trees judge many rows at once far more cheaply."""
    xs = list(map(worth.features, tasks))
    extracts = list(map(partial(_Extract, settings), tasks, xs, worth.worth_of_each(xs)))
    for step in (_Extract.add_rivals, _Extract.choose):
        Needs.read_together([(one.task.readability.needs, one.shortlist) for one in extracts])
        for extract in extracts:
            step(extract)
    shown = [
        list(range(len(one.task))) if settings.all_sentences else one.chosen for one in extracts
    ]
    return [
        Choice(
            one.chosen, one.scores, of_worth | leaning_reasons(one.task, one.chosen) | one.reasons
        )
        for one, of_worth in zip(extracts, worth.reasons(tasks, xs, shown), strict=True)
    ]


class _Extract:
    """One summary in the making. `shortlist` has the sentences that may belong to the best set."""

    def __init__(
        self, settings: SummarySettings, task: Task, x: np.ndarray, by_editor: np.ndarray
    ) -> None:
        self.task = task
        self.scores, say, self.reasons = _scores(task, settings, by_editor)
        self._selection = Selection(task, REDUNDANCY if len(task.documents) > 1 else OWN_REDUNDANCY)
        self._selection.take_answer()
        self._values = self.scores + (1 - say) * CLEAR_GAIN * worth.opens_news(x)
        self._need_loss = STORY_NEED_LOSS if task.n_reports < len(task.documents) else NEED_LOSS
        self._need_loss *= 1 - say * (_SAY_OVER_NEEDS if task.budget.limit > 1 else 1)
        self._essentials = [
            one for one in task.essentials if self._selection.chosen.keys().isdisjoint(one)
        ]
        self._ranked = ranking(self._values)
        best = _shortlist(self._selection, self._values, self._ranked)
        self._best = list(best if task.budget.in_words else islice(best, self._selection.room))
        self._rivals: list[int] = []
        self._posed: Problem | None = None

    @property
    def chosen(self) -> list[int]:
        return list(self._selection.chosen)

    @property
    def shortlist(self) -> list[int]:
        holders = (one[:_SPARE_SENTENCES] for one in self._essentials)
        return sorted(set(self._best).union(self._rivals, *holders))

    def add_rivals(self) -> None:
        """Reading is dear, so no sentence is read that cannot make up what the best lose."""
        best, room = self._best, self._selection.room
        if self.task.budget.in_words or not 0 < room == len(best):
            return
        problem = self._problem()
        is_settled = (
            len(problem.costs) == room and problem.costs.max() == 1 and not problem.clashes.any()
        )
        lost = problem.losses @ ~problem.meets.any(axis=0) if is_settled else np.inf
        may_gain = (self._values > self._values[best[-1]] - lost).tolist()
        contenders = [i for i in self._ranked if may_gain[i] or i in best]
        self._rivals = list(_shortlist(self._selection, self._values, contenders))[room:]
        self._posed = None if self._rivals else problem

    def choose(self) -> None:
        task, selection = self.task, self._selection
        selection.take_best(
            np.array(self.shortlist, int), self._posed or self._problem(), self.scores
        )
        is_plain = len(task.documents) == 1 and not (task.novelty or task.query)
        if is_plain and selection.room > _MOST_UNSPENT * task.budget.limit:
            selection.fill(ranking(self.scores))

    def _problem(self) -> Problem:
        """That of choosing among the shortlist."""
        task, listed = self.task, self.shortlist
        sentences = np.array(listed, int)
        # Each word of a sentence is as good as the sentence. A place is filled even at a loss.
        share = task.costs[sentences] / task.costs.mean()
        bonus = (self._values[sentences] + _FILLED_PLACE * (not task.budget.in_words)) * share
        problem = self._selection.problem(sentences, bonus)
        holders = [np.array([i in one for i in listed]) for one in map(set, self._essentials)]
        weights = [ESSENTIAL_WEIGHT / n for n in range(1, len(holders) + 1)]
        return replace(problem, losses=self._need_loss * problem.losses).with_concepts(
            holders, weights
        )


def _scores(
    task: Task, settings: SummarySettings, by_editor: np.ndarray
) -> tuple[np.ndarray, float, dict[str, np.ndarray]]:
    """Each sentence's score; the say of the user's own summaries in it; and reasons for it."""
    scores, say, weight = by_editor, 0.0, settings.prior_weight
    reasons: dict[str, np.ndarray] = {}
    is_asked = task.relevance.matches.any()  # then a domain's habits say nothing of what is wanted
    scorer = task.model.learned("learned") if task.model and not is_asked else None
    if settings.summarizer:
        scorer, say = settings.summarizer.learned, settings.summarizer.learned.say
    elif scorer:
        say = scorer.say if weight is None else weight
    if scorer and say:
        reasons[_LIKE_SUMMARIES] = closeness = scorer.closeness(task)
        scores = (1 - say) * scores + say * closeness
    if task.content_prior is not None and not (is_asked and weight is None):
        reasons["content prior"] = task.content_prior
        if not (scorer and scorer.uses_prior):
            scores = scores * (1 + (PRIOR_WEIGHT if weight is None else weight) * task.prior_excess)
    if is_asked:
        reasons["relevance"] = task.relevance.scores
    return scores * task.freshness + QUERY_WEIGHT * task.relevance.scores, say, reasons


def _shortlist(selection: Selection, scores: np.ndarray, ranked: list[int]) -> Iterator[int]:
    """The best of the whole and current sentences that fit, best first."""
    task, room, spare = selection.task, _SHORTLIST * selection.room, _SPARE_SENTENCES
    found = 0
    for i in ranked:
        if not (spare and selection.room) or found >= _MAX_SHORTLIST:
            break
        is_lead = not (task.position[i] or task.readability.is_front_matter(i))
        is_whole = task.form(i) <= (
            Flaw.FRAGMENT if is_lead and scores[i] > _STANDS_AS_LEAD else Flaw.NONE
        )
        if is_whole and selection.fits(i) and not task.event.is_outdated(i):
            yield i
            found += 1
            room -= task.costs[i]
            spare -= room < 0


def fit(examples: Sequence[Example], random_state: int) -> WordRates:
    """Adapt the shipped trees to the examples, and to their vocabulary."""
    return WordRates.fit(examples, random_state, shipped("learned").learned.general)


def restore(state: State) -> WordRates:
    return WordRates.from_state(state)
