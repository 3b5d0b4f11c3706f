"""Judge a draft against what is normal for its domain."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from contentmodels.checking import missing
from contentmodels.checking.off_topic import digression, strangeness
from contentmodels.checking.result import Check, MissingTopic, Move
from contentmodels.documents import Document, body_indices, without_headings
from contentmodels.errors import SettingError
from contentmodels.io.modelfile import State, require
from contentmodels.model.content import ContentModel
from contentmodels.model.inspection import StateUsage
from contentmodels.model.lexicon import Lexicon, document_words
from contentmodels.model.topics.table import Topics
from contentmodels.model.training.soft_em import Fitted
from contentmodels.ordering.judgement import Judgement
from contentmodels.ordering.orderer import Orderer
from contentmodels.ordering.placement import Placer
from contentmodels.ordering.sentence_set import SentenceSet

FALSE_ALARMS = 0.1  # of sound documents, for a misplaced sentence and for one off topic
MOST_TEXTS = 0.6  # a topic that this share of texts have is expected of a draft
_LEAST_GAIN, _UNTRIED_GAIN, _LEAST_STRANGENESS = 1.0, 3.0, 0.5
_MOST_MOVES = 5
_NO_DOMAIN = "the general model knows no topics, so only the order was checked."


def _limit(worst_of_each: Sequence[float], least: float) -> float:
    return max(least, float(np.quantile(worst_of_each, 1 - FALSE_ALARMS)))


@dataclass(frozen=True)
class Norms:
    """How far a draft may stray: as far as nine of ten training documents do at their worst."""

    gain: float
    strangeness: float
    least_evidence: np.ndarray  # (topics,), or one value for all; with less, a topic is missing
    # Only in files of version 1, whose insertion state takes nothing but digressions. In later ones
    # it also takes sound sentences of no topic, so its lead says little.
    adds_digression: bool = False

    @classmethod
    def fit(
        cls,
        documents: Sequence[Document],
        fitted: Fitted,
        topics: Topics,
        rates: Sequence[np.ndarray],
        trials: Sequence[Judgement],
    ) -> Self:
        """`fitted`, `rates` and `trials` all judge documents as if they had not been seen."""
        gains = [Placer(one).best_moves(range(len(one.before)))[1].max() for one in trials]
        strangest = [strangeness(*pair).max() for pair in zip(documents, rates, strict=True)]
        return cls(
            _limit(gains, _LEAST_GAIN) if gains else _UNTRIED_GAIN,
            _limit(strangest, _LEAST_STRANGENESS),
            missing.limits(fitted.hmm, topics, fitted.log_likelihoods),
        )

    def to_state(self) -> State:
        return dict(vars(self))

    @classmethod
    def from_state(cls, state: State, topics: Topics | None) -> Self:
        least = np.asarray(state["least_evidence"], float)
        require(least.shape == () or (topics and least.shape == (len(topics),)), "norms")
        limits = float(state["gain"]), float(state["strangeness"]), least
        return cls(*limits, bool(state["adds_digression"]))


def check(
    document: Document,
    orderer: Orderer,
    lexicon: Lexicon,
    norms: Norms,
    usage: StateUsage,
    required: Iterable[str] | None,
) -> Check:
    """Marked-up headings are passed over, but count in the indices."""
    body, places = without_headings(document), body_indices(document)
    sentences, off_topic, topics = SentenceSet.of(body, orderer.model), [], []
    expected = _expected(orderer, required)
    if places and not orderer.is_general:
        strange = strangeness(body, lexicon.rates(document_words(body)))
        if norms.adds_digression:
            strange += digression(body, orderer.model.hmm_, sentences.scores[sentences.as_given])
        ranked = np.argsort(-strange, kind="stable")
        off_topic = [i for i in ranked if strange[i] > norms.strangeness]
    if places or required is not None:
        topics = _missing(orderer.model, sentences, expected, norms, usage)
    on_topic = [one for i, one in enumerate(sentences.as_given.tolist()) if i not in off_topic]
    moves = _moves(orderer, sentences, on_topic, norms.gain, places) if len(on_topic) > 1 else []
    return Check(
        document.id,
        [move.index for move in moves],
        [places[index] for index in off_topic],
        [state for topic in topics for state in topic.states],
        [topic.name for topic in topics],
        moves,
        topics,
        [sentence.text for sentence in document.sentences],
        warning=_NO_DOMAIN if orderer.is_general else None,
    )


def _moves(
    orderer: Orderer, sentences: SentenceSet, order: list[int], limit: float, indices: list[int]
) -> list[Move]:
    """Make the best move and look again, so that one fault is not blamed on its neighbours too."""
    placer = Placer(orderer.judge(sentences, orderer.method(None)))
    given = [indices[i] for i in sentences.given]
    moves: dict[int, Move] = {}
    for _ in range(_MOST_MOVES):
        places, gains = placer.best_moves(order)
        now = int(gains.argmax())
        sentence, place = order.pop(now), places[now]
        if gains[now] <= limit or sentence in moves:
            break
        after = given[order[place - 1]] if place else None
        moves[sentence] = Move(given[sentence], after, round(float(gains[now]), 3))
        order.insert(place, sentence)
    return list(moves.values())


def _expected(orderer: Orderer, required: Iterable[str] | None) -> list[int]:
    """The topics that a draft must have: those required, or else those that most texts have."""
    if orderer.is_general:
        if required is not None:
            raise SettingError("The general model knows no topics to require. Train a model.")
        return []
    topics = orderer.model.topics_
    if required is not None:
        names = required.split(",") if isinstance(required, str) else required
        return list(dict.fromkeys(topics.index(name) for name in names if name != ""))
    usual = topics.share_of_texts(orderer.model.hmm_.transitions)[:-1]
    return [int(topic) for topic in np.argsort(-usual, kind="stable") if usual[topic] >= MOST_TEXTS]


def _missing(
    model: ContentModel,
    sentences: SentenceSet,
    expected: list[int],
    norms: Norms,
    usage: StateUsage,
) -> list[MissingTopic]:
    if not expected:
        return []
    hmm, topics, words = model.hmm_, model.topics_, model.state_words(3)
    scores = sentences.scores[sentences.as_given]
    [posteriors] = model.posteriors([scores])
    is_missing = missing.is_missing(hmm, topics, scores, posteriors, norms.least_evidence)
    found = []
    for topic in filter(is_missing.__getitem__, expected):
        states = sorted(topics.states(topic), key=lambda state: -hmm.sizes[state])
        named = list(dict.fromkeys(word for state in states for word in words[state]))[:5]
        usual = round(float(topics.share_of_texts(hmm.transitions)[topic]), 3)
        example = next((text for state in states for text in usage.examples[state]), None)
        found.append(MissingTopic(states, named, usual, example, topics.names[topic]))
    return found
