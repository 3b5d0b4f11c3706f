"""Texts with labels of what their sentences are worth and lean on, and how a summary scores."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from contentmodels import Document

EXTRACTS, REFERENCES = "summarization/extracts", "discourse/references"


@dataclass(frozen=True)
class Labelled:
    """`leans[i]` has, for each thing that sentence i lacks, the sentences that would supply it."""

    document: Document
    leans: dict[int, list[set[int]]]
    extract: Collection[int] = ()
    important: Collection[int] = ()
    corpus: str = ""

    def is_stranded(self, i: int, chosen: Collection[int]) -> bool:
        return any(sources.isdisjoint(chosen) for sources in self.leans.get(i, ()))

    def dangles(self, chosen: Collection[int]) -> bool:
        """Where there is no extract, sentence 0 is a title, and counts as read."""
        seen = chosen if self.extract else [0, *chosen]
        return any(self.is_stranded(i, seen) for i in chosen)

    def worth_of(self, i: int) -> float:
        return 1 if i in self.extract else 0.5 * (i in self.important)

    def worth(self, chosen: Collection[int]) -> float:
        """The mean over the extract's places. A stranded sentence from outside it counts -1."""
        is_lost = {i: i not in self.extract and self.is_stranded(i, chosen) for i in chosen}
        return sum(-1 if is_lost[i] else self.worth_of(i) for i in chosen) / len(self.extract)


def extracts(data: Path, *splits: str) -> list[Labelled]:
    found = []
    for row in _rows(data / EXTRACTS, splits):
        leans: dict[int, list[set[int]]] = {}
        for i, j in row["leans"]:
            leans.setdefault(i, []).append({j})
        document = Document.from_sentences(row["sentences"], id=row["id"])
        found.append(Labelled(document, leans, row["extract"], row["important"], row["corpus"]))
    return found


def references(data: Path, *splits: str, length: int | None = None) -> list[Labelled]:
    """The first `length` sentences of each text."""
    found = []
    for row in _rows(data / REFERENCES, splits):
        leans: dict[int, list[set[int]]] = {}
        for mention in row["leans"]:
            leans.setdefault(mention["sentence"], []).append(set(mention["on"]))
        document = Document.from_sentences(row["sentences"][:length], id=row["id"])
        found.append(Labelled(document, leans))
    return found


def _rows(folder: Path, splits: Collection[str]) -> list[dict]:
    files = (folder / f"{split}.jsonl" for split in splits)
    return [json.loads(line) for one in files for line in one.read_text("utf-8").splitlines()]
