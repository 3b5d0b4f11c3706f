"""The sentences to be ordered, as every method receives them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from contentmodels.documents import Document, reordered
from contentmodels.errors import LimitError
from contentmodels.meaning.language_model import LanguageModel, LanguageModelLike
from contentmodels.model.content import ContentModel
from contentmodels.ordering.evidence.dependence import Dependence, dependences
from contentmodels.ordering.evidence.inputs import Cues, Inputs

MAX_SENTENCES = 500


def check_length(document: Document) -> None:
    if (n := len(document.sentences)) > MAX_SENTENCES:
        raise LimitError(
            f"{document.id or 'The text'}: {n:,} sentences are past the limit of "
            f"{MAX_SENTENCES} for ordering, scoring and checking. Work section by section."
        )


@dataclass(frozen=True)
class SentenceSet:
    """A document's sentences sorted by their text, so that their given order cannot matter."""

    document: Document
    given: np.ndarray  # (sentences,): each sorted sentence's index in the input
    model: ContentModel
    language_model: LanguageModel | None = None
    _cues: dict[Inputs, Cues] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(
        cls,
        document: Document,
        model: ContentModel,
        language_model: LanguageModelLike | None = None,
    ) -> Self:
        check_length(document)
        texts = [sentence.text for sentence in document.sentences]
        given = np.array(sorted(range(len(texts)), key=texts.__getitem__), int)
        opened = None if language_model is None else LanguageModel.of(language_model)
        return cls(model.hmm_.vocabulary.read(reordered(document, given)), given, model, opened)

    @cached_property
    def scores(self) -> np.ndarray:
        """(sentences, states): log p(sentence | state) under the content model."""
        return self.model.transform([self.document])[0]

    @cached_property
    def needs(self) -> list[Dependence]:
        return dependences(self.document.readings)

    def cues(self, inputs: Inputs) -> Cues:
        """What a network with these inputs reads of them. It is found once."""
        if inputs not in self._cues:
            self._cues[inputs] = inputs.cues(self.document)
        return self._cues[inputs]

    def __len__(self) -> int:
        return len(self.given)

    @property
    def as_given(self) -> np.ndarray:
        """The order of the input, in indices of the sorted sentences."""
        return np.argsort(self.given)
