"""Several HMMs of one domain, of different sizes, whose mean is steadier than any one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.io.modelfile import State, require
from contentmodels.model.hmm import Hmm
from contentmodels.model.training.soft_em import SoftEm
from contentmodels.model.training.update import with_documents
from contentmodels.model.vocabulary import Vocabulary

# The other HMMs' numbers of states, as multiples of that of the first.
RELATIVE_SIZES = (0.6, 1.4, 0.8, 1.2)


@dataclass(frozen=True)
class Ensemble:
    """HMMs of bigrams alone. They have no topics, so their states follow a sentence's place."""

    hmms: Sequence[Hmm]

    @classmethod
    def fit(cls, recipe: SoftEm, first: Hmm, seed: int) -> Self:
        others = [
            recipe.fit(max(2, round(size * first.states)), (seed + number) % 2**32).hmm
            for number, size in enumerate(RELATIVE_SIZES, 1)
        ]
        return cls([first, *others])

    def updated(self, vocabulary: Vocabulary, documents: Sequence[Document]) -> Self:
        groups = np.arange(len(documents))  # bigrams have no use for them
        return type(self)([with_documents(h, vocabulary, documents, groups)[0] for h in self.hmms])

    def tempered_scores(self, document: Document) -> list[np.ndarray]:
        """For each HMM, the tempered log p(sentence | state). They share one vocabulary."""
        encoded = self.hmms[0].vocabulary.encode([document])
        return [hmm.temper * hmm.emissions[0].of_encoded(encoded) for hmm in self.hmms]

    def to_state(self) -> State:
        return {"hmms": [hmm.to_state() for hmm in self.hmms]}

    @classmethod
    def from_state(cls, state: State, vocabulary: Vocabulary) -> Self:
        hmms = [Hmm.from_state(part, vocabulary) for part in state["hmms"]]
        require(hmms, "ensemble")
        return cls(hmms)
