"""The human ("model") summaries of DUC and TAC, found by NIST's names for their files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from contentmodels.copies import sentence_fingerprint
from contentmodels.documents import Cluster, Document
from contentmodels.errors import warn
from contentmodels.io.source import Source

# Topic, set A if the task has sets, word limit, selector, and a letter for the author.
_FILE_NAME = re.compile(r"(D\d+)(-A)?\.M\.(\d{1,4})\.[A-Z]\.[A-Z]", re.IGNORECASE)
_TOPIC_NUMBER = re.compile(r"D\d+", re.IGNORECASE)
# For scoring by Basic Elements, NIST keeps head|modifier|relation triples under the same names.
_TRIPLES_FOLDER = "bemodels"
_TRIPLE = re.compile(r"[^|]*+\|[^|]*+\|")


class _Summaries(NamedTuple):
    """The summaries of one topic that lie in one folder and have one word limit."""

    folder: Path
    word_limit: int
    texts: tuple[str, ...]

    @property
    def wordings(self) -> set[str]:
        return set(map(sentence_fingerprint, self.texts))


class ModelSummaries:
    """Tasks share topic numbers, so a topic's summaries are all taken from one folder.

    That is the folder that covers most of `topic_ids`, or most topics if none are given.
    """

    def __init__(self, sources: Iterable[Source], topic_ids: Iterable[str] = ()) -> None:
        # (topic number, whether of set A) -> (folder, word limit) -> files
        self._files: dict[tuple[str, bool], dict[tuple[Path, int], list[Source]]] = {}
        for source in sources:
            path = Path(source.name)
            name = _FILE_NAME.fullmatch(path.name)
            if name and path.parent.name.lower() != _TRIPLES_FOLDER:
                groups = self._files.setdefault((name[1].upper(), bool(name[2])), defaultdict(list))
                groups[path.parent, int(name[3])].append(source)
        wanted = set(map(_number, topic_ids))
        self._coverage = Counter(
            group
            for (number, _), groups in self._files.items()
            for group in groups
            if number in wanted or not wanted
        )
        self._all_have_sets = all(has_sets for _, has_sets in self._files)

    def complete(
        self, topic: Cluster, documents: list[Document], has_sets: bool = False
    ) -> Cluster:
        """Give a topic its documents, in order of date, and its summaries with their limit."""
        best = self._best(_number(topic.id), has_sets or self._all_have_sets)
        return replace(
            topic,
            documents=tuple(sorted(documents, key=lambda one: (one.date or "", one.id))),
            references=best.texts if best else (),
            word_limit=(best.word_limit or None) if best else None,
        )

    def _best(self, number: str, has_sets: bool) -> _Summaries | None:
        found = [
            _Summaries(folder, limit, texts)
            for (folder, limit), files in self._files.get((number, has_sets), {}).items()
            if (texts := _texts(files))
        ]
        best = max(found, key=self._rank, default=None)
        for other in found:
            if best and other.folder != best.folder and not other.wordings <= best.wordings:
                warn(
                    f"Human summaries are taken from {best.folder}; {other.folder} has others for "
                    "the same topics. Move away those that belong to another task."
                )
        return best

    def _rank(self, summaries: _Summaries) -> tuple[int, int, int]:
        folder, limit, texts = summaries
        return self._coverage[folder, limit], limit, len(texts)


def _number(topic_id: str) -> str:
    number = _TOPIC_NUMBER.match(topic_id)
    return number[0].upper() if number else ""


def _texts(files: list[Source]) -> tuple[str, ...]:
    texts = (file.text() for file in sorted(files, key=lambda file: file.name))
    return tuple(" ".join(text.split()) for text in texts if not _holds_triples(text))


def _holds_triples(text: str) -> bool:
    lines = text.strip().splitlines()
    return sum(bool(_TRIPLE.match(line)) for line in lines) > len(lines) / 2
