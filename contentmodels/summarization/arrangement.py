"""Put a summary's sentences in reading order."""

from itertools import chain

from contentmodels.summarization.task import Task

_MAX_REORDERED = 30  # runs; a longer summary keeps its order whatever they need
_WORTH_WAITING = 0.25  # of risk, that the sentences yet to come would take off


def reading_order(task: Task, chosen: list[int]) -> list[int]:
    """One document keeps its order. Several are ordered by the model, or else by date.

    Either way the answer to a question comes first, or else an update's changed figure, or else
    the main event, or else a sentence that can stand alone. What follows it in its document
    stays behind it.
    """
    source, index, whole = (
        task.candidates.source,
        task.candidates.index,
        task.relevance.whole_answer,
    )
    if whole and whole.is_local:  # the likeliest document first, and each in its own order
        place = {document: n for n, document in enumerate(dict.fromkeys(source[chosen]))}
        return sorted(chosen, key=lambda i: (place[source[i]], i))
    chosen = sorted(chosen)
    if len(set(source[chosen])) < 2:
        return chosen
    runs = _runs(task, chosen)
    heads = [(int(source[run[0]]), int(index[run[0]])) for run in runs]
    by_model = task.model.arrange(task.documents, heads) if task.model else None
    if by_model is not None:
        runs = [runs[place] for place in by_model]
        opening = min(runs, key=lambda run: task.flaw(run[0]))
    else:
        runs.sort(key=lambda run: task.candidates.recency[source[run[0]]])
        runs.sort(key=lambda run: task.event.is_background(run[0]))
        opening = min(runs, key=lambda run: (task.flaw(run[0]), task.position[run[0]]))
    run_from = {run[0]: run for run in runs}
    changed = task.novelty.changed_figures if task.novelty else []
    news = chain(*changed, sorted(task.event.main_sentences, key=lambda i: task.position[i] > 0))
    has_lead = not (changed or task.position[opening[0]] or task.flaw(opening[0]))
    told = (i for i in news if i in run_from and not (has_lead and task.position[i]))
    opening = next((run_from[i] for i in told), opening)
    if task.relevance.answered:
        answer = task.updated(task.relevance.best)
        opening = next((run for run in runs if answer in run), opening)
    front = [opening]
    while (after := front[-1][-1] + 1) in run_from and source[after] == source[opening[0]]:
        front.append(run_from[after])
    runs = [*front, *(run for run in runs if run not in front)]
    return [i for run in _introductions_first(task, runs) for i in run]


def _introductions_first(task: Task, runs: list[list[int]]) -> list[list[int]]:
    """Hold back a run that would dangle until one that gives what it needs has come."""
    if len(runs) > _MAX_REORDERED:
        return runs
    risk = task.readability.needs.risk
    placed: list[list[int]] = []
    everything = [i for run in runs for i in run]
    while runs:
        said = [i for run in placed for i in run]
        ready = (
            run
            for run in runs
            if all(risk(i, said + run) - risk(i, everything) < _WORTH_WAITING for i in run)
        )
        placed.append(next(ready, runs[0]))
        runs = [run for run in runs if run is not placed[-1]]
    return placed


def _runs(task: Task, chosen: list[int]) -> list[list[int]]:
    """Group the sentences that move as one: a dangling one stays behind the one that it needs."""
    runs: list[list[int]] = []
    for i in chosen:
        if runs and runs[-1][-1] == i - 1 and i - 1 in task.readability.needed(i):
            runs[-1].append(i)
        else:
            runs.append([i])
    return runs
