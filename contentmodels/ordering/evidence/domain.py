"""The terms that a domain can have: the one place that lists them.

A model stores its terms by name, so it still opens after another term is added here.
"""

from collections.abc import Callable, Sequence

from contentmodels.documents import Document
from contentmodels.io.modelfile import State
from contentmodels.meaning.encoder import TrainedEncoder
from contentmodels.model.content import ContentModel
from contentmodels.model.ensemble import Ensemble
from contentmodels.model.hmm import Hmm
from contentmodels.model.training.soft_em import SoftEm
from contentmodels.ordering.evidence.meaning import MeaningTerm
from contentmodels.ordering.evidence.position import Features, PositionTerm
from contentmodels.ordering.evidence.states import StatesTerm
from contentmodels.ordering.evidence.terms import Term
from contentmodels.ordering.evidence.topics import TopicsTerm

_READERS: dict[str, Callable[[State, ContentModel], Term]] = {
    "states": StatesTerm.from_state,
    "position": lambda state, _: PositionTerm.from_state(state),
    "meaning": MeaningTerm.from_state,
    "topics": lambda _, model: TopicsTerm(model),
}


def fit_terms(
    recipe: SoftEm,
    hmm: Hmm,
    documents: Sequence[Document],
    features: Sequence[Features],
    encoder: TrainedEncoder | None,
    seed: int,
) -> dict[str, Term]:
    """`recipe` learned `hmm` from the documents, and `features` holds their `rich_features`."""
    terms: dict[str, Term] = {
        "states": StatesTerm(Ensemble.fit(recipe, hmm, seed)),
        "position": PositionTerm.fit(features),
    }
    if encoder is not None:
        terms["meaning"] = MeaningTerm.fit(encoder, documents)
    return terms


def terms_from_state(state: State, model: ContentModel) -> dict[str, Term]:
    return {name: _READERS[name](part, model) for name, part in state.items()}
