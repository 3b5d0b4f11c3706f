"""The ordering corpora, and a model of each that every table shares."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import ClassVar

import contentmodels as cm
from contentmodels.model.training.paper import MAX_SENTENCES
from scripts import tables

MAIN = ("earthquakes", "accidents", "nips", "ntsb", "reuters_crude", "cnn_earthquakes")
CNN = tuple(f"cnn_{name}" for name in ("aircrashes", "clashes", "drugs", "earthquakes", "football"))
REUTERS = tuple(f"reuters_{name}" for name in ("acq", "crude", "money"))
ALL = tuple(dict.fromkeys([*MAIN, *REUTERS, *CNN]))
PAPER_DOCUMENTS = 500
MOST_DOCUMENTS = 2500  # the last of a training split


@dataclass(frozen=True)
class Corpus:
    models: ClassVar[Path | None] = None  # a folder that keeps trained models between runs

    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    def _read(self, split: str) -> list[cm.Document]:
        documents = cm.read_documents(self.folder / f"{split}.jsonl")
        return [document for document in documents if len(document.sentences) > 1]

    @cached_property
    def train(self) -> list[cm.Document]:
        return self._read("train")[-MOST_DOCUMENTS:]

    @cached_property
    def dev(self) -> list[cm.Document]:
        return self._read("dev") if (self.folder / "dev.jsonl").exists() else []

    @cached_property
    def test(self) -> list[cm.Document]:
        return self._read("test")

    def kept(self, variant: str, train: Callable[[], cm.DomainModel]) -> cm.DomainModel:
        """Train a model of this corpus, unless the folder of `--models` has it."""
        if self.models is None:
            return train()
        if not (path := self.models / f"{self.name}, {variant}.cm").exists():
            train().save(path)
        return cm.load(path)

    @cached_property
    def model(self) -> cm.DomainModel:
        return self.kept("default", lambda: cm.DomainModel().fit(self.train))

    @cached_property
    def paper_model(self) -> cm.DomainModel:
        documents = self.train[:PAPER_DOCUMENTS]
        while sum(len(document.sentences) for document in documents) > MAX_SENTENCES:
            documents.pop()
        blank = cm.DomainModel("paper")
        return self.kept("paper", lambda: blank.fit(documents, dev=self.dev or None))


def arguments(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Add `--models` to a script's arguments, and parse them."""
    about = "a folder that keeps trained models between runs; empty it when training changes"
    parser.add_argument("--models", type=Path, help=about)
    given = parser.parse_args()
    Corpus.models = given.models
    return given


@cache
def _corpus(data: Path, name: str) -> Corpus | None:
    return Corpus(data / "ordering" / name) if tables.present(data, f"ordering/{name}") else None


def corpora(data: Path, names: tuple[str, ...]) -> list[Corpus]:
    """Those of the named corpora that are at hand."""
    return [corpus for name in names if (corpus := _corpus(data, name))]
