"""What a domain's summaries hold: which states of its model, and which words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

import numpy as np

from contentmodels.copies import fingerprints
from contentmodels.documents import Document
from contentmodels.errors import InputError
from contentmodels.io.modelfile import State, require
from contentmodels.summarization.learning.examples import Example, references_of
from contentmodels.summarization.learning.joint_prior import JointPrior
from contentmodels.summarization.learning.weights import shipped
from contentmodels.summarization.learning.word_rates import WordRates
from contentmodels.summarization.sentences import worth
from contentmodels.summarization.task import Task

if TYPE_CHECKING:
    from contentmodels.model import ContentModel

MIN_SOURCES = 3  # a state in fewer sources than this gets a probability of 0
MIN_PAIRS = 20  # texts with a summary, below which the domain gets no scorer of its own
MAX_PAIRS = 2500
LEAD_SENTENCES = 3  # of a long text; a short one's lead is its first third
_FLATTENING = 0.2  # a power; posteriors are too sure of themselves, and the runners-up inform
_RIDGE = 1.0
_JUDGED = 100  # texts on which a domain's summaries are compared with the editor
_MOSTLY = 0.8  # of a news domain's texts name a day
_AGREEING, _DISAGREEING = 0.55, 0.45  # the editor's mean rank for the summaries' sources, of 1
_LEAST_SAY = 0.25


@dataclass(frozen=True, eq=False)
class ContentPrior:
    """`probabilities[k]` is the chance that a sentence in state k belongs in a summary.

    `scorer` is what the default single-document method has learned from the domain's summaries,
    if there were enough. `fingerprints` identify the texts whose summaries were read.
    `joint` weighs states and position together; it needs summaries and the default preset.
    """

    model: "ContentModel"
    probabilities: np.ndarray
    scorer: WordRates | None = field(default=None, repr=False)
    fingerprints: np.ndarray = field(default_factory=lambda: fingerprints([]), repr=False)
    joint: JointPrior | None = field(default=None, repr=False)

    @classmethod
    def fit(
        cls,
        model: "ContentModel",
        documents: Sequence[Document],
        posteriors: Sequence[np.ndarray],
        random_state: int = 0,
    ) -> Self:
        """Learn from the documents that have a summary, or from leads if fewer than three have.

        `posteriors` are the documents' own, with their counts left out of the model.
        """
        texts = [(one, rows) for one, rows in zip(documents, posteriors, strict=True) if len(rows)]
        pairs = [(one, rows) for one, rows in texts if references_of(one)][:MAX_PAIRS]
        if len(pairs) < MIN_SOURCES:
            sources = [rows for _, rows in texts]
            leads = [np.arange(len(rows)) < _lead_length(len(rows)) for rows in sources]
            if model.preset == "paper":
                summaries = [rows[lead] for rows, lead in zip(sources, leads, strict=True)]
                return cls(model, counted_probabilities(sources, summaries))
            return cls(model, fitted_probabilities(sources, leads))
        examples = [Example(one, Task.of(one), references_of(one)) for one, _ in pairs]
        sources = [rows for _, rows in pairs]
        if model.preset == "paper":
            summaries = model.predict_proba([example.references[0] for example in examples])
            prior = cls(model, counted_probabilities(sources, summaries))
        else:
            labels = [one.match * len(one.references[0].sentences) for one in examples]
            joint = JointPrior.fit(
                list(map(_flattened, sources)),
                [one.task.position for one in examples],
                [one.pair_match for one in examples],
            )
            prior = cls(model, fitted_probabilities(sources, labels), joint=joint)
        scorer = _domain_scorer(examples, list(map(prior.of_sentences, sources)), random_state)
        return replace(prior, scorer=scorer, fingerprints=fingerprints(one for one, _ in pairs))

    def updated(
        self,
        model: "ContentModel",
        documents: Sequence[Document],
        posteriors: Sequence[np.ndarray],
        random_state: int = 0,
    ) -> Self:
        """Learn from further summaries, if three documents have one. `model` has the same states.

        The probabilities are averaged. The scorers are those of the side with more summaries.
        """
        if sum(bool(references_of(one)) for one in documents) < MIN_SOURCES:
            return replace(self, model=model)
        new = self.fit(model, documents, posteriors, random_state)
        seen = np.append(self.fingerprints, new.fingerprints)
        share = len(new.fingerprints) / len(seen) * (new.probabilities > 0)
        probabilities = self.probabilities + share * (new.probabilities - self.probabilities)
        larger = max(self, new, key=lambda prior: len(prior.fingerprints))
        return replace(larger, model=model, probabilities=probabilities, fingerprints=seen)

    def of_sentences(self, posteriors: np.ndarray) -> np.ndarray:
        """prior(s) = sum over k of P(k | s, its document) p_k."""
        weights = posteriors if self.model.preset == "paper" else _flattened(posteriors)
        return weights @ self.probabilities

    def with_position(self, posteriors: np.ndarray, position: np.ndarray) -> np.ndarray:
        """The prior for a method that has no other knowledge of position."""
        if self.joint is None:
            return self.of_sentences(posteriors)
        return self.joint.of_sentences(_flattened(posteriors), position)

    def to_state(self) -> State:
        return {
            "probabilities": self.probabilities,
            "scorer": self.scorer and self.scorer.to_state(),
            "fingerprints": self.fingerprints,
            "joint": self.joint and self.joint.to_state(),
        }

    @classmethod
    def from_state(cls, state: State, model: "ContentModel") -> Self:
        probabilities = state["probabilities"]
        fits = probabilities.shape == (model.n_states_,) and (probabilities >= 0).all()
        require(fits and state["fingerprints"].ndim == 1, "summary states")
        scorer = state["scorer"] and WordRates.from_state(state["scorer"])
        stored = state.get("joint")  # older files have none
        joint = JointPrior.from_state(stored, model.n_states_) if stored else None
        return cls(model, probabilities, scorer, state["fingerprints"], joint)


def counted_probabilities(
    sources: Sequence[np.ndarray], summaries: Sequence[np.ndarray]
) -> np.ndarray:
    """The paper's p_k: pairs whose source and summary both have state k / those whose source has.

    Each text is given as its (sentences, states) posteriors, so the counts are expected ones.
    """
    in_source, in_summary = _presence(sources), _presence(summaries)
    shares = (in_source * in_summary).sum(axis=0) / np.maximum(in_source.sum(axis=0), 1)
    return np.clip(shares, 0, 1) * _has_enough_sources(sources)


def fitted_probabilities(sources: Sequence[np.ndarray], labels: Sequence[np.ndarray]) -> np.ndarray:
    """The p_k whose prior best tells, within each text, which sentences are labelled.

    This is ridge regression on the flattened posteriors. An abstract is worded unlike its source,
    so this does better than decoding it.
    """
    x = np.vstack([rows - rows.mean(axis=0) for rows in map(_flattened, sources)])
    y = np.concatenate([marks - marks.mean() for marks in labels])
    excess = np.linalg.solve(x.T @ x + _RIDGE * np.eye(x.shape[1]), x.T @ y)
    return np.clip(np.concatenate(labels).mean() + excess, 0, 1) * _has_enough_sources(sources)


def _flattened(posteriors: np.ndarray) -> np.ndarray:
    powers = np.maximum(posteriors, 0) ** _FLATTENING
    return powers / powers.sum(axis=1, keepdims=True)


def _presence(texts: Sequence[np.ndarray]) -> np.ndarray:
    """(texts, states): the chance that some sentence of a text is in a state."""
    return np.array([1 - (1 - posteriors).prod(axis=0) for posteriors in texts])


def _has_enough_sources(sources: Sequence[np.ndarray]) -> np.ndarray:
    return _presence(sources).sum(axis=0).round() >= MIN_SOURCES


def _lead_length(sentences: int) -> int:
    return min(max(sentences // 3, 1), LEAD_SENTENCES)


def _domain_scorer(
    examples: list[Example], priors: list[np.ndarray], seed: int
) -> WordRates | None:
    if len(examples) < MIN_PAIRS:
        return None
    try:
        scorer = WordRates.fit(examples, seed, shipped("learned").learned.general, priors)
    except InputError:  # the summaries share no word with their texts
        return None
    return replace(scorer, say=_say_of(examples[:_JUDGED]))


def _say_of(examples: list[Example]) -> float:
    """A domain's summaries overrule the editor as far as it is not news, or as they disagree."""
    dated, ranks = [], []
    for example in examples:
        x = worth.features(example.task)
        dated.append(worth.opens_news(x).any())
        ranks.append(example.match @ (worth.worth(x).argsort().argsort() + 0.5) / len(x))
    otherness = 1 - np.mean(dated) / _MOSTLY
    disagreement = (_AGREEING - np.mean(ranks)) / (_AGREEING - _DISAGREEING)
    return float(np.clip(max(otherness, disagreement), _LEAST_SAY, 1).round(2))
