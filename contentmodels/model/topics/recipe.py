"""The HMM that users see: topics first, then states within each, then the emissions of those."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from contentmodels.documents import Document
from contentmodels.errors import InputError, warn
from contentmodels.meaning.encoder import TrainedEncoder
from contentmodels.model.domains.mixture import warn_of_domains
from contentmodels.model.emissions.centres import EncoderCentres, StemCentres
from contentmodels.model.emissions.protocol import Emissions
from contentmodels.model.emissions.spaces import EncoderSpace, StemSpace
from contentmodels.model.emissions.unknown_words import UnknownWords
from contentmodels.model.topics import diagnosis
from contentmodels.model.topics.descriptions import description_sentences
from contentmodels.model.topics.learning import TEMPER, UNLABELLED, TopicEm, TopicFit
from contentmodels.model.topics.naming import article_counts, named_by_words
from contentmodels.model.topics.states import divide
from contentmodels.model.topics.table import MOST_FOUND, OTHER, OTHER_DESCRIPTION, Topics
from contentmodels.model.topics.view import View
from contentmodels.model.training.soft_em import Fitted, SoftEm
from contentmodels.model.training.training_set import TrainingSet


def fit_topics(
    shared: SoftEm,
    training: TrainingSet,
    described: Mapping[str, str],
    encoder: TrainedEncoder | None,
    states: int,
    seed: int,
) -> tuple[Fitted, Topics]:
    """Learn the topics that are `described`, or find some if none are."""
    documents, groups = training.documents, training.groups
    descriptions = description_sentences(described, shared.vocabulary.language)
    stems = StemSpace.fit(documents, groups, descriptions)
    spaces: list[StemSpace | EncoderSpace] = [stems]
    spaces += [EncoderSpace.fit(encoder, documents)] if encoder else []
    views = [View(space, documents, groups, descriptions) for space in spaces]
    warn_of_domains(documents, seed)

    learner = TopicEm(shared, views, seed)
    found = learner.find(min(MOST_FOUND, states - 1, round(training.sentences ** (1 / 3))))
    if not described:
        fitted, columns = _with_states(shared, documents, views, found, states, seed)
        # States are in order of position, so topics are numbered in order of their first state.
        numbers = {column: number for number, column in enumerate(dict.fromkeys(columns.tolist()))}
        of_state = np.array([numbers[column] for column in columns.tolist()])
        of_sentence = of_state[np.concatenate(fitted.posteriors).argmax(axis=1)]
        counts = article_counts(fitted.hmm, documents, groups, of_sentence)
        return fitted, named_by_words(fitted.hmm, of_state, counts)

    names = [*described, OTHER]
    examples = labelled_topics(documents, names)
    learned = _learnable(names, views, descriptions, documents, examples)
    for view in views:
        view.seeds = view.seeds[learned]
    diagnosis.warn_of_alike([names[topic] for topic in learned], views)
    columns_of_examples = np.where(
        examples == UNLABELLED, UNLABELLED, np.searchsorted(learned, examples)
    )
    followed = learner.follow(found, columns_of_examples, states - 1)
    fitted, columns = _with_states(shared, documents, views, followed, states, seed)
    of_state = np.append(learned, len(described))[np.minimum(columns, len(learned))]
    return fitted, Topics(tuple(names), (*described.values(), OTHER_DESCRIPTION), of_state)


def labelled_topics(documents: Sequence[Document], names: Sequence[str]) -> np.ndarray:
    """(sentences,): the index of the name that each sentence's label gives, or UNLABELLED."""
    numbers = {name.casefold(): number for number, name in enumerate(names)}
    labels: list[str] = []
    for document in documents:
        given = document.labels or [""] * len(document.sentences)
        if len(given) != len(document.sentences):
            raise InputError(
                f"{document.id}: {len(given)} labels for {len(document.sentences)} sentences. "
                'Give the text as `sentences`, with a label for each, and "" where there is none.'
            )
        labels += [label.strip().casefold() for label in given]
    if unknown := sorted(set(labels) - {"", *numbers}):
        warn(f"These labels name no topic, and are passed over: {', '.join(unknown[:10])}.")
    return np.array([numbers.get(label, UNLABELLED) for label in labels])


def _learnable(
    names: Sequence[str],
    views: Sequence[View],
    descriptions: Document,
    documents: Sequence[Document],
    examples: np.ndarray,
) -> np.ndarray:
    """The topics that the articles have. Any other would take sentences under a false name."""
    rare = diagnosis.is_rare(views, descriptions, documents)
    rare &= ~np.isin(np.arange(len(rare)), examples)
    if rare.all():
        raise InputError(
            "The articles have none of these topics. Describe them in words that the articles "
            "use and in their language, or train without topics and look at those that are found."
        )
    for topic in np.flatnonzero(rare).tolist():
        diagnosis.warn_of_rare(names[topic])
    return np.flatnonzero(~rare)


def _with_states(
    shared: SoftEm,
    documents: Sequence[Document],
    views: Sequence[View],
    topics: TopicFit,
    states: int,
    seed: int,
) -> tuple[Fitted, np.ndarray]:
    """Return the fitted HMM, and for each of its states the column of `topics` that it is from."""
    membership, moves, columns = divide(shared, topics, states, seed)
    unknown = UnknownWords.fit(shared.vocabulary, documents, len(columns), 1 / TEMPER)
    scores = topics.closeness[:, columns] + TEMPER * unknown.log_likelihoods(documents)
    fitted, kept = shared.finish(membership, moves, topics.say * TEMPER, topics.say * scores)
    columns = columns[kept]
    # The HMM tempers all its emissions alike, and `topics` holds tempered values.
    constants = [topics.constants[columns] / TEMPER, np.zeros(len(columns))]
    parts = zip((StemCentres, EncoderCentres), views, topics.centres, constants, strict=False)
    emissions: list[Emissions] = [
        kind(view.space, (centres / TEMPER).astype(np.float32), columns, constant)
        for kind, view, centres, constant in parts
    ]
    emissions.append(replace(unknown, states=len(kept)))
    hmm = replace(fitted.hmm, emissions=(fitted.hmm.emissions[0], *emissions))
    return replace(fitted, hmm=hmm), columns
