"""A summary made of shortened sentences.

1. The method ranks the whole sentences, and the best go on a shortlist.
2. Each of those is trimmed: it loses the phrases that are worth less than their words cost.
3. The method chooses again, among the trimmed sentences.
4. What is left of the budget puts phrases back.
"""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace

import numpy as np

from contentmodels.documents import Sentence
from contentmodels.summarization.main_sentence import main_sentences
from contentmodels.summarization.methods import implementation
from contentmodels.summarization.selection import Choice, pick, ranking
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.settings import SummarySettings
from contentmodels.summarization.shortening.printing import Shortened, Spans
from contentmodels.summarization.shortening.sentence import PRICE, Shortener
from contentmodels.summarization.summary import FilledAspect
from contentmodels.summarization.task import Task
from contentmodels.text.languages import terms_in

_SHORTLIST = 25  # sentences, beside those that the method takes whole
_MAIN_SENTENCES = 3  # of those that tell the main event, the best few are always on the shortlist
_ASKED_VALUE = 0.5  # of a term of the query, or of what fills a template's slot
_MIN_TRIMMED = 10  # words; only the budget cuts a sentence shorter than this


def choose(task: Task, settings: SummarySettings, method: str) -> tuple[Task, Choice]:
    """Return a task whose candidates have the text to print, and the method's choice."""
    limit, run = task.budget.limit, implementation(method).summarize
    if task.language != "en" or (task.budget.in_words and task.costs.sum() <= limit):
        return task, _left_whole(task, run(task, settings))
    capped = _with_costs(task, np.minimum(task.costs, limit))  # so that no sentence is too long
    first = run(capped, settings)
    main = main_sentences(task)
    options = _options(task, _shortlist(task, first, main[:_MAIN_SENTENCES]), first)
    too_long = [i for i in main[:_MAIN_SENTENCES] if task.costs[i] > limit]
    forms = {i: one.alone() if i in too_long else one.trimmed() for i, one in options.items()}
    trimmed = _with_forms(task, forms)
    trimmed.allowed = task.allowed & np.isin(np.arange(len(task)), list(options))
    choice = run(trimmed, settings)
    fitting = [i for i in too_long if trimmed.costs[i] <= limit]
    if fitting and set(main).isdisjoint(choice.chosen):
        chosen = pick(trimmed, choice.scores, start=[fitting[0], *choice.chosen]).chosen
        choice = replace(choice, chosen=chosen, arranged=False)
    # An answer may have brought along a whole sentence from outside the shortlist.
    printed = {i: forms[i] for i in choice.chosen if i in forms}
    room = limit - trimmed.costs[choice.chosen].sum() if task.budget.in_words else 0
    for i in (i for i in printed if room and i not in too_long):
        printed[i] = options[i].grown(forms[i], room)
        room -= task.budget.cost(printed[i].text) - trimmed.costs[i]
    # A main sentence that is left out costs the least that it can, for the warning to say.
    forms = {i: options[i].shortest for i in too_long} | printed
    final = _with_forms(task, forms)
    aspects = _aspects(task, final, first, choice.chosen)
    choice = replace(
        choice,
        spans=_spans(task, forms),
        aspects=aspects,
        unfilled=first.unfilled,
        template=first.template,
    )
    return final, choice


class _Options:
    """One sentence's forms, priced in the budget's unit."""

    def __init__(self, task: Task, shortener: Shortener, bonus: np.ndarray) -> None:
        self._budget, self._shortener, self._bonus = task.budget, shortener, bonus

    def trimmed(self) -> Shortened:
        """The best form when each word has its price."""
        long_enough = self._shortener.forms(self._bonus - PRICE, least=_MIN_TRIMMED)
        form = next(long_enough, self._shortener.whole)
        return form if self._budget.cost(form.text) <= self._budget.limit else self.alone()

    def alone(self) -> Shortened:
        """The best form if it has the whole budget, or else the shortest."""
        return self._shortener.within(self._budget.limit, self._bonus, self._budget.cost)

    def grown(self, form: Shortened, room: int) -> Shortened:
        """The best form when words are free, if it is longer and `room` pays for the rest."""
        cost = self._budget.cost
        longer = self._shortener.forms(self._bonus, least=form.n_words)
        return next((one for one in longer if cost(one.text) <= cost(form.text) + room), form)

    @property
    def shortest(self) -> Shortened:
        return self._shortener.shortest


