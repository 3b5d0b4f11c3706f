"""The ordering methods of a model. There is a class for each of the three kinds of model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.errors import SettingError, check_choice
from contentmodels.io.modelfile import State, require
from contentmodels.learners import sigmoid
from contentmodels.model.content import ContentModel
from contentmodels.ordering.baselines import BASELINES, Baselines
from contentmodels.ordering.evidence import prediction
from contentmodels.ordering.evidence.dependence import leaning
from contentmodels.ordering.evidence.domain import terms_from_state
from contentmodels.ordering.evidence.inputs import Cues
from contentmodels.ordering.evidence.stack import Stack
from contentmodels.ordering.evidence.stated import stated_order
from contentmodels.ordering.evidence.terms import DomainEvidence, Term
from contentmodels.ordering.judgement import Judgement
from contentmodels.ordering.search.objective import Objective
from contentmodels.ordering.sentence_set import SentenceSet

_SURE_OPENING = 2.5  # a sentence's mean log-odds of coming before another
_STACKING = ("linked", "stacked")
METHODS = (*_STACKING, "content", *BASELINES)


@dataclass(frozen=True)
class Orderer:
    """Orders by one HMM, as Barzilay and Lee did. A model of the paper preset has no more."""

    kind: ClassVar[str] = "paper"
    methods: ClassVar[tuple[str, ...]] = ("content", *BASELINES)  # the first is the default
    is_general: ClassVar[bool] = False  # true if it knows no domain

    model: ContentModel
    baselines: Baselines

    def method(self, name: str | None) -> str:
        """Check a method's name, or choose the default."""
        if name is None:
            return self.methods[0]
        check_choice("method", name, METHODS)
        if name not in self.methods:
            raise SettingError(
                f"A model of the paper preset has no stacked evidence, which {name!r} needs. "
                "Choose another method, or train with the default preset."
            )
        return name

    def judge(self, sentences: SentenceSet, method: str) -> Judgement:
        if sentences.language_model and method not in _STACKING:
            raise SettingError(
                f"The method {method!r} has no use for a language model. Leave the method out, "
                "and use a model of the default preset."
            )
        if len(sentences) < 2:
            return Judgement.of_places(np.zeros(len(sentences)))
        if method in BASELINES:
            return self.baselines.judge(sentences.document, method)
        return self._judge(sentences, method)

    def _judge(self, sentences: SentenceSet, method: str) -> Judgement:
        hmm = self.model.hmm_
        moves = hmm.transitions.start, hmm.transitions.steps, hmm.transitions.end
        start, steps, end = map(np.log, moves)
        return Judgement(Objective.path(start, steps, end, hmm.temper * sentences.scores))

    def without_domain(self, sentences: SentenceSet, judged: Judgement) -> np.ndarray:
        """P(i before j) with no term of evidence that was learned from a domain."""
        return judged.before

    def support(
        self, sentences: SentenceSet, method: str, judged: Judgement
    ) -> dict[str, np.ndarray]:
        """For each family of evidence, what it adds to the log-odds of i before j."""
        return {"states" if method == "content" else method: judged.log_odds}

    def updated(self, model: ContentModel, documents: Sequence[Document], share: float) -> Self:
        """See `Term.updated`. The baselines, the network and the terms' weights stay."""
        return replace(self, model=model)

    def to_state(self) -> State:
        return {"kind": self.kind, "baselines": self.baselines.to_state()}

    @classmethod
    def from_state(cls, state: State, model: ContentModel) -> Self:
        return cls(model, Baselines.from_state(state["baselines"]))


@dataclass(frozen=True)
class GeneralOrderer(Orderer):
    """Also has the cue network, which orders by cues that hold in any domain."""

    kind = "general"
    methods = METHODS
    is_general = True

    stack: Stack

    def evidence(self, sentences: SentenceSet) -> DomainEvidence:
        """What each term that was learned from the domain says. Here there is none."""
        return {}

    def _cues(self, sentences: SentenceSet) -> Cues:
        return sentences.cues(self.stack.network.inputs)

    def _judge(self, sentences: SentenceSet, method: str) -> Judgement:
        if method == "content":
            return super()._judge(sentences, method)
        document, added = sentences.document, {}
        logits, follows = self.stack.judge(self._cues(sentences), self.evidence(sentences))
        if sentences.language_model:
            pairs, links = prediction.additions(sentences.language_model, document, logits, follows)
            logits, follows, added["language model"] = logits + pairs, follows + links, pairs
        # A domain may be sure of an opening that only seems to lean: "This is a draft."
        is_formula = (logits.mean(axis=1) > _SURE_OPENING) & (not self.is_general)
        needs = [one for one in sentences.needs if one.is_firm and not is_formula[one.sentence]]
        if method == "stacked":
            return replace(Judgement.of_pairs(logits, follows), needs=needs, added=added)
        stated = stated_order(document.readings, logits, leaning(needs, len(sentences)))
        judged = Judgement.linked(logits, follows, stated)
        if stated.any():
            added["stated order"] = judged.log_odds - logits
        return replace(judged, needs=needs, added=added)

    def support(
        self, sentences: SentenceSet, method: str, judged: Judgement
    ) -> dict[str, np.ndarray]:
        if judged.follows is None:
            return super().support(sentences, method, judged)
        cues, evidence = self._cues(sentences), self.evidence(sentences)
        whole, _ = self.stack.judge(cues, evidence)
        without = self.stack.without_each(cues, evidence)
        return {family: whole - logits for family, logits in without.items()} | dict(judged.added)

    def to_state(self) -> State:
        return super().to_state() | {"stack": self.stack.to_state()}

    @classmethod
    def from_state(cls, state: State, model: ContentModel) -> Self:
        baselines = Baselines.from_state(state["baselines"])
        return cls(model, baselines, Stack.from_state(state["stack"]))


@dataclass(frozen=True)
class DomainOrderer(GeneralOrderer):
    """Also has terms of evidence that were learned from a domain."""

    kind = "domain"
    is_general = False

    terms: Mapping[str, Term]

    def evidence(self, sentences: SentenceSet) -> DomainEvidence:
        return {name: term.observe(sentences.document) for name, term in self.terms.items()}

    def _judge(self, sentences: SentenceSet, method: str) -> Judgement:
        if method == "content":
            return Judgement.of_pairs(self.terms["states"].observe(sentences.document).log_odds)
        return super()._judge(sentences, method)

    def without_domain(self, sentences: SentenceSet, judged: Judgement) -> np.ndarray:
        return sigmoid(self.stack.judge(self._cues(sentences), {})[0])

    def updated(self, model: ContentModel, documents: Sequence[Document], share: float) -> Self:
        documents = list(map(model.hmm_.vocabulary.read, documents))
        terms = {name: term.updated(model, documents, share) for name, term in self.terms.items()}
        return replace(self, model=model, terms=terms)

    def to_state(self) -> State:
        terms = {name: term.to_state() for name, term in self.terms.items()}
        return super().to_state() | {"terms": terms}

    @classmethod
    def from_state(cls, state: State, model: ContentModel) -> Self:
        stack, terms = Stack.from_state(state["stack"]), terms_from_state(state["terms"], model)
        require("states" in terms and stack.term_weights.keys() == terms.keys(), "terms")
        return cls(model, Baselines.from_state(state["baselines"]), stack, terms)


def orderer_from_state(state: State, model: ContentModel) -> Orderer:
    classes = {one.kind: one for one in (Orderer, GeneralOrderer, DomainOrderer)}
    return classes[state["kind"]].from_state(state, model)
