"""Measure a model's topics against labelled sentences, beside position and descriptions alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from contentmodels.api import ModelLike, resolve_model
from contentmodels.copies import fingerprints
from contentmodels.documents import Document, Documents, without_headings
from contentmodels.errors import InputError, SettingError, check_seed
from contentmodels.evaluation.figures import Evaluation, Figure, compare, measure, warn_if_seen
from contentmodels.io.frames import documents_in
from contentmodels.meaning.encoder import EncoderLike
from contentmodels.model.content import ContentModel
from contentmodels.model.topics.descriptions import TopicsLike, description_sentences
from contentmodels.model.topics.table import OTHER
from contentmodels.text.vectors import count_matrix, inverse_frequency, unit_vectors

_PLACES = 12  # the parts into which the position baseline cuts a text


def evaluate_topics(
    documents: Documents,
    *,
    model: "ModelLike | None" = None,
    train: Documents | None = None,
    topics: TopicsLike | None = None,
    encoder: EncoderLike | None = None,
    use_labels: bool = False,
    states: int | None = None,
    seed: int = 0,
) -> Evaluation:
    """Compare each sentence's topic with its label, in documents that have `labels`.

    The model is `model`, or is trained on `train`, or else on the documents themselves. Training
    sees no labels, unless `use_labels` shows it those of `train`. `accuracy` is given if the
    topics have the labels' names, and `v_measure` always.
    """
    check_seed(seed)
    if model is not None and (train is not None or topics is not None or states or use_labels):
        raise SettingError("A model has its topics already. Leave it out, or what would train one.")
    if use_labels and (train is None or topics is None):
        raise SettingError("Labels are examples of named topics. Give topics and training texts.")
    settings: dict[str, Any] = {}
    if model is not None:
        domain, *others = resolve_model(model, encoder).domains
        if others:
            raise SettingError("Each model of a set has topics of its own. Name one model file.")
        content, tests = domain.content, _labelled(documents, domain.language)
        warn_if_seen("The model was", fingerprints(tests), domain.fingerprints)
        settings["model"] = "given"
    else:
        tests = _labelled(documents, None)
        known = tests if train is None else list(documents_in(train))
        content = ContentModel(
            states=states,
            topics=topics,
            encoder=encoder,
            language=tests[0].language,
            random_state=seed,
        ).fit(known if use_labels else [replace(one, labels=None) for one in known])
        settings |= {"train": "same texts" if train is None else len(known), "seed": seed}
        settings |= {"labels": "used" if use_labels else "hidden"}
    settings |= {"documents": len(tests), "topics": len(content.topics_) - 1}
    settings |= {"encoder": content.encoder_.name or "given"} if content.encoder_ else {}
    return Evaluation("topics", _figures(content, tests), settings, [_BASELINES])


_BASELINES = (
    "position gives each twelfth of a text the commonest label of the other texts there.\n"
    "description gives each sentence the topic whose description is nearest, with no training."
)


def _labelled(documents: Documents, language: str | None) -> list[Document]:
    given = list(documents_in(documents, language))
    for one in given:
        if one.labels is None or len(one.labels) != len(one.sentences):
            raise InputError(
                f"{one.id}: needs a label for each of its {len(one.sentences)} sentences. "
                'Give rows with `sentences` and `labels`, and "" for a sentence without one.'
            )
    if not (labelled := [one for one in map(without_headings, given) if any(one.labels or ())]):
        raise InputError("No sentence has a label. Give rows with `sentences` and `labels`.")
    return labelled


def _figures(content: ContentModel, tests: list[Document]) -> list[Figure]:
    names = np.array([name.casefold() for name in content.topics_.names])
    labels = np.array([label.strip().casefold() for one in tests for label in one.labels or ()])
    guesses = {
        "model": names[content.topics_.of_state[np.concatenate(content.predict(tests))]],
        "position": by_position(labels, [len(one.sentences) for one in tests]),
        "description": names[nearest_description(content, tests)],
    }
    judged = labels != ""
    groups = np.repeat(np.arange(len(tests)), [len(one.sentences) for one in tests])[
        judged
    ].tolist()
    numbers = {name: i for i, name in enumerate(sorted({*names, *labels}))}
    pairs = {
        method: [
            (numbers[a], numbers[b]) for a, b in zip(labels[judged], found[judged], strict=True)
        ]
        for method, found in guesses.items()
    }
    is_named = bool(set(labels) & set(names) - {OTHER})
    figures = []
    for metric, statistic in [("accuracy", _accuracy)] * is_named + [("v_measure", v_measure)]:
        shared: dict[str, Any] = {"statistic": statistic, "groups": groups}
        figures += [measure(method, metric, rows, **shared) for method, rows in pairs.items()]
        figures += [
            compare("model", method, metric, pairs["model"], pairs[method], **shared)
            for method in ("position", "description")
        ]
    return figures


def by_position(labels: np.ndarray, lengths: Sequence[int]) -> np.ndarray:
    """Give each sentence the label that the other texts most often have at its place."""
    bins = np.concatenate([(np.arange(n) + 0.5) * _PLACES // n for n in lengths])
    everywhere = Counter(zip(bins, labels, strict=True))
    kinds, guesses = sorted(set(labels) - {""}), []
    for end, length in zip(np.cumsum(lengths), lengths, strict=True):
        own = slice(end - length, end)
        others = everywhere - Counter(zip(bins[own], labels[own], strict=True))
        guesses += [kinds[np.argmax([others[at, kind] for kind in kinds])] for at in bins[own]]
    return np.array(guesses)


def nearest_description(content: ContentModel, tests: list[Document]) -> np.ndarray:
    """Each sentence's topic by cosine, of the encoder's vectors or else of TF-IDF.

    A sentence that shares no word with any description is `other`.
    """
    described = description_sentences(content.topics_.described(), content.hmm_.vocabulary.language)
    if encoder := content.encoder_:
        texts, seeds = (
            [s.text for one in part for s in one.sentences] for part in (tests, [described])
        )
        return (encoder.vectors(texts) @ encoder.vectors(seeds).T).argmax(axis=1)
    counts, columns = count_matrix([row for one in tests for row in one.terms])
    idf = inverse_frequency(counts)
    wanted = unit_vectors(count_matrix(described.terms, columns)[0], idf)
    cosines = (unit_vectors(counts, idf) @ wanted.T).toarray()
    return np.where(cosines.any(axis=1), cosines.argmax(axis=1), cosines.shape[1])


def _accuracy(pairs: np.ndarray) -> float:
    return float((pairs[:, 0] == pairs[:, 1]).mean())


def v_measure(pairs: np.ndarray) -> float:
    """2 I(label; topic) / (H(label) + H(topic)), from rows of (label, topic) numbers.

    It is scikit-learn's measure, whose checks would take most of the bootstrap's time.
    """
    labels, topics = pairs.astype(int).T

    def entropy(values: np.ndarray) -> float:
        shares = np.unique(values, return_counts=True)[1] / len(values)
        return float(-shares @ np.log(shares))

    apart = entropy(labels) + entropy(topics)
    return 2 - 2 * entropy(labels * (topics.max() + 1) + topics) / apart if apart else 1.0
