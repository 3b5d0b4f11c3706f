"""TopicShares: each document as one row of numbers, for a scikit-learn Pipeline."""

from collections.abc import Iterator
from copy import copy
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from contentmodels.documents import Documents, without_headings
from contentmodels.domain.estimator import DomainModel
from contentmodels.errors import NotTrainedError, SettingError
from contentmodels.io.frames import documents_in
from contentmodels.io.modelfile import PathName
from contentmodels.meaning.encoder import EncoderLike
from contentmodels.model.content import ContentModel
from contentmodels.model.topics.descriptions import TopicsLike
from contentmodels.model.training.recipes import RandomLike
from contentmodels.parallel import batches


class TopicShares(TransformerMixin, BaseEstimator):
    """For each document, the expected share of its sentences that each topic has.

    `fit` learns topics as `ContentModel` does, with the same settings. Or else `model` gives them:
    a trained `DomainModel`, its file, or a shipped model's name. A row sums to 1, and is all zeros
    for a document with no text. The last column is the topic `other`.
    """

    def __init__(
        self,
        topics: TopicsLike | None = None,
        *,
        states: int | None = None,
        model: DomainModel | PathName | None = None,
        encoder: EncoderLike | None = None,
        language: str = "en",
        random_state: RandomLike = 0,
    ) -> None:
        self.topics = topics
        self.states = states
        self.model = model
        self.encoder = encoder
        self.language = language
        self.random_state = random_state

    def fit(self, documents: Documents, y: object = None) -> Self:
        """Learn the topics. `y`, which a Pipeline passes to every step, is not used."""
        settings = self.get_params(deep=False)
        if (given := settings.pop("model")) is None:
            self.content_model_ = ContentModel(**settings).fit(documents)
            return self
        if self.topics is not None or self.states is not None:
            raise SettingError("A model has its topics already. Leave out `topics` and `states`.")
        model = given if isinstance(given, DomainModel) else DomainModel.load(given)
        if self.encoder is not None:
            model.use_encoder(self.encoder)
        self.content_model_ = model.content_model_
        return self

    def transform(self, documents: Documents) -> np.ndarray:
        """Return (documents, topics). A cluster gives a row for each of its documents."""
        content = self._fitted()
        language, topics = content.hmm_.vocabulary.language, content.topics_
        given = documents_in(documents, language)
        shares = [
            topics.totals(posteriors).sum(axis=0) / max(len(posteriors), 1)
            for batch in batches(map(without_headings, given))
            for posteriors in content.predict_proba(batch)
        ]
        return np.reshape(shares, (len(shares), len(topics)))

    def fit_transform(self, documents: Documents, y: object = None) -> np.ndarray:
        """`fit`, and then `transform`. The documents may come from a generator."""
        given = list(documents) if isinstance(documents, Iterator) else documents
        return self.fit(given).transform(given)

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        """The topics' names, one for each column."""
        return np.array(self._fitted().topics_.names, dtype=object)

    def _fitted(self) -> ContentModel:
        if not hasattr(self, "content_model_"):
            raise NotTrainedError("This transformer has not been fitted. Call fit() first.")
        return self.content_model_

    def __sklearn_clone__(self) -> Self:
        """A clone keeps `model` trained, where scikit-learn would make it forget."""
        bare = copy(self).set_params(model=None)
        return BaseEstimator.__sklearn_clone__(bare).set_params(model=self.model)
