"""The HMM that users see: topics first, then states within each, then the emissions of those."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from contentmodels.errors import InputError, warn
from contentmodels.io.review_sheet import Correction
from contentmodels.meaning.encoder import TrainedEncoder
from contentmodels.model.domains.mixture import warn_of_domains
from contentmodels.model.emissions.centres import EncoderCentres, StemCentres
from contentmodels.model.emissions.protocol import Emissions
from contentmodels.model.emissions.regression import Regression
from contentmodels.model.emissions.spaces import EncoderSpace, StemSpace
from contentmodels.model.emissions.taught import blended
from contentmodels.model.emissions.unknown_words import UnknownWords
from contentmodels.model.engine import expectations
from contentmodels.model.topics import diagnosis
from contentmodels.model.topics.descriptions import description_sentences
from contentmodels.model.topics.examples import UNLABELLED, Examples, labelled_topics
from contentmodels.model.topics.learning import TEMPER, Guide, TopicEm, TopicFit
from contentmodels.model.topics.naming import found_topics
from contentmodels.model.topics.states import divide
from contentmodels.model.topics.table import (
    MOST_FOUND,
    OTHER,
    OTHER_DESCRIPTION,
    SHARPNESS,
    Topics,
    unlabelled_sharpness,
)
from contentmodels.model.topics.teaching import Lesson, Scored, teach
from contentmodels.model.topics.view import View
from contentmodels.model.training.soft_em import Fitted, SoftEm
from contentmodels.model.training.training_set import TrainingSet


class TopicRecipe:
    """Learns the topics that are `described`, or finds some if none are."""

    def __init__(
        self,
        shared: SoftEm,
        training: TrainingSet,
        described: Mapping[str, str],
        encoder: TrainedEncoder | None,
        states: int,
        seed: int,
    ) -> None:
        self._shared, self._described, self._encoder = shared, described, encoder
        self._documents, self._groups = documents, groups = training.documents, training.groups
        self._training, self._states, self._seed = training, states, seed
        self._descriptions = description_sentences(described, shared.vocabulary.language)
        spaces: list[StemSpace | EncoderSpace]
        spaces = [StemSpace.fit(documents, groups, self._descriptions)]
        spaces += [EncoderSpace.fit(encoder, documents)] if encoder else []
        self._views = [View(space, documents, groups, self._descriptions) for space in spaces]
        warn_of_domains(documents, seed)
        count = min(MOST_FOUND, states - 1, round(training.sentences ** (1 / 3)))
        self._found = TopicEm(shared, self._views, seed).find(count)

    def fit(self, corrections: Sequence[Correction]) -> tuple[Fitted, Topics, Lesson]:
        """Labels are learned last. For named topics they also guide EM."""
        documents = self._documents
        if self._described:
            names = [*self._described, OTHER]
            labels = labelled_topics(documents, names)
        else:
            if any(any(one.labels or ()) for one in documents):
                warn(
                    "The rows' labels are not used. To learn them, name those topics with --topics."
                )
            fitted, topics = self._with_found_topics()
            names = list(topics.names)
            labels = np.full(len(self._found.membership), UNLABELLED)
        examples = Examples.of(self._training, labels, corrections, names, documents[0].language)
        if self._described:
            learned = self._learnable(names, examples.topics)
            fitted, topics = self._with_named_topics(learned, None)
        if not examples.documents:
            return fitted, topics, Lesson()

        untaught = _scored(fitted, topics, examples)

        def pupil(shown: np.ndarray, regression: Regression) -> Scored:
            nonlocal fitted
            if not self._described:
                return untaught
            columns, known = np.append(learned, len(names) - 1), examples.spread(shown, labels)
            known = np.where(known == UNLABELLED, known, np.searchsorted(columns, known))
            scores = regression.scores(documents, self._encoder)
            scores += regression.by_place(self._shared.encoded.positions)
            guide = Guide(known, scores[:, columns], regression.counts.sum())
            fitted, guided = self._with_named_topics(learned, guide)
            return _scored(fitted, guided, examples)

        hmm, topics, lesson, out_of_fold = teach(examples, untaught, pupil)
        assert hmm.taught is not None
        by_regression = hmm.taught.regression.scores(documents, self._encoder)
        others = hmm.temper * np.concatenate(fitted.log_likelihoods)  # of the pupil's last fit
        by_regression = examples.spread(out_of_fold, by_regression)
        scores = blended(hmm.taught.blend, others, by_regression, topics.of_state)
        encoded = self._shared.encoded
        posteriors = expectations(hmm.transitions, scores, encoded.lengths)[0]
        held_out = map(encoded.by_document, (scores / hmm.temper, posteriors))
        return Fitted(hmm, *held_out), topics, lesson

    def _with_found_topics(self) -> tuple[Fitted, Topics]:
        fitted, columns = self._with_states(self._found)
        # States are in order of position, so topics are numbered in order of their first state.
        numbers = {column: number for number, column in enumerate(dict.fromkeys(columns.tolist()))}
        of_state = np.array([numbers[column] for column in columns.tolist()])
        topics = found_topics(
            fitted.hmm, of_state, self._documents, self._groups, fitted.posteriors
        )
        return fitted, replace(topics, sharpness=SHARPNESS)

    def _with_named_topics(self, learned: np.ndarray, guide: Guide | None) -> tuple[Fitted, Topics]:
        learner = TopicEm(self._shared, self._views, self._seed)
        followed = learner.follow(self._found, guide, self._states - 1)
        fitted, columns = self._with_states(followed)
        of_state = np.append(learned, len(self._described))[np.minimum(columns, len(learned))]
        names, descriptions = zip(*self._described.items(), (OTHER, OTHER_DESCRIPTION), strict=True)
        topics = Topics(names, descriptions, of_state)
        posteriors = topics.totals(np.concatenate(fitted.posteriors))
        return fitted, replace(topics, sharpness=unlabelled_sharpness(posteriors, followed.say))

    def _learnable(self, names: Sequence[str], labels: np.ndarray) -> np.ndarray:
        """Keep the topics that the articles have. Others would take sentences by a false name."""
        rare = diagnosis.is_rare(self._views, self._descriptions, self._documents)
        rare &= ~np.isin(np.arange(len(rare)), labels)
        if rare.all():
            raise InputError(
                "The articles have none of these topics. Describe them in words that the articles "
                "use and in their language, or train without topics and look at those that are "
                "found."
            )
        for topic in np.flatnonzero(rare).tolist():
            diagnosis.warn_of_rare(names[topic])
        learned = np.flatnonzero(~rare)
        for view in self._views:
            view.seeds = view.seeds[learned]
        diagnosis.warn_of_alike([names[topic] for topic in learned.tolist()], self._views)
        return learned

    def _with_states(self, topics: TopicFit) -> tuple[Fitted, np.ndarray]:
        """Return the HMM, and for each of its states the column of `topics` that it is from."""
        shared, documents = self._shared, self._documents
        membership, moves, columns = divide(shared, topics, self._states, self._seed)
        unknown = UnknownWords.fit(shared.vocabulary, documents, len(columns), 1 / TEMPER)
        scores = topics.closeness[:, columns] + TEMPER * unknown.log_likelihoods(documents)
        fitted, kept = shared.finish(membership, moves, topics.say * TEMPER, topics.say * scores)
        columns = columns[kept]
        # The HMM tempers all its emissions alike, and `topics` holds tempered values.
        constants = [topics.constants[columns] / TEMPER, np.zeros(len(columns))]
        kinds = StemCentres, EncoderCentres
        parts = zip(kinds, self._views, topics.centres, constants, strict=False)
        emissions: list[Emissions] = [
            kind(view.space, (centres / TEMPER).astype(np.float32), columns, constant)
            for kind, view, centres, constant in parts
        ]
        emissions.append(replace(unknown, states=len(kept)))
        hmm = replace(fitted.hmm, emissions=(fitted.hmm.emissions[0], *emissions))
        return replace(fitted, hmm=hmm), columns


def _scored(fitted: Fitted, topics: Topics, examples: Examples) -> Scored:
    """An article's sentences are scored without its own counts."""
    scores = [np.concatenate(fitted.log_likelihoods)[examples.in_articles]]
    scores += [fitted.hmm.log_likelihoods(examples.excerpts)] if examples.excerpts else []
    return Scored(fitted.hmm, topics, fitted.hmm.temper * np.vstack(scores))
