"""All that was learned about one domain, and how it is learned and stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from contentmodels.checking.checker import Norms
from contentmodels.copies import fingerprints
from contentmodels.documents import Document, Documents
from contentmodels.domain.changes import Changes
from contentmodels.io.modelfile import State, require
from contentmodels.io.review_sheet import Correction
from contentmodels.model.content import ContentModel
from contentmodels.model.hmm import Hmm
from contentmodels.model.inspection import StateUsage
from contentmodels.model.lexicon import Lexicon
from contentmodels.model.topics.table import Topics
from contentmodels.model.training.archive import Archive
from contentmodels.model.vocabulary import Vocabulary
from contentmodels.ordering.evidence.network import CueNetwork
from contentmodels.ordering.orderer import Orderer, orderer_from_state
from contentmodels.ordering.training import fit_orderer
from contentmodels.summarization import ContentPrior
from contentmodels.text.languages import normalize


@dataclass(frozen=True, eq=False)
class LearnedDomain:
    content: ContentModel  # the HMM that users see
    orderer: Orderer
    prior: ContentPrior  # what summaries hold
    lexicon: Lexicon  # for routing, and for telling a text that fits poorly
    usage: StateUsage
    norms: Norms  # how far a draft may stray
    fingerprints: np.ndarray  # of the training texts
    trained_on: dict[str, int]
    keeps_examples: bool
    changes: Changes = field(default_factory=Changes)  # by the latest training; not stored

    @classmethod
    def fit(
        cls,
        content: ContentModel,
        archive: Archive,
        dev: Documents | None = None,
        corrections: Sequence[Correction] = (),
        *,
        examples: bool = True,
        network: CueNetwork | None = None,
    ) -> Self:
        """Fit `content`, and then each part that builds on it. `network` is the shipped one's."""
        run = content.fit_archive(archive, dev, corrections)
        documents, fitted, hmm = run.training.documents, run.fitted, content.hmm_
        if content.topics is not None:  # the model must not depend on a file that may change
            content.set_params(topics=run.topics.described())
        if content.random_state is not None:  # a file holds the seed that a generator gave
            content.set_params(random_state=run.seed)
        content.set_params(encoder=hmm.encoder)
        orderer, trials = fit_orderer(content, run, network)
        lexicon, rates = Lexicon.fit(documents, run.training.groups)
        usage = StateUsage.fit(documents, fitted.posteriors, np.concatenate(fitted.log_likelihoods))
        return cls(
            content,
            orderer,
            ContentPrior.fit(content, documents, fitted.posteriors, run.seed),
            lexicon,
            usage if examples else replace(usage, examples=[[]] * hmm.states),
            Norms.fit(documents, fitted, run.topics, rates, trials),
            np.append(fingerprints(documents), run.left_out),
            count_texts(hmm, documents, {}),
            bool(examples),
            Changes(**vars(run.lesson)),
        )

    @property
    def language(self) -> str:
        return self.content.hmm_.vocabulary.language

    @property
    def settings(self) -> State:
        """The arguments of the `DomainModel` that learned this."""
        return self.content.get_params() | {"examples": self.keeps_examples}

    @property
    def plain_settings(self) -> State:
        """The same as JSON values, in which an encoder has only its name."""
        encoder = self.content.encoder_
        return self.settings | {"encoder": encoder and (encoder.name or "a function")}

    def to_state(self) -> State:
        content, hmm, settings = self.content, self.content.hmm_, self.plain_settings
        del settings["engine"]
        return {
            "settings": settings,
            "tokenisation": hmm.vocabulary.to_state(),
            "trained_on": self.trained_on,
            "fingerprints": self.fingerprints,
            "content": {
                "hmm": hmm.to_state(),
                "topics": content.topics_.to_state(),
                "tuned": content.tuned_,
            },
            "ordering": self.orderer.to_state(),
            "summaries": self.prior.to_state(),
            "lexicon": self.lexicon.to_state(),
            "usage": self.usage.to_state(),
            "norms": self.norms.to_state(),
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        settings, vocabulary = dict(state["settings"]), Vocabulary.from_state(state["tokenisation"])
        keeps_examples = settings.pop("examples")
        require(normalize(settings["language"]) == vocabulary.language, "language")
        require(state["fingerprints"].ndim == 1, "fingerprints")
        hmm = Hmm.from_state(state["content"]["hmm"], vocabulary)
        stored_topics = state["content"]["topics"]
        topics = None if stored_topics is None else Topics.from_state(stored_topics, hmm.states)
        # A bare name would be taken for the user's, and could start a download at the next `fit`.
        content = ContentModel(**settings).set_params(encoder=hmm.encoder)
        content.adopt(hmm, topics, dict(state["content"]["tuned"]))
        return cls(
            content,
            orderer_from_state(state["ordering"], content),
            ContentPrior.from_state(state["summaries"], content),
            Lexicon.from_state(state["lexicon"]),
            StateUsage.from_state(state["usage"], hmm.states),
            Norms.from_state(state["norms"], topics),
            state["fingerprints"],
            dict(state["trained_on"]),
            keeps_examples,
        )


def count_texts(hmm: Hmm, sample: Sequence[Document], earlier: dict[str, int]) -> dict[str, int]:
    """`trained_on`, for an HMM that has learned from this sample after what was `earlier`."""
    return {
        "documents": round(hmm.transitions.counts[-1].sum()),
        "sentences": round(hmm.sizes.sum()),
        "sampled_documents": earlier.get("sampled_documents", 0) + len(sample),
        "summaries": earlier.get("summaries", 0) + sum(bool(one.summary) for one in sample),
    } | ({"labels": round(hmm.taught.regression.counts.sum())} if hmm.taught else {})
