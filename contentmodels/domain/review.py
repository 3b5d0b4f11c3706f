"""Pick the tagged sentences whose labels would teach a model most."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path

from contentmodels.errors import SettingError, check_count
from contentmodels.io.atomic import PathName
from contentmodels.io.review_sheet import ReviewRow, write_sheet
from contentmodels.model.tagging import Tagging

REVIEW_COUNT = 100
_LEAST_WORDS = 4  # a shorter sentence has few words to teach


def write_review(taggings: Iterable[Tagging], path: PathName, count: int) -> list[ReviewRow]:
    if Path(path).suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise SettingError(f"{path}: the sheet is written as CSV. Give it the ending .csv.")
    rows = worth_reviewing(taggings, count)
    write_sheet(rows, path)
    return rows


def worth_reviewing(taggings: Iterable[Tagging], count: int) -> list[ReviewRow]:
    """Take the least sure sentence of each topic in turn. A repeated sentence comes once.

    The taggings stream past, and no more than `count` sentences of a topic are held.
    """
    check_count("count", count, 1)
    kept: dict[tuple[str, str], dict[str, ReviewRow]] = defaultdict(dict)
    for row in chain.from_iterable(map(sheet_rows, taggings)):
        rows = kept[row.model, row.topic]
        rows.setdefault(row.sentence, row)
        if len(rows) > 2 * count:
            kept[row.model, row.topic] = {one.sentence: one for one in _best(rows.values(), count)}
    turns = zip_longest(*(_best(kept[topic].values(), count) for topic in sorted(kept)))
    distinct = {row.sentence: row for row in filter(None, chain.from_iterable(turns))}
    return list(islice(distinct.values(), count))


def _best(rows: Iterable[ReviewRow], count: int) -> list[ReviewRow]:
    def rank(row: ReviewRow) -> tuple[bool, float, str]:
        return len(row.sentence.split()) < _LEAST_WORDS, row.confidence, row.sentence

    return heapq.nsmallest(count, rows, key=rank)


def sheet_rows(tagging: Tagging) -> Iterator[ReviewRow]:
    texts, choices = ["", *tagging.sentences, ""], ", ".join(tagging.model_topics)
    for i, one in enumerate(tagging):
        confidence = round(one.topic_confidence, 3)
        before, after, model = texts[i], texts[i + 2], tagging.model or ""
        yield ReviewRow(
            before, one.text, after, one.topic, "", confidence, choices, tagging.id, model
        )
