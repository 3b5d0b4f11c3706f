"""Where training starts: from an archive and the settings to a fitted HMM, by either recipe."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import TypeAlias

import numpy as np

from contentmodels.copies import assign_folds, fingerprints
from contentmodels.documents import Documents
from contentmodels.errors import SettingError, check_choice, check_count, check_seed
from contentmodels.io.frames import documents_in
from contentmodels.io.review_sheet import Correction
from contentmodels.meaning.encoder import EncoderLike, TrainedEncoder
from contentmodels.model.engine import HmmlearnEngine
from contentmodels.model.hmm import Hmm, by_document
from contentmodels.model.topics.descriptions import TopicsLike, read_topics
from contentmodels.model.topics.naming import found_topics, like_states
from contentmodels.model.topics.recipe import TopicRecipe
from contentmodels.model.topics.table import Topics
from contentmodels.model.topics.teaching import Lesson
from contentmodels.model.training import paper
from contentmodels.model.training.archive import Archive
from contentmodels.model.training.soft_em import Fitted, SoftEm, default_states
from contentmodels.model.training.training_set import SampleKey, TrainingSet
from contentmodels.progress import log
from contentmodels.text.languages import normalize

PRESETS = ("default", "paper")
MAX_STATES = 300
_TUNING_FOLDS = 4

RandomLike: TypeAlias = int | np.random.RandomState | np.random.Generator | None


@dataclass(frozen=True)
class TrainingRun:
    """A fitted HMM, with what was worked out on the way, for the parts that build on it."""

    training: TrainingSet
    seed: int
    fitted: Fitted
    topics: Topics
    tuned: dict[str, float] = field(default_factory=dict)
    # For ordering: the means to fit HMMs without topics, and the first such HMM. Those follow a
    # sentence's place more closely. The paper preset has neither.
    for_ordering: tuple[SoftEm, Hmm] | None = None
    lesson: Lesson = field(default_factory=Lesson)
    # The fingerprints of the documents outside the sample, which were only counted.
    left_out: np.ndarray = field(default_factory=lambda: fingerprints([]))


def train_hmm(
    archive: Archive,
    dev: Documents | None,
    corrections: Sequence[Correction],
    *,
    preset: str,
    states: int | None,
    topics: TopicsLike | None,
    encoder: EncoderLike | TrainedEncoder | None,
    language: str,
    random_state: RandomLike,
) -> TrainingRun:
    """Check the settings, which are those of `ContentModel`, and follow the preset's recipe."""
    check_choice("preset", preset, PRESETS)
    if preset == "paper" and (topics is not None or encoder is not None or corrections):
        raise SettingError(
            "The paper preset takes no topics, corrections or encoder. Use the default one."
        )
    described = {} if topics is None else read_topics(topics)
    if states is not None:
        name = (
            f"The number of states, for {len(described)} topics and `other`,"
            if described
            else "The number of states"
        )
        check_count(name, states, max(2, len(described) + 1), MAX_STATES)
    seed = _seed(random_state)
    opened = None if encoder is None else TrainedEncoder.of(encoder)
    key = SampleKey(seed, labelled_first=bool(described))
    training = archive.sample(normalize(language), key)
    log.info(
        "Learning from %d documents, %d sentences", len(training.documents), training.sentences
    )
    if preset == "paper":
        return _by_the_paper(training, dev, states, seed)

    shared = SoftEm(training.documents, training.groups, seed)
    states = states or default_states(training.sentences)
    plain = shared.fit(states, seed).hmm
    most = max(states, len(described) + 1)
    recipe = TopicRecipe(shared, training, described, opened, most, seed)
    fitted, found, lesson = recipe.fit(corrections)
    log.info("Learned %d states, in the topics: %s", fitted.hmm.states, ", ".join(found.names))
    left_out = fingerprints([])
    if training.first_left_out is not None:
        (hmm, plain), left_out = archive.add_counts(
            [fitted.hmm, plain], key, training.first_left_out
        )
        fitted = replace(fitted, hmm=hmm)
    return TrainingRun(training, seed, fitted, found, {}, (shared, plain), lesson, left_out)


def _seed(random_state: RandomLike) -> int:
    """A generator gives a new seed to each fit, as in scikit-learn. None is 0, to be repeatable."""
    if isinstance(random_state, np.random.RandomState | np.random.Generator):
        return int.from_bytes(random_state.bytes(4))
    check_seed(0 if random_state is None else random_state)
    return int(random_state or 0)


def _by_the_paper(
    training: TrainingSet, dev: Documents | None, clusters: int | None, seed: int
) -> TrainingRun:
    paper.check_size(training)
    documents = training.documents
    recipe = paper.PaperRecipe(documents)
    if dev is None:
        held = assign_folds(training.groups, _TUNING_FOLDS, seed) == 0
        tuner, held_out = paper.PaperRecipe(training.select(~held)), training.select(held)
    else:
        tuner, held_out = recipe, list(documents_in(dev, recipe.vocabulary.language))
    settings = tuner.tune(held_out, clusters, seed)
    hmm = recipe.fit(settings)
    scores = by_document(hmm.log_likelihoods(documents), documents)
    fitted = Fitted(hmm, scores, HmmlearnEngine(hmm.transitions).posteriors(scores))
    topics = found_topics(hmm, like_states(hmm), documents, training.groups, fitted.posteriors)
    return TrainingRun(training, seed, fitted, topics, asdict(settings))
