"""Train a domain's ordering: its terms on all documents, and their weights out of fold."""

from collections.abc import Iterator, Sequence
from itertools import compress, islice

from contentmodels.copies import assign_folds
from contentmodels.documents import Document, reordered
from contentmodels.meaning.encoder import TrainedEncoder
from contentmodels.model.content import ContentModel
from contentmodels.model.training.recipes import TrainingRun
from contentmodels.model.training.soft_em import SoftEm
from contentmodels.model.training.training_set import TrainingSet
from contentmodels.ordering.baselines import Baselines
from contentmodels.ordering.evidence.domain import fit_terms
from contentmodels.ordering.evidence.network import CueNetwork
from contentmodels.ordering.evidence.position import Features, rich_features
from contentmodels.ordering.evidence.stack import Stack
from contentmodels.ordering.evidence.terms import DomainEvidence
from contentmodels.ordering.evidence.topics import TopicsTerm
from contentmodels.ordering.judgement import Judgement
from contentmodels.ordering.orderer import DomainOrderer, Orderer
from contentmodels.ordering.shipped import shipped_network
from contentmodels.progress import track

FOLDS = 5
_ENOUGH_HELD_OUT = 200  # documents; the stack has only a few weights
_HELD_OUT_SENTENCES = 60  # of each document


def out_of_fold(
    training: TrainingSet,
    features: Sequence[Features],
    states: int,
    seed: int,
    encoder: TrainedEncoder | None = None,
) -> Iterator[tuple[int, Document, DomainEvidence]]:
    """Yield numbered documents, with the evidence of terms that saw no copy of them."""
    folds = assign_folds(training.groups, FOLDS, seed)
    for fold in range(FOLDS):
        seen = folds != fold
        documents = training.select(seen)
        recipe = SoftEm(documents, training.groups[seen], seed)
        hmm = recipe.fit(states, seed).hmm
        terms = fit_terms(recipe, hmm, documents, list(compress(features, seen)), encoder, seed)
        for number, document in enumerate(training.documents):
            if not seen[number] and len(document.sentences) > 1:
                kept = range(min(len(document.sentences), _HELD_OUT_SENTENCES))
                opening = reordered(document, kept)
                yield number, opening, {name: one.observe(opening) for name, one in terms.items()}


def fit_orderer(
    model: ContentModel,
    run: TrainingRun,
    network: CueNetwork | None = None,
) -> tuple[Orderer, list[Judgement]]:
    """Also return judgements of held-out documents as they stand. The paper recipe has none."""
    training, seed = run.training, run.seed
    baselines = Baselines.fit(training.documents)
    if run.for_ordering is None:
        return Orderer(model, baselines), []
    recipe, hmm = run.for_ordering
    features = [rich_features(document) for document in training.documents]
    wanted = min(_ENOUGH_HELD_OUT, sum(len(rows) > 1 for rows in features))
    folded = islice(out_of_fold(training, features, hmm.states, seed, model.encoder_), wanted)
    topics, held_out = TopicsTerm(model), []
    for number, opening, evidence in track(folded, "Learning to order", wanted):
        left_out = run.fitted.log_likelihoods[number][: len(opening.sentences)]
        held_out.append((opening, {**evidence, "topics": topics.of_scores(left_out)}))
    stack, judged = Stack.fit(network or shipped_network(), held_out)
    terms = fit_terms(recipe, hmm, training.documents, features, model.encoder_, seed)
    terms["topics"] = topics
    judgements = [Judgement.of_pairs(logits, follows) for logits, follows in judged]
    return DomainOrderer(model, baselines, stack, terms), judgements
