"""ContentModel: the bare HMM as a scikit-learn estimator."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator

from contentmodels.copies import seeded_hash
from contentmodels.documents import Document, Documents
from contentmodels.errors import NotTrainedError, check_choice
from contentmodels.io.frames import documents_in
from contentmodels.io.review_sheet import Correction
from contentmodels.meaning.encoder import EncoderLike, TrainedEncoder
from contentmodels.model.engine import HmmlearnEngine
from contentmodels.model.hmm import Hmm, by_document
from contentmodels.model.topics.descriptions import TopicsLike
from contentmodels.model.topics.naming import topics_of_old_file
from contentmodels.model.topics.table import Topics
from contentmodels.model.topics.teaching import ruled_out
from contentmodels.model.training.archive import Archive
from contentmodels.model.training.recipes import RandomLike, TrainingRun, train_hmm
from contentmodels.parallel import batches

ENGINES = ("hmmlearn", "pomegranate")


class ContentModel(BaseEstimator):
    """An HMM whose states are kinds of sentence, each with a bigram language model and a topic.

    `topics` names the topics to learn: a dict of names and short descriptions, or a file with one
    `NAME: DESCRIPTION` a line. Without it, at most twelve are found. `encoder` adds sentence
    vectors: a sentence-transformers model, its name or folder, or a function from a list of
    strings to an array.

    `preset` is "default", or "paper" for the recipe of Barzilay and Lee (2004). `states` is the
    most states to learn (for "paper", the number of clusters); by default it follows from the
    data. `engine` is "hmmlearn", or "pomegranate" with the `torch` extra.

    After `fit`: `n_states_`, `insertion_state_`, `startprob_`, `endprob_`, `transmat_` (given
    that the document goes on, so rows sum to 1) and `tuned_` (the paper preset's k, T, δ1, δ2).
    States are numbered by their mean position in a document, with the insertion state last.
    """

    def __init__(
        self,
        preset: str = "default",
        states: int | None = None,
        *,
        topics: TopicsLike | None = None,
        encoder: EncoderLike | None = None,
        language: str = "en",
        engine: str = "hmmlearn",
        random_state: RandomLike = 0,
    ) -> None:
        self.preset = preset
        self.states = states
        self.topics = topics
        self.encoder = encoder
        self.language = language
        self.engine = engine
        self.random_state = random_state

    def fit(
        self,
        documents: Documents,
        y: object = None,
        *,
        dev: Documents | None = None,
    ) -> Self:
        """Learn from documents. The paper preset is tuned on `dev`, or on a part of them."""
        self.fit_archive(Archive(list(batches(documents_in(documents)))), dev)
        return self

    def fit_predict_proba(self, documents: Documents) -> list[np.ndarray]:
        """Fit, and return the posteriors of each document with its own counts left out.

        The paper preset leaves nothing out.
        """
        given = list(documents_in(documents))
        run = self.fit_archive(Archive([given]), None)
        known = {
            (seeded_hash(document, 0), len(rows)): rows
            for document, rows in zip(run.training.documents, run.fitted.posteriors, strict=True)
        }
        keys = [(seeded_hash(document, 0), len(document.sentences)) for document in given]
        return [
            known[key] if key in known else self.predict_proba([document])[0]
            for key, document in zip(keys, given, strict=True)
        ]

    def fit_archive(
        self, archive: Archive, dev: Documents | None, corrections: Sequence[Correction] = ()
    ) -> TrainingRun:
        """Fit on documents that may be too many to hold, and return the work for reuse."""
        settings = self.get_params()
        check_choice("engine", settings.pop("engine"), ENGINES)
        run = train_hmm(archive, dev, corrections, **settings)
        self.adopt(run.fitted.hmm, run.topics, run.tuned)
        return run

    def adopt(self, hmm: Hmm, topics: Topics | None, tuned: dict[str, float]) -> Self:
        """Become the model of an HMM that was just fitted or loaded."""
        self.hmm_, self._topics, self.tuned_ = hmm, topics, tuned
        self.n_states_, self.insertion_state_ = hmm.states, hmm.states - 1
        self.startprob_, self.endprob_ = hmm.transitions.start, hmm.transitions.end
        self.transmat_ = hmm.transitions.onward
        self._words: dict[int, list[list[str]]] = {}
        self._latest: tuple[Document | None, np.ndarray] = None, np.zeros(0)
        return self

    @property
    def topics_(self) -> Topics:
        """A model that was stored without topics gets found ones, on first use."""
        if self._topics is None:
            self._topics = topics_of_old_file(self.hmm_)
        return self._topics

    @property
    def encoder_(self) -> TrainedEncoder | None:
        return self.hmm_.encoder

    def transform(self, documents: Documents) -> list[np.ndarray]:
        """For each document, log p(sentence | state) with a row a sentence."""
        given = self._documents(documents)
        latest, scores = self._latest
        if len(given) == 1 and latest is not None and latest.tokens is given[0].tokens:
            return [scores]
        scores = self.hmm_.log_likelihoods(given)
        scores.flags.writeable = False
        if len(given) == 1:  # tagging, ordering and the fit test of one text share this matrix
            self._latest = given[0], scores
        return by_document(scores, given)

    def _documents(self, documents: Documents) -> list[Document]:
        if not hasattr(self, "hmm_"):
            raise NotTrainedError
        return list(documents_in(documents, self.hmm_.vocabulary.language))

    def _engine(self) -> Any:
        check_choice("engine", self.engine, ENGINES)
        if self.engine == "hmmlearn":
            return HmmlearnEngine(self.hmm_.transitions)
        from contentmodels.model.torch_engine import PomegranateEngine

        return PomegranateEngine(self.hmm_.transitions)

    def _decode(
        self, run: Callable[[Sequence[np.ndarray]], Any], scored: list[np.ndarray], empty: Any
    ) -> list[np.ndarray]:
        tempered = [self.hmm_.in_order(rows) for rows in scored if len(rows)]
        results = iter(run(tempered) if tempered else [])
        return [next(results) if len(rows) else empty for rows in scored]

    def paths(
        self, scored: list[np.ndarray], posteriors: list[np.ndarray] | None = None
    ) -> list[np.ndarray]:
        """`predict`, for documents that `transform` has scored, with their posteriors if known."""
        topics = self.topics_
        if topics.sharpness is not None:  # else a topic loses by having its odds in many states
            posteriors = posteriors or self.posteriors(scored)
            best = (topics.totals(rows).argmax(axis=1) for rows in posteriors)
            barred = (ruled_out(labels, topics.of_state) / self.hmm_.temper for labels in best)
            scored = list(map(np.add, scored, barred))
        return self._decode(self._engine().paths, scored, np.zeros(0, int))

    def posteriors(self, scored: list[np.ndarray]) -> list[np.ndarray]:
        """`predict_proba`, for documents that `transform` has scored."""
        return self._decode(self._engine().posteriors, scored, np.zeros((0, self.n_states_)))

    def predict(self, documents: Documents) -> list[np.ndarray]:
        """For each document, the likeliest path of states through each sentence's topic."""
        return self.paths(self.transform(documents))

    def predict_proba(self, documents: Documents) -> list[np.ndarray]:
        """For each document, P(state | sentence, document) with a row a sentence."""
        return self.posteriors(self.transform(documents))

    def score(self, documents: Documents, y: object = None) -> float:
        """The log-probability of the documents' words, summed over all paths and not tempered.

        It compares models of one preset that learned from the same texts. Closeness to a topic's
        centre is left out: that is no probability, and grows with the number of topics.
        """
        given = self._documents(documents)
        scored = by_document(self.hmm_.emissions[0].log_likelihoods(given), given)
        return float(self._engine().log_probabilities([rows for rows in scored if len(rows)]).sum())

    def state_words(self, count: int = 8) -> list[list[str]]:
        """For each state, the words that most set it apart from the others."""
        if count not in self._words:
            self._words[count] = self.hmm_.vocabulary.typical(self.hmm_.word_counts, count)
        return [list(words) for words in self._words[count]]
