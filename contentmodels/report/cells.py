"""The cells of a result's row in a flat table: a function for each kind of result."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

# Pairs of a column's name and a number, a truth value, a string or None.
Cells: TypeAlias = Iterator[tuple[str, Any]]

_DIGITS = 4


def _lines(texts: Iterable[str]) -> str:
    return "\n".join(dict.fromkeys(texts))


def _if_given(result: Any, *names: str) -> Cells:
    yield from ((name, value) for name in names if (value := getattr(result, name)) is not None)


def _summary(summary: Any) -> Cells:
    yield "summary", summary.text
    yield "method", summary.method
    if any(one.document != summary.id for one in summary.sentences):
        yield "sources", _lines(one.document for one in summary.sentences)
    if topics := [one.topic for one in summary.sentences if one.topic]:
        yield "topics", ", ".join(dict.fromkeys(topics))
    yield from [("query", summary.query)] if summary.query else []
    yield from _if_given(summary, "answered", "new")
    filled = {one.aspect: one for one in summary.aspects}
    for name, finds in summary.template:
        aspect = filled.get(name)
        yield name, "; ".join(aspect.found) if aspect else ""
        if finds == "figure":
            yield f"{name}_value", aspect.value if aspect else None


def _story(story: Any) -> Cells:
    days = sorted(one.date.partition("T")[0] for one in story.sources if one.date)
    yield "headline", story.headline
    yield "summary", story.summary
    yield from _if_given(story, "new")
    yield from _if_given(story, "continuing")
    yield "articles", len(story.sources)
    yield "copies", sum(one.copy_of is not None for one in story.sources)
    yield "first_day", days[0] if days else None
    yield "last_day", days[-1] if days else None
    if story.days is not None:
        yield "timeline", _lines(f"{day.date}: {day.summary}" for day in story.days if day.summary)
    yield "sources", _lines(story.documents)
    if urls := _lines(one.url for one in story.sources if one.url):
        yield "urls", urls
    yield "method", story.method


def _by_label(names: Iterable[str], labelled: Sequence[tuple[str, str]]) -> Cells:
    """For each name, the sentences that have it as their label, and their share of all."""
    yield "sentence_count", len(labelled)
    for name in names:
        texts = [text for label, text in labelled if label == name]
        yield name, " ".join(texts)
        yield f"{name}_share", round(len(texts) / len(labelled), _DIGITS) if labelled else None


def _tagging(tags: Any) -> Cells:
    return _by_label(tags.model_topics, list(zip(tags.topics, tags.sentences, strict=True)))


def _zoning(zoning: Any) -> Cells:
    if zoning.summary is not None:
        for zone, chosen in zoning.summary.items():
            yield zone, " ".join(zoning.sentences[i] for i in chosen)
        return
    body = sorted(set(range(len(zoning.labels))).difference(zoning.outside))
    yield from _by_label(
        zoning.model_zones, [(zoning.labels[i], zoning.sentences[i]) for i in body]
    )


def _ordering(ordering: Any) -> Cells:
    yield "text", ordering.paragraph_text
    yield "order", " ".join(map(str, ordering.order))
    yield from _if_given(ordering, "score", "method")
    for rank, one in enumerate((ordering.alternatives or ())[1:], 2):
        yield f"order_{rank}", " ".join(map(str, one.order))
        yield f"score_{rank}", one.score


def _insertion(insertion: Any) -> Cells:
    yield from _if_given(insertion, "position", "confidence")
    yield "text", " ".join(insertion.sentences)


def _score(score: Any) -> Cells:
    yield from _if_given(score, "score", "coherence", "log_probability")
    for name in ("sentence", "fault", "strength"):
        yield f"weakest_{name}", getattr(score.weakest_join, name, None)


def _check(check: Any) -> Cells:
    yield "findings", len(check.misplaced) + len(check.off_topic) + len(check.missing_topics)
    yield "misplaced", _lines(check.sentences[i] for i in check.misplaced)
    yield "off_topic", _lines(check.sentences[i] for i in check.off_topic)
    yield "missing_topics", ", ".join(check.missing_topics)


# By the name of the result's class, so that a table of summaries imports no model.
CELLS: dict[str, Callable[[Any], Cells]] = {
    "Summary": _summary,
    "Story": _story,
    "Tagging": _tagging,
    "Zoning": _zoning,
    "Ordering": _ordering,
    "Insertion": _insertion,
    "Score": _score,
    "Check": _check,
    "Failure": lambda failure: iter(()),
}
