"""One item to one summary. Read the package from here.

1. `Task.of` lists the item's candidate sentences and fixes the budget.
2. A method scores the sentences and selects among them, and returns a `Choice`. Under
   `shorten`, `shortening/fitting.py` has it choose among shortened sentences.
3. `reading_order` arranges the chosen sentences.
4. Each gets its place and reasons, and the `Summary` its warnings.
"""

import math
from dataclasses import replace

from contentmodels.documents import Cluster, Document
from contentmodels.errors import SettingError
from contentmodels.summarization.arrangement import reading_order
from contentmodels.summarization.main_sentence import main_sentence_warning
from contentmodels.summarization.methods import METHODS, default_method, implementation
from contentmodels.summarization.model import SummaryModel
from contentmodels.summarization.selection import Choice
from contentmodels.summarization.settings import SummarySettings
from contentmodels.summarization.summary import Reason, Summary, SummarySentence
from contentmodels.summarization.task import Task

_DIGITS = 8  # significant; beyond them a score holds rounding error


def summarize_item(
    item: Document | Cluster | Summary, settings: SummarySettings, model: SummaryModel | None = None
) -> Summary:
    """Summarise a document, or a cluster as one. A prior weight of 0 sets the model aside.

    The item comes from a reader or from `requests`, so it has its ids and its language.
    """
    if isinstance(item, Summary):  # it was made ahead
        return item
    return summarize_task(task_of(item, settings, model), settings, item.id)


def task_of(
    item: Document | Cluster, settings: SummarySettings, model: SummaryModel | None = None
) -> Task:
    uses_query = settings.method is None or METHODS[settings.method].uses_query
    return Task.of(
        item,
        query=settings.query if uses_query else "",
        words=settings.words,
        sentences=settings.sentences,
        budget=settings.budget_for(item),
        model=None if settings.prior_weight == 0 else model,
        encoder=settings.opened_encoder,
        reranker=settings.opened_reranker,
        known=settings.known_to(item),
        only_answers=settings.only_answers,
        topic=settings.topic,
    )


def summarize_task(task: Task, settings: SummarySettings, id: str = "") -> Summary:
    method = settings.method or default_method(task.n_reports)
    if not task.candidates.n_words.any():
        empty = Summary(id, "", (), method, "it holds no text.", documents=tuple(task.documents))
        answered, new = False if task.query else None, False if task.novelty else None
        return replace(empty, query=task.query, answered=answered, new=new)
    if task.only_answers and not task.query:
        raise SettingError(
            "Only answers were asked for, but there is no query. Give one (--query)."
        )
    if settings.shorten:
        from contentmodels.summarization.shortening import fitting

        task, choice = fitting.choose(task, settings, method)
    else:
        choice = implementation(method).summarize(task, settings)
    return summary_of(task, choice, method, settings, id)


def summary_of(
    task: Task, choice: Choice, method: str, settings: SummarySettings, id: str
) -> Summary:
    order = _arranged(task, choice)
    sentences = tuple(_explained(task, choice, i) for i in order)
    return Summary(
        id,
        " ".join(sentence.text for sentence in sentences),
        sentences,
        method,
        " ".join(_warnings(task, choice, method, settings)) or None,
        query=task.query,
        aspects=choice.aspects,
        unfilled=choice.unfilled,
        template=choice.template,
        documents=tuple(task.documents),
        answered=task.relevance.answered,
        new=bool(task.novelty.is_new.any()) if task.novelty else None,
        all_sentences=tuple(
            _explained(task, choice, i) for i in range(len(task) * settings.all_sentences)
        ),
    )


def _arranged(task: Task, choice: Choice) -> list[int]:
    """Sentences may count more tokens together than apart. Then the last chosen is given up."""
    chosen, budget = choice.chosen, task.budget
    while True:
        order = chosen if choice.arranged else reading_order(task, chosen)
        text = " ".join(task.candidates.sentences[i].text for i in order)
        if not (chosen and budget.count_tokens and budget.tokens_in(text) > budget.limit):
            return order
        chosen = chosen[:-1]


def _explained(task: Task, choice: Choice, i: int) -> SummarySentence:
    sentence, source = task.candidates.sentences[i], int(task.candidates.source[i])
    reasons = tuple(
        Reason(name, _rounded(values[i]))
        for name, values in choice.reasons.items()
        if not math.isnan(values[i])
    )
    reasons += tuple(Reason(name, _rounded(x)) for name, x in task.relevance.explain(i).items())
    return SummarySentence(
        text=sentence.text,
        document=task.documents[source].id,
        index=int(task.candidates.index[i]),
        start=sentence.start,
        end=sentence.end,
        score=_rounded(choice.scores[i]),
        reasons=reasons,
        source=source,
        date=task.documents[source].date,
        spans=choice.spans.get(i),
        topic=task.topics.table.names[task.topics.tags[i]] if task.topics else None,
    )


def _rounded(value: float) -> float:
    return float(f"{value:.{_DIGITS}g}")


def _warnings(task: Task, choice: Choice, method: str, settings: SummarySettings) -> list[str]:
    found = [choice.warning] if choice.warning else []
    if about_main := main_sentence_warning(task, choice.chosen, settings.shorten):
        found.append(about_main)
    elif not choice.chosen and task.allowed.any():
        found.append(f"no sentence fits in {task.budget}. Raise the budget.")
    if task.topics and task.topic and task.topics.table.index(task.topic) not in task.topics.tags:
        return [*found, f"no sentence is about the topic {task.topic!r}, so the summary is empty."]
    if not METHODS[method].uses_query:
        if settings.query:
            found.append(f"the {method} method does not use the query.")
    elif about_query := _query_warning(task, choice):
        found.append(about_query)
    return found


def _query_warning(task: Task, choice: Choice) -> str | None:
    best, answered = task.relevance.best, task.relevance.answered
    if answered is False:
        if task.only_answers:
            return f"nothing answers the query {task.query!r}, so the summary is empty."
        if best in choice.chosen:
            return (
                f"nothing matches the query {task.query!r} well enough to answer it, so this is "
                "what comes closest."
            )
        return f"nothing matches the query {task.query!r}, so this is a general summary."
    if best is not None and choice.chosen and task.costs[best] > task.budget.limit:
        return (
            f"the sentence that best answers does not fit. Raise the budget to {task.costs[best]}."
        )
    return None
