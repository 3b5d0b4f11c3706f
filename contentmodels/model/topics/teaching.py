"""Teach an HMM from labels: fit the regression, and weigh it on labels that it has not seen."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from contentmodels.model.emissions.regression import Regression
from contentmodels.model.emissions.taught import Taught, blended
from contentmodels.model.engine import HmmlearnEngine
from contentmodels.model.hmm import Hmm
from contentmodels.model.topics.examples import UNLABELLED, Examples
from contentmodels.model.topics.table import SHARPNESS, Topics, sharpened

FOLDS = 4
RULED_OUT = -50.0  # added to the score of each topic that a label rules out

# In weighing, a label may be overruled at this cost. Else a few labels that the model is sure are
# wrong, such as those of a sentence with two topics, would discredit all that it knows.
LABEL_DOUBT = -3.0

# The Gaussian priors of `Taught.blend` and of log sharpness. Earlier labels make them firmer.
_TYPICAL_WEIGHTS, _WEIGHT_PRECISIONS, _SHARPNESS_PRECISION = (1, 0.5), (5, 3), 5
_BIAS_PRECISION = 30  # firm, as a bias adds up over a topic's run, and moves its ends
_LABELS_AS_FIRM_AS_THE_PRIOR = 30
_LEAST_WEIGHT = 0.1  # of the other emissions, which alone tell a topic's states apart
_UNWEIGHED = 0.3  # the regression's weight where the labels cannot tell a better one
_LEAST_TO_MEASURE = 10  # labels
_TRIAL_SENTENCES = 1500  # the blend has few weights


@dataclass(frozen=True)
class Lesson:
    """How many new labels were learned, and the share of them that the model gets right.

    `accuracy_after` is out of fold. Both are None where the labels are too few to tell, or only
    those of wrong tags.
    """

    labels: int = 0
    accuracy_before: float | None = None
    accuracy_after: float | None = None


def ruled_out(
    labels: np.ndarray, topic_of_column: np.ndarray, cost: float = RULED_OUT
) -> np.ndarray:
    """(sentences, columns): what to add to the scores so that each sentence keeps its label."""
    allowed = (labels[:, None] == topic_of_column) | (labels[:, None] == UNLABELLED)
    return np.where(allowed, 0, cost)


class Scored(NamedTuple):
    """A model, with its tempered scores of the examples' sentences, (sentences, states)."""

    hmm: Hmm
    topics: Topics
    scores: np.ndarray


# Given the examples' labels, some perhaps hidden, and the regression that was fitted to them,
# return the model that is to be taught.
Pupil: TypeAlias = Callable[[np.ndarray, Regression], Scored]


