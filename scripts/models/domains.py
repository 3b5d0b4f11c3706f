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
from scripts import tables
from scripts.corpora.cues import HELD_OUT
from scripts.corpora.ordering import arguments
from scripts.models import cue_network

MEMBERS = len(cue_network.RECIPES)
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
    # At half precision these compress to half the size, which the wheel's limit needs.
    weights = domain.orderer.terms["position"].ranker.linear.weights
    weights[:] = weights.astype(np.float16)
    return cm.DomainModel.of(domain)


def main() -> None:
    builders, parser = {"general": general, "aviation": aviation}, tables.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=builders, default=builders)
    given = arguments(parser)
    data = given.data
    needed = ("discourse/gum", "ordering/ntsb", "ordering/accidents")
    if not all(tables.present(data, corpus) for corpus in needed):
        raise SystemExit(1)
    network = cue_network.kept_or_trained(
        "shipped", data, MEMBERS, [Path(corpus).name for corpus in HELD_OUT]
    )
    for name in given.only:
        builders[name](data, network).save(PRETRAINED / f"{name}.cm")


if __name__ == "__main__":
    main()
