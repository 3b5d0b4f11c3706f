"""A trained summariser: how one is fitted, stored and shipped."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, ClassVar, Self

import numpy as np

from contentmodels.copies import fingerprints
from contentmodels.documents import Cluster, Document, as_document
from contentmodels.errors import InputError, check_choice, check_seed, warn
from contentmodels.io.frames import items_in, values_in
from contentmodels.io.modelfile import PRETRAINED, State, StoredModel, require
from contentmodels.summarization.learning.examples import Example, examples_of
from contentmodels.summarization.methods import LEARNERS, implementation
from contentmodels.summarization.requests import Items, normalized

MIN_EXAMPLES = 2


@dataclass(frozen=True, eq=False)
class Summarizer(StoredModel):
    """What one method has learned. Pass it, or the path of its file, as `weights`."""

    kind: ClassVar[str] = "summarizer"

    method: str
    learned: Any = field(repr=False)
    fingerprints: np.ndarray = field(repr=False)  # of the training items
    language: str = "en"
    random_state: int = 0

    @classmethod
    def fit(cls, examples: Sequence[Example], method: str, random_state: int = 0) -> Self:
        learned = implementation(method).fit(examples, random_state)
        seen = fingerprints(example.item for example in examples)
        return cls(method, learned, seen, examples[0].task.language, random_state)

    def to_state(self) -> State:
        return {
            "settings": {"method": self.method, "random_state": self.random_state},
            "tokenisation": {"language": self.language},
            "trained_on": {"items": len(self.fingerprints)},
            "fingerprints": self.fingerprints,
            "features": list(implementation(self.method).FEATURES),
            "learned": self.learned.to_state(),
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        method = state["settings"]["method"]
        require(method in LEARNERS, "method")
        is_current = state["features"] == list(implementation(method).FEATURES)
        require(is_current or state["learned"].get("frozen"), "features")
        require(state["fingerprints"].ndim == 1, "fingerprints")
        learned = implementation(method).restore(state["learned"])
        language, seed = state["tokenisation"]["language"], state["settings"]["random_state"]
        return cls(method, learned, state["fingerprints"], language, seed)


@cache
def shipped(method: str) -> Summarizer:
    return Summarizer.load(PRETRAINED / f"summarizer-{method}.cm")


def train_summarizer(
    items: Items,
    summaries: Iterable[str | Sequence[str]] | None = None,
    *,
    method: str,
    language: str | None = None,
    seed: int = 0,
) -> Summarizer:
    """Fit a learning method on documents with a `summary`, or on clusters with `references`.

    `summaries` gives one for each item instead. Items that have none are left out, with a warning.
    """
    check_choice("learning method", method, LEARNERS)
    check_seed(seed)
    paired = pair_up(items, summaries, language)
    examples = examples_of(paired)
    if len(examples) < MIN_EXAMPLES:
        raise InputError(
            f"Training needs at least {MIN_EXAMPLES} texts with a human summary, and found "
            f"{len(examples)}. Give each document a `summary`, or each cluster `references`."
        )
    if len(examples) < len(paired):
        warn(f"{len(paired) - len(examples)} of {len(paired)} items lack a summary or a text.")
    return Summarizer.fit(examples, method, seed)


def pair_up(
    items: Items,
    summaries: Iterable[str | Sequence[str]] | None,
    language: str | None,
) -> list[Document | Cluster]:
    """Make each item a Document or Cluster in `language` that carries its own summary."""
    items = items_in(items, language)
    if isinstance(items, str | Document | Cluster) or not isinstance(items, Iterable):
        raise InputError(
            f"Expected a list of documents or clusters, not one {type(items).__name__}."
        )
    made = [normalized(item, language, place) for place, item in enumerate(items)]
    if summaries is None:
        return made
    given = [summaries] if isinstance(summaries, str) else list(values_in(summaries))
    if len(given) != len(made):
        raise InputError(f"Got {len(given)} summaries for {len(made)} texts. Give one for each.")
    return [_with_summary(item, summary) for item, summary in zip(made, given, strict=True)]


def _with_summary(
    item: Document | Cluster, summary: str | Sequence[str] | None
) -> Document | Cluster:
    if summary is None:
        return item
    if isinstance(item, Cluster):
        return replace(item, references=(as_document(summary).text,))
    sentences = as_document(summary, item.language).sentences
    return replace(item, summary=tuple(sentence.text for sentence in sentences))
