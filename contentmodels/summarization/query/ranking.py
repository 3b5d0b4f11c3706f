"""Weigh the evidence: which sentence is the likeliest answer, and is it an answer at all?

The weights are in `answer-weights.json`. `scripts/models/answers.py` fits them.
"""

import json
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Any

import numpy as np

from contentmodels.io.modelfile import PRETRAINED
from contentmodels.meaning.reranker import Reranker
from contentmodels.summarization.query.features import (
    SYNONYM,
    answered_features,
    encoder_features,
    ranking_features,
)
from contentmodels.summarization.query.matching import WordMatches
from contentmodels.summarization.query.topics import AskedTopic
from contentmodels.summarization.sentences.embeddings import Embeddings

ANSWER_WEIGHTS = PRETRAINED / "answer-weights.json"
MAX_RERANKED = 20  # sentences; a reranker reads about 80 a second on one core
_RERANKED_WORDS = 1200  # of whole passages
ANSWERS = 0.4  # the chance from which a query counts as answered; a miss is the worse error
_ANSWERS_BY_STEMS = 0.2  # those weights have seen no paraphrases, and so are too strict
_COMES_CLOSE = 0.05  # the chance from which the likeliest answer is still given
_TOPIC_WEIGHT = 3.0  # being on the topic asked for is a little less than having the query's word
_FUNCTION_SPREAD = 8.0  # a function's scale is unknown, so it is given one that all but decides


@cache
def shipped_weights() -> dict[str, Any]:
    return json.loads(ANSWER_WEIGHTS.read_text(encoding="utf-8"))


def weighted(features: Mapping[str, Any], weights: Mapping[str, float]) -> Any:
    return sum(weight * features[name] for name, weight in weights.items())


class AnswerRanking:
    """A linear model over the sentences, and then the reranker over the best of them."""

    def __init__(
        self,
        matches: WordMatches,
        position: np.ndarray,
        embeddings: Embeddings | None = None,
        reranker: Reranker | None = None,
        topic: AskedTopic | None = None,
    ) -> None:
        self.matches, self._reranker, self._topic = matches, reranker, topic
        self.features = ranking_features(matches, position)
        if embeddings is not None:
            self.features |= encoder_features(matches, embeddings)
        self._first_kind = "encoder" if embeddings else "words"

    @cached_property
    def first_scores(self) -> np.ndarray:
        """(sentences,): the scores before reranking."""
        scores = weighted(self.features, shipped_weights()["ranking"][self._first_kind])
        if not self._topic:
            return scores
        # In a list of search words, the topic counts as one more of them.
        weight = _TOPIC_WEIGHT / max(len(self.matches.query.parts), 1)
        return scores + weight * self._topic.probabilities

    @cached_property
    def reranking_features(self) -> dict[str, np.ndarray]:
        """The reranker reads the best passages whole, and in that light the best sentences."""
        passages, first = self.matches.passages, self.first_scores
        order = np.argsort(-np.maximum.reduceat(first, passages.starts), kind="stable")
        lengths = np.add.reduceat(self.matches.candidates.n_words, passages.starts)[order]
        order = order[lengths.cumsum() - lengths < _RERANKED_WORDS]
        of_passage = self._reranked(order, passages.texts.__getitem__, len(passages.starts))
        order = np.argsort(-first - of_passage[passages.of], kind="stable")[:MAX_RERANKED]
        return {
            "first score": first,
            "passage": of_passage[passages.of],
            "reranker": self._reranked(order, passages.labelled, len(first)),
        }

    def _reranked(self, shown: np.ndarray, text_of: Callable[[int], str], n: int) -> np.ndarray:
        """(n,): the reranker's log odds. What it was not shown gets its lowest."""
        assert self._reranker is not None
        shown = np.sort(shown)
        given = self._reranker.scores(self.matches.query.text, list(map(text_of, shown)))
        if not self._reranker.gives_log_odds:
            given = _FUNCTION_SPREAD * (given - given.mean()) / (given.std() or 1)
        scores = np.full(n, given.min())
        scores[shown] = given
        return scores

    @cached_property
    def scores(self) -> np.ndarray:
        """(sentences,): the log of each one's chance to be the answer, plus a constant."""
        if not self._reranker:
            return self.first_scores
        return weighted(self.reranking_features, shipped_weights()["ranking"]["reranker"])

    @property
    def kind(self) -> str:
        """The best evidence at hand, which has its own weights for being answered."""
        if self._reranker and self._reranker.gives_log_odds:
            return "reranker"
        stems_only = self._first_kind == "words" and self.matches.candidates.language != "en"
        return "stems" if stems_only else self._first_kind

    def answered_features(self, best: int) -> dict[str, float]:
        features = answered_features(self.matches, self.features, best)
        if self.kind == "encoder":
            features |= {name: self.features[name][best] for name in ("encoder", "passage")}
        if self.kind == "reranker":
            found = self.reranking_features
            features |= {name: found[name].max() for name in ("reranker", "passage")}
        return features

    def verdict(self, best: int) -> tuple[bool, bool]:
        """Tell whether sentence `best` answers the query, and whether it at least comes close."""
        weights = shipped_weights()["answered"][self.kind]
        chance = 1 / (1 + np.exp(-weighted(self.answered_features(best), weights)))
        # A user's own function has no known scale, but the sentence that it prefers is kept.
        is_function = self._reranker and self.kind != "reranker"
        preferred = is_function and np.ptp(self.reranking_features["reranker"]) > 0
        close, matches = bool(chance >= _COMES_CLOSE or preferred), self.matches
        if (
            self.kind == "words"
            and np.maximum(matches.own, matches.inherited)[best].max() < SYNONYM
        ):
            # Faint likenesses, as of "won" to "last", are no answer. One document's summary is
            # worth more than they are, but passages from a search have nothing better to offer.
            return False, close and bool(is_function or len(matches.candidates.documents) > 1)
        return bool(chance >= (_ANSWERS_BY_STEMS if self.kind == "stems" else ANSWERS)), close
