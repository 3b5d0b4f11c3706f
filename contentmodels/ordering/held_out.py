"""How well a model orders texts that it has not seen: the measure for choosing its settings."""

from collections.abc import Iterable

import numpy as np

from contentmodels.documents import Document, without_headings
from contentmodels.errors import InputError
from contentmodels.meaning.language_model import LanguageModelLike
from contentmodels.metrics.order import kendall_tau
from contentmodels.ordering.orderer import Orderer
from contentmodels.ordering.sentence_set import MAX_SENTENCES, SentenceSet


def orderable(documents: Iterable[Document]) -> list[Document]:
    """The documents, less their headings, that are neither too short nor too long to order."""
    bodies = map(without_headings, documents)
    if kept := [one for one in bodies if 2 <= len(one.sentences) <= MAX_SENTENCES]:
        return kept
    raise InputError(f"No document has from 2 to {MAX_SENTENCES} sentences to put in order.")


def pairs_restored(
    orderer: Orderer,
    documents: Iterable[Document],
    method: str | None,
    language_model: LanguageModelLike | None = None,
) -> float:
    """The mean share of a text's sentence pairs that its best order has right: (1 + τ) / 2.

    The model's own probabilities would not do, as they reward a model for being too sure.
    """
    method, taus = orderer.method(method), []
    for document in documents:
        sentences = SentenceSet.of(document, orderer.model, language_model)
        best = orderer.judge(sentences, method).best_orders()[0]
        taus.append(kendall_tau(sentences.given[best]))
    return float(1 + np.mean(taus)) / 2
