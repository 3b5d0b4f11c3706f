"""Update an HMM without its old documents: a step of EM on the new ones, added to its counts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from contentmodels.documents import Document
from contentmodels.errors import SettingError, warn
from contentmodels.io.review_sheet import Correction
from contentmodels.model.emissions.centres import Centres
from contentmodels.model.emissions.counts import BigramCounts
from contentmodels.model.emissions.unknown_words import UnknownWords
from contentmodels.model.engine import expectations
from contentmodels.model.hmm import Hmm
from contentmodels.model.topics.examples import UNLABELLED, Examples, labelled_topics
from contentmodels.model.topics.table import Topics
from contentmodels.model.topics.teaching import Lesson, Scored, teach
from contentmodels.model.training.soft_em import rounded
from contentmodels.model.training.training_set import TrainingSet
from contentmodels.model.vocabulary import Vocabulary


def with_labels(
    hmm: Hmm, topics: Topics, given: TrainingSet, corrections: Sequence[Correction]
) -> tuple[Hmm, Topics, Lesson]:
    """Learn the labels that the HMM does not have yet."""
    language, labels = hmm.vocabulary.language, labelled_topics(given.documents, topics.names)
    examples = Examples.of(given, labels, corrections, topics.names, language)
    unused = examples.are_among(hmm.taught.labels if hmm.taught else {})
    for topic in sorted(set(examples.topics) - {UNLABELLED, *topics.of_state}):
        unused |= examples.topics == topic
        warn(
            f"The model has no state for the topic {topics.names[topic]!r}, so its labels are "
            "passed over. To learn it, train again on the articles, with the same corrections."
        )
    examples = replace(examples, topics=np.where(unused, UNLABELLED, examples.topics))
    if not len(examples.rows):
        return hmm, topics, Lesson()
    if not hmm.transitions.digression:
        raise SettingError("The paper preset takes no labels. Train with the default one.")
    now, untaught = (
        Scored(hmm, topics, hmm.temper * one.log_likelihoods(examples.documents))
        for one in (hmm, replace(hmm, taught=None))
    )
    if hmm.taught:
        now = now._replace(scores=now.scores + hmm.taught.by_place(examples.positions))
    return teach(examples, now, lambda *_: untaught)[:3]


def with_documents(
    hmm: Hmm, vocabulary: Vocabulary, documents: Sequence[Document], groups: np.ndarray
) -> tuple[Hmm, list[np.ndarray]]:
    """Also return the documents' posteriors. `vocabulary` is the HMM's own, with words added.

    The new words are known before decoding, or their sentences would pass for digressions.
    """
    bigrams, *others = hmm.emissions
    bigrams = replace(
        bigrams, vocabulary=vocabulary, counts=bigrams.counts.widened(len(vocabulary))
    )
    others = [
        replace(one, vocabulary=vocabulary) if isinstance(one, UnknownWords) else one
        for one in others
    ]
    hmm, encoded = replace(hmm, emissions=(bigrams, *others)), vocabulary.encode(documents)
    scores = np.vstack(list(map(hmm.in_order, encoded.by_document(hmm.log_likelihoods(documents)))))
    membership, moves = expectations(hmm.transitions, scores, encoded.lengths)
    others = [
        one.updated(documents, groups, membership, hmm.sizes) if isinstance(one, Centres) else one
        for one in others
    ]
    added = BigramCounts.of(encoded, len(vocabulary), rounded(membership))
    totals = BigramCounts.total([bigrams.counts, added]), hmm.transitions.counts + moves
    hmm = replace(hmm, emissions=(bigrams, *others)).with_counts(*totals)
    return hmm, encoded.by_document(membership)
