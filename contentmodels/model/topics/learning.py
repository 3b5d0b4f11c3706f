"""Learn which topic each training sentence has: EM on an HMM with one state for each topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from contentmodels.learners import softmax
from contentmodels.model.emissions.spaces import EncoderSpace
from contentmodels.model.engine import expectations
from contentmodels.model.topics.examples import UNLABELLED
from contentmodels.model.topics.order import order_weight, place_scores
from contentmodels.model.topics.teaching import ruled_out
from contentmodels.model.topics.view import View
from contentmodels.model.training.clustering import k_means
from contentmodels.model.training.soft_em import SoftEm, smoothed

TEMPER = 0.12  # of the bigrams; they see a sentence's role, and the vectors its subject
ROUNDS = 8
ORDER_TRUST = 0.5  # where the order of topics is fixed, a sentence's own words count this much less
STEM_CONCENTRATION = 17.0
STEMS_BESIDE_ENCODER = 5.0
ENCODER_CONCENTRATIONS = (0.0, 2.5, 5.0, 10.0, 15.0, 20.0, 25.0)
ENCODER_TEMPER = 0.5  # much of what the vectors say, the words have said already
BALANCING = 0.7  # a topic loses this × log(its size), or a large one would swallow its neighbours
NAMED_BALANCING = 0.9  # firmer, since named topics have sizes to aim for
RAREST_SIZE = 0.3  # the least size to aim for, as a share of the median topic's
SIZE_POWER = 0.7  # matches understate a topic that is worded in many ways
CLEAR_MATCH = 0.15  # the cosine of a sentence that plainly uses the words of a description
INSERTION_SHARE = 0.04  # of the sentences fit no topic better than they fit the insertion state
EXAMPLE_WEIGHT = 5.0  # of a labelled sentence in a centre, where any other has 1
GUIDING_LABELS = 200  # with so many, the regression has half its full weight in EM
DISPLACED = 0.4  # of the other scores' weight, by a regression at its full weight

# The start of EM.
SEED_CONCENTRATION = 12.0
CLUSTER_LOG_ODDS = 5.0
CLUSTERED_DIMENSIONS = 40
STAY = 0.3  # roughly the chance that a sentence keeps the topic of the one before
UNCLAIMED = 0.25  # a found topic whose sentences are less above average, in standard deviations
USUAL_TOPICS = 8  # a list of k topics is partial if it leaves k / 8 of the sentences unclaimed


@dataclass(frozen=True)
class TopicFit:
    """Columns are the named topics, then the found ones, and last the insertion state."""

    membership: np.ndarray  # (sentences, columns): posteriors
    scores: np.ndarray  # (sentences, columns): all that the last E-step went by, held out
    closeness: np.ndarray  # (sentences, columns): tempered scores of all but the bigrams, held out
    centres: list[np.ndarray]  # for each view, (dimensions, columns), times the concentration
    constants: np.ndarray  # (columns,): what `closeness` holds beyond the centres
    say: float  # of a sentence's own scores against its neighbours, up to 1


class Guide(NamedTuple):
    """What labels say of the training sentences. Topics are the named ones, and then `other`."""

    labels: np.ndarray  # (sentences,): a topic, or UNLABELLED
    by_regression: np.ndarray  # (sentences, topics): its scores
    learned_from: float  # how many labels the regression has seen


class TopicEm:
    """`views` holds the stems, and then the encoder's vectors if there is an encoder."""

    def __init__(self, shared: SoftEm, views: Sequence[View], seed: int) -> None:
        self._shared, self._views, self._seed = shared, views, seed
        self._lengths = shared.encoded.lengths

    def find(self, count: int) -> TopicFit:
        """Start from clusters of like sentences in like places."""
        last = self._views[-1]
        if isinstance(last.space, EncoderSpace):
            vectors = last.reduced(CLUSTERED_DIMENSIONS)
        else:
            vectors = self._shared.vectors[:, :-1]
        places = self._shared.encoded.positions
        labels = k_means(np.column_stack([vectors, places]), count, self._seed, starts=3)
        return self._run(CLUSTER_LOG_ODDS * np.eye(labels.max() + 2)[labels], 0, None)

    def follow(self, found: TopicFit, guide: Guide | None, most: int) -> TopicFit:
        """Start from the descriptions, and from the found topics that none of them claims.

        Those stay topics of their own, up to `most` in all, if the list of names is plainly
        partial. Otherwise a user who names two topics would have every sentence forced into one of
        the two.
        """
        each = [view.closeness_to_seeds() for view in self._views]
        seeded = np.sum(each, axis=0)
        standard = np.mean([(x - x.mean(axis=0)) / (x.std(axis=0) + 1e-9) for x in each], axis=0)
        members = found.membership[:, :-1]
        claims = members.T @ standard / (members.sum(axis=0)[:, None] + 1e-9)
        is_unclaimed = claims.max(axis=1) < UNCLAIMED
        if guide:  # labels claim a found topic that has half its share of them
            named = (guide.labels != UNLABELLED) & (guide.labels < seeded.shape[1])
            is_unclaimed &= named @ members <= named.mean() * members.sum(axis=0) / 2
        unclaimed = members[:, is_unclaimed]
        if unclaimed.sum() / len(members) < seeded.shape[1] / USUAL_TOPICS:
            unclaimed = unclaimed[:, :0]
        unclaimed = unclaimed[:, : most - seeded.shape[1]]
        start = np.column_stack([SEED_CONCENTRATION * seeded, unclaimed, np.full(len(seeded), -1)])
        return self._run(start, seeded.shape[1], guide)

    def _run(self, scores: np.ndarray, named: int, guide: Guide | None) -> TopicFit:
        """`scores` is (sentences, columns): the log-likelihoods of the first E-step."""
        columns = scores.shape[1]
        examples, known, trust = np.full(len(scores), UNLABELLED), np.zeros(1), 1.0
        if guide:
            topics = np.minimum(np.arange(columns), named)  # every unnamed column is `other`
            weight = guide.learned_from / (guide.learned_from + GUIDING_LABELS)
            examples, trust = guide.labels, 1 - DISPLACED * weight
            known = ruled_out(examples, topics) + weight * guide.by_regression[:, topics]
        sizes = np.append(self._expected_sizes(named, examples), np.ones(columns - 1 - named))
        moves = np.full((columns + 1, columns + 1), 10.0)
        moves[np.diag_indices(columns - 1)] *= 1 + (columns + 1) * STAY / (1 - STAY)
        encoded = self._shared.encoded
        for _ in range(ROUNDS):
            membership, moves = expectations(smoothed(moves), scores + known, self._lengths)
            weights = membership * np.where(examples == UNLABELLED, 1, EXAMPLE_WEIGHT)[:, None]
            bigrams = TEMPER * self._shared.left_out.log_likelihoods(membership)
            closeness, centres = self._estimate(weights[:, :-1], named, bigrams, moves)
            excess = np.log1p(membership[:, :-1].sum(axis=0)) - np.log(sizes)
            constants = np.append(-(NAMED_BALANCING if named else BALANCING) * excess, 0)
            scores = bigrams + closeness + constants
            constants[-1] = np.quantile(scores[:, :-1].max(axis=1) - scores[:, -1], INSERTION_SHARE)
            scores[:, -1] += constants[-1]
            # Found topics start from places, so their order would only confirm itself.
            by_order = order_weight(encoded.by_document(membership), scores, named) if named else 0
            say = 1 - ORDER_TRUST * by_order
            scores *= trust * say
            scores[:, :-1] += by_order * place_scores(membership[:, :-1], encoded.positions)
        scores += known
        membership = expectations(smoothed(moves), scores, self._lengths)[0]
        return TopicFit(membership, scores, closeness + constants, centres, constants, say)

    def _expected_sizes(self, named: int, examples: np.ndarray) -> np.ndarray:
        """(named,): 1 for most topics, and less for one whose words are seldom used.

        Held to an equal size, a rare topic would fill up with the sentences of a common one.
        """
        if not named:
            return np.ones(0)
        stems = self._views[0]
        matches = np.minimum(stems.vectors @ stems.seeds.T / CLEAR_MATCH, 1).sum(axis=0) + 1
        matches += EXAMPLE_WEIGHT * (examples[:, None] == np.arange(named)).sum(axis=0)
        sizes = np.clip(matches / np.median(matches), RAREST_SIZE, 1)
        return sizes ** (SIZE_POWER / len(self._views))  # an encoder also finds it in other words

    def _estimate(
        self, weights: np.ndarray, named: int, bigrams: np.ndarray, moves: np.ndarray
    ) -> tuple[np.ndarray, list[np.ndarray]]:
        """The M-step of the centres. Return `TopicFit.closeness`, less constants, and `centres`."""
        total, all_centres = np.zeros_like(bigrams), []
        for view in self._views:
            centres, closeness = view.fit(weights, named)
            if isinstance(view.space, EncoderSpace):
                by_words = expectations(smoothed(moves), bigrams + total, self._lengths)[0]
                concentration = ENCODER_TEMPER * held_out_concentration(closeness, by_words[:, :-1])
            else:
                concentration = (
                    STEM_CONCENTRATION if len(self._views) == 1 else STEMS_BESIDE_ENCODER
                )
            total[:, :-1] += concentration * closeness
            all_centres.append(np.pad(concentration * centres.T, ((0, 0), (0, 1))))
        return total, all_centres


def held_out_concentration(closeness: np.ndarray, by_words: np.ndarray) -> float:
    """The weight at which held-out vectors best predict what words and neighbours say.

    Both are (sentences, topics). It maximises Σ log Σ_k p(k | vector) p(k | words) / p(k), so an
    encoder that does not understand the text gets a weight of 0.
    """
    log_words = np.log(by_words + 1e-9)
    log_usual = np.log(by_words.mean(axis=0) + 1e-9)

    def agreement(concentration: float) -> float:
        by_vector = softmax(concentration * closeness + log_usual)
        return float(logsumexp(log_words - log_usual, b=by_vector, axis=1).sum())

    return max(ENCODER_CONCENTRATIONS, key=agreement)
