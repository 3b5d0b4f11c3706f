"""Argumentative zoning (Teufel and Moens 2002), for any set of sentence labels."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from numbers import Real
from typing import ClassVar, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator

from contentmodels.copies import fingerprints
from contentmodels.documents import Document, DocumentLike, Documents
from contentmodels.errors import InputError, ModelError, SettingError, check_share
from contentmodels.frozen.fingerprints import letters_fingerprints
from contentmodels.io.frames import documents_in
from contentmodels.io.modelfile import State, StoredModel, require
from contentmodels.progress import track
from contentmodels.text.vectors import count_matrix, unit_vectors
from contentmodels.zoning.chain import Chain
from contentmodels.zoning.features import N_MEASURES, Evidence, evidence_of
from contentmodels.zoning.labelled import labelled_documents, zones_in
from contentmodels.zoning.result import Zoning, summary_by_zone

# One penalty serves all features, so these scales say how freely each group is weighted.
_WORD_SCALE, _MARK_SCALE, _MEASURE_SCALE = 3.0, 0.5, 0.5
_MAX_FEATURES = 100_000
_MOST_SUPPORT = 4  # documents that a feature has to be in; fewer in a small corpus
_DOCUMENTS_PER_SUPPORT = 15


class ZoneModel(BaseEstimator, StoredModel):
    """Labels each sentence of a text, with all its sentences decoded together.

    `penalty` is the strength of the L2 penalty on the weights. `balance`, from 0 to 1, favours
    rare zones: a sentence gets the zone with the highest P(zone | text) / P(zone) ** balance.
    At 0 accuracy is highest, and a little more raises kappa and macro-F.
    """

    kind: ClassVar[str] = "zoning"

    def __init__(
        self, *, penalty: float = 10.0, balance: float = 0.3, language: str | None = None
    ) -> None:
        self.penalty = penalty
        self.balance = balance
        self.language = language

    def fit(self, documents: Documents, labels: Iterable[Sequence[str]] | None = None) -> Self:
        """Learn from each document's own `labels`, or from a list of labels for each."""
        self._check_settings()
        labelled = labelled_documents(documents, labels, self.language)
        return self._fit_evidence(
            labelled, [evidence_of(one) for one in track(labelled, "Reading")]
        )

    def _fit_evidence(self, labelled: Sequence[Document], evidence: Sequence[Evidence]) -> Self:
        """Fit on checked documents that are already read, as cross-validation does many times."""
        classes = zones_in(labelled)
        if len(classes) < 2:
            raise InputError(f"Every sentence is labelled {classes[0]!r}. Label two zones or more.")
        pairs = zip(labelled, evidence, strict=True)
        zones = np.array([classes.index((one.labels or ())[i]) for one, e in pairs for i in e.body])
        support = min(_MOST_SUPPORT, 1 + len(labelled) // _DOCUMENTS_PER_SUPPORT)
        self.words_ = _vocabulary((one.words for one in evidence), support)
        self.marks_ = _vocabulary((one.marks for one in evidence), support)
        self.classes_, self.language_, self._is_frozen = classes, labelled[0].language, False
        self.priors_ = (np.bincount(zones, minlength=len(classes)) + 1) / (
            len(zones) + len(classes)
        )
        self.fingerprints_ = fingerprints(labelled)
        self._by_letters = False
        x, joints, lengths = self._arrays(evidence)
        self.chain_ = Chain.fit(
            x, zones, joints, lengths, n_zones=len(classes), penalty=self.penalty
        )
        return self

    def predict(self, documents: Documents) -> list[list[str]]:
        """Return the zone of each sentence of each document."""
        return [self.zone(document).labels for document in self._documents(documents)]

    def predict_proba(self, documents: Documents) -> list[np.ndarray]:
        """Return (sentences, classes_) for each document. A heading's row is all zeros."""
        return [self._decode(document)[1] for document in self._documents(documents)]

    def score(self, documents: Documents, labels: Iterable[Sequence[str]] | None = None) -> float:
        """Return the share of sentences that get their own label."""
        self._check_fitted()
        labelled = labelled_documents(documents, labels, self.language_)
        truth = chain.from_iterable(document.labels or () for document in labelled)
        guesses = chain.from_iterable(self.predict(labelled))
        return float(np.mean([a == b for a, b in zip(truth, guesses, strict=True)]))

    def zone(self, document: DocumentLike, summary_size: int | None = None) -> Zoning:
        """Label one document; with `summary_size`, also pick that many sentences a zone."""
        [document] = self._documents([document])
        zones, chances = self._decode(document)
        labels, summary = [self.classes_[zone] for zone in zones], None
        if summary_size:
            by_zone = dict(zip(self.classes_, chances.T, strict=True))
            summary = summary_by_zone(document, labels, by_zone, summary_size)
        return Zoning(
            document.id,
            labels,
            [sentence.text for sentence in document.sentences],
            chances[np.arange(len(zones)), zones].round(6).tolist(),
            np.flatnonzero(~chances.any(axis=1)).tolist(),
            summary,
            warning=None if labels else "it holds no text.",
            model_zones=tuple(self.classes_),
        )

    def _decode_evidence(self, evidence: Evidence, size: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the zone and the probabilities of each of a document's `size` sentences."""
        marginals = self.chain_.marginals(*self._arrays([evidence]))
        zones = (marginals / self.priors_**self.balance).argmax(axis=1)
        chances = np.zeros((size, len(self.classes_)))
        chances[evidence.body] = marginals
        following = np.minimum(np.searchsorted(evidence.body, np.arange(size)), len(zones) - 1)
        return zones[following], chances

    def _decode(self, document: Document) -> tuple[np.ndarray, np.ndarray]:
        if not document.sentences:
            return np.zeros(0, int), np.zeros((0, len(self.classes_)))
        evidence = evidence_of(document, self._is_frozen)
        return self._decode_evidence(evidence, len(document.sentences))

    def _documents(self, documents: Documents) -> list[Document]:
        self._check_fitted()
        return list(documents_in(documents, self.language_))

    def _arrays(
        self, evidence: Sequence[Evidence]
    ) -> tuple[sparse.csr_array, np.ndarray, np.ndarray]:
        words, _ = count_matrix([row for one in evidence for row in one.words], self.words_)
        marks, _ = count_matrix([row for one in evidence for row in one.marks], self.marks_)
        blocks = [
            _WORD_SCALE * unit_vectors(words, np.ones(len(self.words_))),
            _MARK_SCALE * marks,
            _MEASURE_SCALE * sparse.csr_array(np.vstack([one.measures for one in evidence])),
        ]
        joints = np.concatenate([one.joints for one in evidence])
        return (
            sparse.hstack(blocks, format="csr"),
            joints,
            np.array([len(e.body) for e in evidence]),
        )

    def _check_settings(self) -> None:
        check_share("balance", self.balance)
        if not isinstance(self.penalty, Real) or not 0 < float(self.penalty) < math.inf:
            raise SettingError(f"penalty must be a number above 0, not {self.penalty!r}.")

    def _check_fitted(self) -> None:
        if not hasattr(self, "chain_"):
            raise ModelError("This zone model is not trained yet. Call fit first, or load one.")

    def to_state(self) -> State:
        self._check_fitted()
        return {
            "settings": self.get_params(),
            "tokenisation": {"language": self.language_, "frozen": self._is_frozen},
            "trained_on": {"documents": len(self.fingerprints_)},
            "fingerprints": self.fingerprints_,
            "by_letters": self._by_letters,
            "zones": self.classes_,
            "priors": self.priors_,
            "words": list(self.words_),
            "marks": list(self.marks_),
            "chain": self.chain_.to_state(),
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        model = cls(**state["settings"])
        model._check_settings()
        model.classes_, model.priors_ = list(map(str, state["zones"])), state["priors"]
        model.language_, model.fingerprints_ = (
            state["tokenisation"]["language"],
            state["fingerprints"],
        )
        model._is_frozen = bool(state["tokenisation"]["frozen"])
        model._by_letters = bool(state.get("by_letters", True))
        model.words_ = {name: column for column, name in enumerate(state["words"])}
        model.marks_ = {name: column for column, name in enumerate(state["marks"])}
        require(model.priors_.shape == (len(model.classes_),) and model.priors_.min() > 0, "priors")
        require(isinstance(model.language_, str) and model.fingerprints_.ndim == 1, "training data")
        width = len(model.words_) + len(model.marks_) + N_MEASURES
        model.chain_ = Chain.from_state(state["chain"], width, len(model.classes_))
        return model


def count_seen(model: ZoneModel, documents: Sequence[Document]) -> int:
    """How many of the documents it was trained on."""
    marks = letters_fingerprints(documents) if model._by_letters else fingerprints(documents)
    return int(np.isin(marks, model.fingerprints_).sum())


def _vocabulary(documents: Iterable[list[list[str]]], support: int) -> dict[str, int]:
    """The features that at least `support` documents have; the commonest, if there are too many."""
    counts = Counter(name for rows in documents for name in set(chain.from_iterable(rows)))
    kept = sorted((-count, name) for name, count in counts.items() if count >= support)
    names = sorted(name for _, name in kept[:_MAX_FEATURES])
    return {name: column for column, name in enumerate(names)}
