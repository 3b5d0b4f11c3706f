"""From scores to a set of sentences that fits the budget, reads well, and does not repeat."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from contentmodels.summarization.query.whole_answer import WholeAnswer
from contentmodels.summarization.search import Problem, best_set
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.summary import FilledAspect, Phrase
from contentmodels.summarization.task import Task

REDUNDANCY = 0.5  # above this (a cosine, mostly), a sentence repeats another
MAX_COMPARED = 300  # chosen sentences that others are compared with; each costs a pass
_MAX_RATE = 1.5  # one need is never held to be surer than this
_MAX_EXPLAINED = 30  # sentences; a longer summary does not say which of them needs which
_SAME_ANSWER = 0.8  # a cosine; two answers share the query's words, and may differ in little else


@dataclass(frozen=True)
class Choice:
    """A method's answer: the chosen sentences, and every sentence's score and reasons.

    A reason whose value is NaN does not apply to that sentence. `arranged` says that `chosen`
    is already in reading order. `spans` has the parts that are kept of shortened sentences.
    """

    chosen: list[int]
    scores: np.ndarray
    reasons: Mapping[str, np.ndarray] = field(default_factory=dict)
    arranged: bool = False
    warning: str | None = None
    aspects: tuple[FilledAspect, ...] = ()
    unfilled: tuple[str, ...] = ()
    template: tuple[tuple[str, str], ...] = ()
    spans: Mapping[int, tuple[tuple[int, int], ...]] = field(default_factory=dict)

    def explained(self, reasons: Mapping[str, np.ndarray]) -> "Choice":
        """Add reasons that were worked out for the chosen sentences only, in their order."""
        spread = {name: np.full(len(self.scores), np.nan) for name in reasons}
        for name, values in reasons.items():
            spread[name][self.chosen] = values
        return replace(self, reasons={**spread, **self.reasons})


def ranking(scores: np.ndarray) -> list[int]:
    """Best first. Scores that differ only by rounding error tie, and the earlier sentence wins."""
    scale = np.abs(scores).max(initial=0) or 1
    return (-scores / scale).round(11).argsort(kind="stable").tolist()


class Selection:
    """A summary as it grows. It never passes the budget, or holds the same words twice."""

    def __init__(
        self, task: Task, redundancy: float = REDUNDANCY, answer: int | None = None
    ) -> None:
        """`answer` is a method's own best answer, in place of the one that relevance names."""
        self._answer = task.updated(task.relevance.best if answer is None else answer)
        everything_fits = task.costs.sum() <= task.budget.limit
        self.task, self.redundancy = task, 1 if everything_fits else redundancy
        self.room = task.budget.limit
        self.chosen: dict[int, None] = {}
        self._costs: list[int] = task.costs.tolist()
        self._allowed: list[bool] = task.allowed.tolist()
        self._wordings: set[str] = set()
        self._closest = np.zeros(len(task))
        self._compared = 0
        self._with_figures: list[int] = []
        # The untouched opening, and a request for every sentence, show the figures as they stand.
        self._checks_figures = redundancy < 1 and (task.budget.in_words or not everything_fits)

    def fits(self, i: int) -> bool:
        return self._allowed[i] and self._has_room_for(i)

    def _has_room_for(self, i: int) -> bool:
        if self._costs[i] > self.room or i in self.chosen:
            return False
        if not self.chosen:
            return True
        return self.task.candidates.fingerprint(i) not in self._wordings and not self._conflicts(i)

    def add(self, i: int) -> None:
        self.chosen[i] = None
        self.room -= self._costs[i]
        self._wordings.add(self.task.candidates.fingerprint(i))
        if self._checks_figures and self.task.event.states_figures(i):
            self._with_figures.append(i)

    def repeats(self, i: int) -> bool:
        """Tell whether sentence i is too close to one that is already chosen."""
        if self.redundancy >= 1:
            return False
        if self._compared < min(len(self.chosen), MAX_COMPARED):
            for j in list(self.chosen)[self._compared : MAX_COMPARED]:
                np.maximum(
                    self._closest, self.task.similarity.redundancy_with(j), out=self._closest
                )
            self._compared = len(self.chosen)
        return bool(self._closest[i] > self.redundancy)

    def reads_well(self, i: int) -> bool:
        """Tell whether sentence i is current, and the chosen ones give it the context it needs."""
        task = self.task
        if task.form(i) or task.event.is_outdated(i):
            return False
        return not (task.readability.dangles(i, self.chosen) or self._misleads(i, self.chosen))

    def problem(self, sentences: np.ndarray, bonus: np.ndarray) -> Problem:
        """Spending the room that is left on some sentences, which hold no concepts as yet.

        A need that stays unmet loses its rate. No two sentences may repeat one
        another, or give different figures for one thing.
        """
        task, listed = self.task, sentences.tolist()
        is_open = np.array([self.fits(i) and not self.repeats(i) for i in listed], bool)
        clash = task.similarity.redundancy_among(sentences) > self.redundancy
        np.fill_diagonal(clash, False)
        figures = [n for n, i in enumerate(listed) if task.event.states_figures(i)]
        for one, other in combinations(figures if self._checks_figures else (), 2):
            clash[one, other] |= task.event.conflict(listed[one], listed[other])
        owners, meets, rates = task.readability.needs.table(listed, self.chosen)
        return Problem(
            bonus,
            costs=np.where(is_open, task.costs[sentences], self.room + 1),
            limit=self.room,
            clashes=np.where(clash | clash.T, np.inf, 0),
            owners=owners,
            meets=meets,
            losses=np.minimum(rates, _MAX_RATE),
            holds=np.zeros((len(listed), 0)),
            weights=np.zeros(0),
        )

    def take_best(self, sentences: np.ndarray, problem: Problem, scores: np.ndarray) -> list[int]:
        """Add the best set of the problem's sentences. If they were too few, go on by score."""
        best = sentences[best_set(problem)].tolist()
        has_opening = not self.task.position[best].all()
        for i in best:
            if self.fits(i) and (has_opening or not self._misleads(i, best)):
                self.add(i)
        had_choice = self.task.costs[sentences].sum() > problem.limit
        if self.chosen and (not self.room or (had_choice and self.task.budget.in_words)):
            return list(self.chosen)
        return self.fill(ranking(scores))

    def fill(self, ranked: Iterable[int]) -> list[int]:
        """Take the best sentences that read well; then, if need be, the least flawed of the rest.

        A budget in sentences is met if the text allows. A budget in words is not padded.
        """
        task = self.task
        ranked = [
            i for i in ranked if not (task.budget.in_words and task.readability.is_front_matter(i))
        ]
        self.take_answer()
        self._take_readable(ranked)
        short = not task.budget.in_words or task.costs.sum() <= task.budget.limit
        for worst in (Flaw.NONE, Flaw.FRAGMENT):
            if short or not self.chosen:
                self._take(ranked, worst, allow_repeats=False)
        if short:
            self._take(ranked, Flaw.FRAGMENT, allow_repeats=True)
        if not self.chosen and all(task.form(i) == Flaw.BOILERPLATE for i in ranked):
            self._take(ranked, Flaw.BOILERPLATE, allow_repeats=True)
        return list(self.chosen)

    def take_answer(self) -> None:
        """Add the best answer to the query, however it reads, and what fits of all that follows it.

        A method calls this before it chooses anything else.
        """
        best, whole = self._answer, self.task.relevance.whole_answer
        if best is None or not self.fits(best):
            return
        self.add(best)
        if whole is not None:
            self._take_after(best, whole)

    def _take_after(self, best: int, whole: WholeAnswer) -> None:
        for j in whole.needs(best):
            self._take_together([j])
        passage, is_full = whole.passages.of, False
        opened = {passage[best]}
        for group in whole.after(best):
            if not self.room:
                break
            if is_full and passage[group[0]] not in opened:
                continue  # the last few words are not spent on scraps of other passages
            new = [i for i in group if self._allowed[i] and i not in self.chosen]
            if not new or all(map(self._restates, new)):
                continue
            if self._take_together([*whole.needs(new[0]), *new]):
                opened.add(passage[new[0]])
            else:
                is_full = True
        if is_full and self.task.budget.in_words:
            self.room = 0

    def _restates(self, i: int) -> bool:
        """Items and rows are alike, so what goes on from a chosen sentence never does."""
        if i - 1 in self.chosen or len(self.chosen) > MAX_COMPARED:
            return False
        return self.task.similarity.cosines(i)[list(self.chosen)].max() > _SAME_ANSWER

    def _take_together(self, sentences: list[int]) -> bool:
        """Add all, or else tell that there is no room for all."""
        new = [i for i in sentences if i not in self.chosen]
        if sum(self._costs[i] for i in new) > self.room:
            return False
        for i in new:
            if self._has_room_for(i) and not self.task.event.is_outdated(i):
                self.add(i)
        return True

    def take_next(self, ranked: Iterable[int]) -> bool:
        """Add the first sentence that fits, reads well and is new. Tell whether there was one."""
        for i in ranked:
            if self.fits(i) and self.reads_well(i) and not self.repeats(i):
                self.add(i)
                return True
        return False

    def _take_readable(self, ranked: list[int]) -> None:
        waiting = set()  # passed over for want of the sentence before them
        for i in ranked:
            if not self.room:
                return
            while self.fits(i) and not self.repeats(i):
                if not self.reads_well(i):
                    waiting.add(i)
                    break
                self.add(i)
                i += 1
                if i not in waiting:
                    break

    def _take(self, ranked: list[int], worst: Flaw, allow_repeats: bool) -> None:
        for i in ranked:
            if not self.room:
                return
            usable = self.fits(i) and self.task.candidates.n_words[i] and self.task.form(i) <= worst
            usable = usable and not (self.task.budget.in_words and self._misleads(i, self.chosen))
            if usable and (allow_repeats or not self.repeats(i)):
                self.add(i)

    def _conflicts(self, i: int) -> bool:
        return any(self.task.event.conflict(i, j) for j in self._with_figures[:MAX_COMPARED])

    def _misleads(self, i: int, others: Collection[int]) -> bool:
        """Background would pass for the news in a summary that lacks the main event."""
        event = self.task.event
        has_main = not event.main_sentences or any(j in others for j in event.main_sentences)
        return not (has_main or self.task.topic) and event.is_background(i)


def leaning_reasons(task: Task, chosen: list[int]) -> dict[str, np.ndarray]:
    """Say which of the chosen sentences needs which, with the chance that it would miss it."""
    reasons: dict[str, np.ndarray] = defaultdict(lambda: np.full(len(task), np.nan))
    source, index = task.candidates.source, task.candidates.index
    for i, j, chance in task.readability.needs.leanings(chosen[:_MAX_EXPLAINED]):
        where = "" if source[i] == source[j] else f" of {task.documents[source[j]].id}"
        reasons[Phrase(f"needs sentence {index[j] + 1}{where}")][i] = chance
    return dict(reasons)


def pick(
    task: Task,
    scores: np.ndarray,
    reasons: Mapping[str, np.ndarray] | None = None,
    *,
    redundancy: float = REDUNDANCY,
    start: Iterable[int] = (),
    answer: int | None = None,
) -> Choice:
    """Select greedily by score, after the answer to the query and the sentences of `start`."""
    selection = Selection(task, redundancy, answer)
    selection.take_answer()
    for i in start:
        if selection.fits(i):
            selection.add(i)
    return Choice(selection.fill(ranking(scores)), scores, reasons or {})