def _left_whole(task: Task, choice: Choice) -> Choice:
    warning = None if task.language == "en" else "only English sentences can be shortened."
    warnings = " ".join(filter(None, [choice.warning, warning]))
    return replace(choice, spans=_spans(task, {}), warning=warnings or None)


def _options(task: Task, shortlist: list[int], first: Choice) -> dict[int, _Options]:
    """A word gains by being asked for, and by the share of the other documents that have it."""
    found = " ".join(part for aspect in first.aspects for part in aspect.found)
    asked, size = task.terms.count_in(f"{task.query or ''} {found}") > 0, len(task.documents)
    shared = (task.terms.document_shares * size - 1) / max(size - 1, 1)
    values, columns = _ASKED_VALUE * asked + shared, task.terms.vocabulary

    def bonus(word: str) -> float:
        return max((values[columns[term]] for term in terms_in(word) if term in columns), default=0)

    shorteners = Shortener.of_each([_as_written(task, i) for i in shortlist])
    return {
        i: _Options(task, one, np.array([bonus(word.text) for word in one.words]))
        for i, one in zip(shortlist, shorteners, strict=True)
    }


def _shortlist(task: Task, first: Choice, main: list[int]) -> list[int]:
    found = dict.fromkeys([*main, *first.chosen])
    wanted = len(found) + _SHORTLIST
    for i in ranking(first.scores):
        if len(found) == wanted:
            break
        if task.allowed[i] and task.flaw(i) <= Flaw.DANGLING:
            found[i] = None
    return list(found)


def _as_written(task: Task, i: int) -> str:
    sentence = task.candidates.sentences[i]
    return task.documents[task.candidates.source[i]].text[sentence.start : sentence.end]


def _with_costs(task: Task, costs: np.ndarray) -> Task:
    _ = task.word_limit, task.relevance, task.allowed  # worked out once, for every copy
    changed = copy(task)
    changed.costs = costs
    return changed


def _with_forms(task: Task, forms: Mapping[int, Shortened]) -> Task:
    """The task with these texts and their costs. All else is still judged on whole sentences."""
    whole = task.candidates
    _ = whole.tokens, whole.stems, whole.terms
    changed = _with_costs(task, task.costs.copy())
    changed.candidates = candidates = copy(whole)
    candidates.sentences, candidates.n_words = list(whole.sentences), whole.n_words.copy()
    for i, form in forms.items():
        candidates.sentences[i] = Sentence(
            form.text, whole.sentences[i].start, whole.sentences[i].end
        )
        candidates.n_words[i], changed.costs[i] = form.n_words, task.budget.cost(form.text)
    return changed


def _spans(task: Task, forms: Mapping[int, Shortened]) -> dict[int, Spans]:
    """What is kept of each sentence, as offsets into its document."""
    sentences = task.candidates.sentences
    spans: dict[int, Spans] = {i: ((one.start, one.end),) for i, one in enumerate(sentences)}
    for i, form in forms.items():
        offset = sentences[i].start
        spans[i] = tuple((offset + start, offset + end) for start, end in form.spans)
    return spans


def _aspects(task: Task, final: Task, first: Choice, chosen: list[int]) -> tuple[FilledAspect, ...]:
    """A template is filled from whole sentences. A slot is in the summary if what it found is."""
    whole, short = task.candidates.sentences, final.candidates.sentences
    printed = {whole[i].text: short[i].text.lower() for i in chosen}
    return tuple(
        replace(one, in_summary=any(x.lower() in printed.get(one.sentence, "") for x in one.found))
        for one in first.aspects
    )
