"""Rebuild the shipped `general` and `aviation` models. Needs torch; about 20 minutes.

What is fitted on the cue network must follow: run `coherence` and `ordering_constants` after it.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

import contentmodels as cm
from contentmodels.domain.learned import LearnedDomain
from contentmodels.io.modelfile import PRETRAINED
from contentmodels.model.training.archive import Archive
from contentmodels.ordering.evidence.network import CueNetwork
from contentmodels.ordering.evidence.stack import Stack
from contentmodels.ordering.orderer import GeneralOrderer
from contentmodels.ordering.shipped import shipped_network
from scripts import tables

LEAST_COUNT = 0.15  # of a bigram in a state; smaller ones are left out of the aviation model
FREE_GENRES = ("academic", "news", "interview")  # of GUM; CC BY, so their words may be shipped


def general(data: Path, network: CueNetwork) -> cm.DomainModel:
    """The network alone orders. A small HMM of GUM gives states and log-probabilities."""
    documents = cm.read_documents(data / "discourse/gum/train.jsonl")
    free = [document for document in documents if document.fields["genre"] in FREE_GENRES]
    content = cm.ContentModel(states=12)
    domain = LearnedDomain.fit(content, Archive([free]), examples=False, network=network)
    orderer = GeneralOrderer(content, domain.orderer.baselines, Stack.general(network))
    lexicon = replace(domain.lexicon, least_fit=None)
    return cm.DomainModel.of(replace(domain, orderer=orderer, lexicon=lexicon))


def aviation(data: Path, network: CueNetwork) -> cm.DomainModel:
    paths = [data / f"ordering/{corpus}/train.jsonl" for corpus in ("ntsb", "accidents")]
    archive = Archive([cm.read_documents(paths)])
    domain = LearnedDomain.fit(cm.ContentModel(), archive, examples=False, network=network)
    return cm.DomainModel.of(made_smaller(domain))


def made_smaller(domain: LearnedDomain) -> LearnedDomain:
    """The wheel's limit needs a small file: half precision, and no faint counts for ordering."""
    terms = domain.orderer.terms
    for ranker in (terms["position"].ranker, domain.orderer.baselines.position):
        ranker.linear.weights[:] = ranker.linear.weights.astype(np.float16)
    for hmm in terms["states"].ensemble.hmms:
        table = hmm.emissions[0].counts.table
        table.data[table.data < LEAST_COUNT] = 0
        table.eliminate_zeros()
    return domain


def main() -> None:
    builders, parser = {"general": general, "aviation": aviation}, tables.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=builders, default=builders)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--start", type=Path, help="a model whose network is trained further")
    source.add_argument("--keep-network", action="store_true", help="keep the shipped network")
    given = parser.parse_args()
    data = given.data
    needed = ("discourse/gum", "ordering/ntsb", "ordering/accidents")
    if not all(tables.present(data, corpus) for corpus in needed):
        raise SystemExit(1)
    start = given.start and cm.load(given.start).domain.orderer.stack.network
    if given.keep_network:
        network = shipped_network()
    else:
        from scripts.models import cue_network  # only this needs torch

        network = cue_network.train(cue_network.prepare(data), start)
    for name in given.only:
        builders[name](data, network).save(PRETRAINED / f"{name}.cm")


if __name__ == "__main__":
    main()
