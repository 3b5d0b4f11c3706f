"""A sentence classifier after Kupiec et al. (1995): boosted stumps over words and location."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from contentmodels.frozen import summaries as frozen
from contentmodels.io.modelfile import State, require
from contentmodels.learners import Trees, sigmoid
from contentmodels.summarization.learning.examples import Example, no_overlap
from contentmodels.summarization.learning.sentence_features import sentence_features
from contentmodels.summarization.selection import Choice, pick
from contentmodels.summarization.settings import SummarySettings
from contentmodels.summarization.task import Task
from contentmodels.text.vectors import count_matrix

FEATURES = (
    "position",
    "relative position",
    "sentences left",
    "opens a paragraph",
    "length",
    "frequent words",
)
MAX_WORDS = 200
_MIN_EXAMPLES_WITH_WORD = 5


@dataclass(frozen=True)
class Stumps:
    """One-split trees over `FEATURES`, and over whether a sentence has each of `words`."""

    trees: Trees
    words: tuple[str, ...]
    is_frozen: bool = False  # a file of format 1 to 3 has further features

    def to_state(self) -> State:
        return {"trees": self.trees.to_state(), "words": self.words, "frozen": self.is_frozen}


def _names(is_frozen: bool) -> tuple[str, ...]:
    return frozen.among(FEATURES, frozen.OF_CLASSIFIER) if is_frozen else FEATURES


def _features(task: Task, words: Sequence[str], is_frozen: bool = False) -> np.ndarray:
    """(sentences, FEATURES and then `words`)."""
    counts, _ = count_matrix(
        task.candidates.terms, {word: column for column, word in enumerate(words)}
    )
    named = sentence_features(task)
    if is_frozen:
        named |= frozen.surface_counts(task.candidates.tokens, task.candidates.stems)
    columns = np.column_stack([named[name] for name in _names(is_frozen)])
    return np.hstack([columns, counts.astype(bool).toarray()], dtype=np.float32)


def summarize(task: Task, settings: SummarySettings) -> Choice:
    stumps: Stumps = settings.learned("classifier")
    x, names = _features(task, stumps.words, stumps.is_frozen), _names(stumps.is_frozen)
    choice = pick(task, sigmoid(stumps.trees.predict(x)))
    credit = stumps.trees.contributions(x[choice.chosen])
    reasons = dict(zip(names, credit.T, strict=False))
    if stumps.words:
        reasons["words"] = credit[:, len(names) :].sum(axis=1)
    return choice.explained(reasons)


def fit(examples: Sequence[Example], random_state: int, max_words: int = MAX_WORDS) -> Stumps:
    """Learn which sentences are aligned to a summary. With `max_words` 0, no vocabulary is kept."""
    y = np.concatenate([example.labels for example in examples])
    if y.all() or not y.any():
        raise no_overlap()
    spread = Counter(term for example in examples for term in example.task.terms.vocabulary)
    words = [word for word, n in spread.most_common(max_words) if n >= _MIN_EXAMPLES_WITH_WORD]
    x = np.concatenate([_features(example.task, words) for example in examples])
    least = min(20, len(y) // 20 + 1)
    trees = Trees.fit(
        x,
        y,
        rounds=150,
        depth=1,
        min_data_in_leaf=least,
        objective="binary",
        learning_rate=0.15,
        seed=random_state % 2**31,
    )
    return Stumps(trees, tuple(words))


def restore(state: State) -> Stumps:
    words = tuple(state["words"])
    require(all(isinstance(word, str) for word in words) and len(set(words)) == len(words), "words")
    width = len(_names(is_frozen := bool(state["frozen"]))) + len(words)
    return Stumps(Trees.from_state(state["trees"], width), words, is_frozen)
