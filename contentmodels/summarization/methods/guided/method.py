"""Guided summaries: fill a template of aspects from the text, and cover its slots."""

from dataclasses import dataclass, replace

import numpy as np

from contentmodels.errors import InputError
from contentmodels.summarization.methods.coverage import method as coverage
from contentmodels.summarization.methods.guided.aspects import Aspect, Template, Templates
from contentmodels.summarization.methods.guided.slots import MAX_FILLERS, Filler, fill
from contentmodels.summarization.search import Problem
from contentmodels.summarization.selection import Choice, ranking
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.settings import SummarySettings
from contentmodels.summarization.summary import FilledAspect
from contentmodels.summarization.task import Task
from contentmodels.text.vectors import over_maximum

ASPECT_WEIGHT = 1.0  # covering an aspect weighs as much as an average sentence's concepts
_BEST_FILLERS = 4  # of an aspect's sentences, those that the solver is sure to be shown


@dataclass(frozen=True)
class _Slot:
    """An aspect and the sentences that fill it, best first, each with what was found there."""

    aspect: Aspect
    fillers: dict[int, Filler]


def summarize(task: Task, settings: SummarySettings) -> Choice:
    template, warning = _template(task, settings.templates, settings.category)
    salience = over_maximum(task.similarity.centrality) + 0.5 / (1 + task.position)
    salience[task.event.main_sentences] += 1
    fillers = fill(task, template, ranking(salience), settings.opened_reader)
    slots = list(map(_Slot, template, fillers))
    best = [i for slot in slots for i in list(slot.fillers)[:_BEST_FILLERS]]
    flawless = [i for i in best if task.flaw(i) == Flaw.NONE and not task.event.is_outdated(i)]
    weighing = coverage.weigh(task, settings.learned("coverage"), settings.prior_weight, flawless)
    choice = weighing.choose(task, _with_slots(weighing, slots))
    fills = {}
    for slot in slots:
        fills[f"aspect: {slot.aspect.name}"] = marks = np.full(len(task), np.nan)
        marks[list(slot.fillers)] = 1
    return replace(
        choice,
        reasons={**choice.reasons, **fills},
        warning=warning,
        aspects=tuple(_filled(task, slot, choice.chosen) for slot in slots if slot.fillers),
        unfilled=tuple(slot.aspect.name for slot in slots if not slot.fillers),
        template=tuple((aspect.name, aspect.finds) for aspect in template),
    )


def _template(
    task: Task, templates: Templates, category: str | None
) -> tuple[Template, str | None]:
    """With no category, take the one whose cues the text has most, and say so."""
    category = category or task.category
    if template := templates.find(category):
        return template, None
    if category:
        raise InputError(templates.unknown(category))

    def support(name: str) -> float:
        cues = {cue for one in templates.by_category[name] for cue in one.cues if " " not in cue}
        return np.sqrt(task.terms.totals[task.terms.count_in(" ".join(cues)) > 0]).sum() / (
            len(cues) or 1
        )

    name = max(templates.by_category, key=support)
    return templates.by_category[name], f"no category was given, so {name!r} was assumed."


def _with_slots(weighing: coverage.WeighedCandidates, slots: list[_Slot]) -> Problem:
    """Each slot is one more concept; a second, lighter one rewards filling it from the best."""
    holders, weights = [], []
    for slot in slots:
        for count, share in ((MAX_FILLERS, 0.8), (_BEST_FILLERS, 0.2)):
            holders.append(np.isin(weighing.candidates, list(slot.fillers)[:count]))
            weights.append(share * ASPECT_WEIGHT * weighing.mean_weight)
    return weighing.problem.with_concepts(holders, weights)


def _filled(task: Task, slot: _Slot, chosen: list[int]) -> FilledAspect:
    i = next((i for i in slot.fillers if i in chosen), next(iter(slot.fillers)))
    return FilledAspect(
        aspect=slot.aspect.name,
        found=slot.fillers[i].found,
        sentence=task.candidates.sentences[i].text,
        document=task.documents[task.candidates.source[i]].id,
        index=int(task.candidates.index[i]),
        in_summary=i in chosen,
        value=slot.fillers[i].value,
    )
