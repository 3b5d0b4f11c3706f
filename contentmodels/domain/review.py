"""Pick the tagged sentences whose labels would teach a model most."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import log1p
from pathlib import Path

from contentmodels.copies import sentence_fingerprint
from contentmodels.errors import SettingError, check_count
from contentmodels.io.atomic import PathName
from contentmodels.io.review_sheet import ReviewRow, write_sheet
from contentmodels.model.tagging import Tagging

REVIEW_COUNT = 100
_FULL_WORDS = 25  # a shorter sentence has less to teach
_LEAST_DOUBT = 0.05  # so that a sure tag may be drawn too
_FINGERPRINTS = 1 << 48


def write_review(taggings: Iterable[Tagging], path: PathName, count: int) -> list[ReviewRow]:
    if Path(path).suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise SettingError(f"{path}: the sheet is written as CSV. Give it the ending .csv.")
    rows = worth_reviewing(taggings, count)
    write_sheet(rows, path)
    return rows


def worth_reviewing(taggings: Iterable[Tagging], count: int) -> list[ReviewRow]:
    """Draw sentences from every state, by its size. A repeated sentence comes once.

    The least sure alone would never show a state that is sure and wrong. The taggings stream past,
    and no more than twice `count` sentences of a state are held.
    """
    check_count("count", count, 1)
    kept: dict[tuple[str, int], dict[str, ReviewRow]] = defaultdict(dict)
    sizes = Counter[tuple[str, int]]()
    for tagging in taggings:
        for row, number in zip(sheet_rows(tagging), tagging.states, strict=True):
            state = row.model, number
            sizes[state] += 1
            kept[state].setdefault(_wording(row), row)
            if len(kept[state]) > 2 * count:
                kept[state] = {_wording(one): one for one in _drawn(kept[state].values())[:count]}
    turns = sorted(
        ((turn + 0.5) / sizes[state], row)
        for state, rows in kept.items()
        for turn, row in enumerate(_drawn(rows.values()))
    )
    return list({_wording(row): row for _, row in turns}.values())[:count]


def _wording(row: ReviewRow) -> str:
    return sentence_fingerprint(row.sentence)


def _drawn(rows: Iterable[ReviewRow]) -> list[ReviewRow]:
    """A repeatable random order, in which doubtful and long sentences tend to come first."""

    def wait(row: ReviewRow) -> float:
        chance = int(sentence_fingerprint(f"{row.sentence} {row.confidence}"), 16) / _FINGERPRINTS
        words = min(max(len(row.sentence.split()), 1), _FULL_WORDS)
        return -log1p(-chance) / (words * (1 + _LEAST_DOUBT - row.confidence))

    return sorted(rows, key=wait)


def sheet_rows(tagging: Tagging) -> Iterator[ReviewRow]:
    texts, choices = ["", *tagging.sentences, ""], ", ".join(tagging.model_topics)
    for i, one in enumerate(tagging):
        confidence = round(one.topic_confidence, 3)
        before, after, model = texts[i], texts[i + 2], tagging.model or ""
        origin = tagging.id, f"{i + 1} of {len(tagging)}", model
        yield ReviewRow(before, one.text, after, one.topic, "", confidence, choices, *origin)