@dataclass(frozen=True)
class Trial:
    """Some labelled texts, as scored by a model and a regression that did not see their labels."""

    engine: HmmlearnEngine
    topics: Topics
    lengths: np.ndarray  # (texts,)
    labels: np.ndarray  # (sentences,)
    others: np.ndarray  # (sentences, states)
    by_regression: np.ndarray  # (sentences, topics)

    @classmethod
    def of(
        cls, model: Scored, examples: Examples, by_regression: np.ndarray, chosen: np.ndarray
    ) -> Self:
        """Take the texts of the `chosen` sentences, up to a limit."""
        lengths = np.array([len(one.sentences) for one in examples.documents])
        texts = chosen[np.cumsum(lengths) - 1]
        texts &= np.cumsum(lengths * texts) - lengths < _TRIAL_SENTENCES
        rows, moves = np.repeat(texts, lengths), model.hmm.transitions
        engine = HmmlearnEngine(moves.of_excerpts() if examples.excerpts else moves)
        parts = examples.topics[rows], model.scores[rows], by_regression[rows]
        return cls(engine, model.topics, lengths[texts], *parts)

    def _decode(self, blend: np.ndarray, barred: np.ndarray | int = 0) -> tuple[float, np.ndarray]:
        scores = blended(blend, self.others, self.by_regression, self.topics.of_state) + barred
        return self.engine.evidence(np.split(scores, np.cumsum(self.lengths)[:-1]))

    def outcomes(self, blend: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each label, the posteriors of the topics, and how many are above the label's own."""
        rows = self.labels != UNLABELLED
        found = self.topics.totals(self._decode(blend)[1])[rows]
        own = found[np.arange(len(found)), self.labels[rows]]
        return found, (found > own[:, None]).sum(axis=1)

    def loss(self, blend: np.ndarray) -> np.ndarray:
        """-log P(labels | texts), as in a CRF, followed by its gradient.

        The gradient by the scores is the posteriors, less those that respect the labels.
        """
        total, free = self._decode(blend)
        barred = ruled_out(self.labels, self.topics.of_state, LABEL_DOUBT)
        allowed, bound = self._decode(blend, barred)
        excess = self.topics.totals(free - bound)
        slopes = ((free - bound) * self.others).sum(), (excess * self.by_regression).sum()
        return np.r_[total - allowed, slopes, excess.sum(axis=0)]


def teach(
    examples: Examples, untaught: Scored, pupil: Pupil
) -> tuple[Hmm, Topics, Lesson, np.ndarray]:
    """Return the pupil's model with all the labels learned.

    `untaught` is the model as it was without them; it may have learned earlier ones. The array is
    the regression's scores of the examples, (sentences, topics), out of fold.
    """
    earlier, encoder, count = untaught.hmm.taught, untaught.hmm.encoder, len(untaught.topics)
    prior = earlier.regression if earlier else Regression.blank(count, encoder)
    prior = prior.with_features_of(examples.documents, examples.rows)
    unplaced = prior.vectors(examples.documents, encoder)
    vectors = unplaced + prior.places(examples.positions)
    typical = earlier.blend if earlier else np.append(_TYPICAL_WEIGHTS, np.zeros(count))
    firmness = 1 + prior.counts.sum() / _LABELS_AS_FIRM_AS_THE_PRIOR

    def fitted(labels: np.ndarray) -> Regression:
        return prior.fitted(vectors[labels != UNLABELLED], labels[labels != UNLABELLED])

    labelled = np.unique(examples.groups[examples.rows])
    folds = np.searchsorted(labelled, examples.groups) % min(FOLDS, len(labelled))
    unseen = [folds == fold for fold in range(folds.max() + 1)]
    held_out, as_it_is = np.zeros((len(folds), count)), np.eye(2 + count)[0]
    plain = (Trial.of(untaught, examples, held_out, rows) for rows in unseen)
    found, ranks = _joined(trial.outcomes(as_it_is) for trial in plain)
    is_sample = _are_a_sample(examples, ranks[found.argmax(axis=1) < count - 1])
    blend, sharpness, lesson = typical, untaught.topics.sharpness, Lesson(len(ranks))
    regression = guide = fitted(examples.topics)
    if not (len(ranks) >= _LEAST_TO_MEASURE and unseen[1:] and is_sample):
        guide = prior
        blend = typical if earlier else np.r_[1, _UNWEIGHED, typical[2:]]
    else:
        trials = []
        for rows in unseen:
            shown = np.where(rows, UNLABELLED, examples.topics)
            partial = fitted(shown)
            held_out[rows] = unplaced[rows] @ partial.weights
            by_regression = vectors @ partial.weights
            trials.append(Trial.of(pupil(shown, partial), examples, by_regression, rows))
        blend = _best_blend(trials, typical, firmness)
        found, after = _joined(
            trial.outcomes(_best_blend([t for t in trials if t is not trial], typical, firmness))
            for trial in trials
        )
        precision = _SHARPNESS_PRECISION * firmness
        usual = sharpness if earlier and sharpness else SHARPNESS
        sharpness = fit_sharpness(found, after == 0, usual, precision)
        lesson = Lesson(lesson.labels, *(round(float(np.mean(x == 0)), 3) for x in (ranks, after)))

    hmm, topics, _ = pupil(examples.topics, guide)
    labels = (earlier.labels if earlier else {}) | examples.by_key
    taught = Taught(regression, blend, labels, topics.of_state)
    return replace(hmm, taught=taught), replace(topics, sharpness=sharpness), lesson, held_out


def _joined(outcomes: Iterable[tuple[np.ndarray, np.ndarray]]) -> Iterator[np.ndarray]:
    return map(np.concatenate, zip(*outcomes, strict=True))


def _are_a_sample(examples: Examples, ranks: np.ndarray) -> bool:
    """Tell whether right tags were labelled too. Wrong ones alone would discredit the model.

    A sheet says so. Elsewhere they give themselves away: the model's second choice beats its first.
    `ranks` lacks the sentences that were tagged `other`, which is no choice.
    """
    if examples.confirms is not None:
        return examples.confirms
    return bool((ranks == 0).sum() >= (ranks == 1).sum())


def _best_blend(trials: Sequence[Trial], typical: np.ndarray, firmness: float) -> np.ndarray:
    """The blend under which the trials' labels are likeliest, drawn towards `typical`."""
    from scipy.optimize import minimize

    biases = len(typical) - 2
    precision = firmness * np.append(_WEIGHT_PRECISIONS, [_BIAS_PRECISION] * biases)

    def loss(blend: np.ndarray) -> tuple[float, np.ndarray]:
        total, drift = np.sum([trial.loss(blend) for trial in trials], axis=0), blend - typical
        return total[0] + precision @ drift**2 / 2, total[1:] + precision * drift

    bounds = [(_LEAST_WEIGHT, None), (0, None), *[(None, None)] * biases]
    return minimize(loss, typical, jac=True, bounds=bounds, options={"maxiter": 12}).x


def fit_sharpness(
    posteriors: np.ndarray, is_right: np.ndarray, typical: float, precision: float
) -> float:
    """The power at which the highest of each row's posteriors best predicts that it is right."""
    from scipy.optimize import minimize_scalar

    def loss(power: float) -> float:
        sure = sharpened(posteriors, power).max(axis=1).clip(0.01, 0.99)
        surprise = -np.log(np.where(is_right, sure, 1 - sure)).sum()
        return surprise + precision / 2 * np.log(power / typical) ** 2

    return round(float(minimize_scalar(loss, bounds=(0.1, 2)).x), 3)
