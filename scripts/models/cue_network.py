"""Train the cue network that orders sentences in any domain. Needs torch.

It learns from the training splits alone. Each ordering corpus comes with its own domain evidence,
out of fold, so that the network also learns how far to rely on that.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

import contentmodels as cm
from contentmodels.model.training.archive import Archive
from contentmodels.model.training.soft_em import default_states
from contentmodels.model.training.training_set import SampleKey
from contentmodels.ordering.coherence.features import WINDOW
from contentmodels.ordering.evidence import network
from contentmodels.ordering.evidence.inputs import SENTENCE_CUES, Cues, Inputs
from contentmodels.ordering.evidence.network import CueNetwork
from contentmodels.ordering.evidence.position import rich_features
from contentmodels.ordering.evidence.stack import fit_term_weights
from contentmodels.ordering.evidence.terms import DomainEvidence
from contentmodels.ordering.evidence.wording import phrases
from contentmodels.ordering.training import out_of_fold
from scripts.corpora.cues import HELD_OUT, domain_texts, facts, further_stories, plain_texts

BATCH_SENTENCES = 240
LEARNING_RATE, WEIGHT_DECAY = 3e-3, 0.3
WORD_DROPOUT = 0.3
WITH_EVIDENCE = 0.65  # the share of examples that keep their domain evidence
BLANKED = 0.15  # the share that lose one family of evidence, as they do in an explanation
LOWER_CASE_EVERY = 5
FACT_REPEATS = 4  # the sets of facts are few, and the most like what users give
FURTHER_EPOCHS = 4  # for a member that starts from a trained one
LEAST_SETS = 3, 5  # the network knows a stem, and a pair of stems, that so many sets of facts hold
PHRASE_RATE = 5  # phrases are rare, so their weights learn so many times faster
WEIGHT_STEP = 2**-7  # all weights are multiples of it, so that they compress well


def _known_phrases() -> tuple[str, ...]:
    """From our own sets of facts alone, so that no word of a corpus is shipped."""
    sets = Counter(p for one in facts("train") for p in {p for s in one.stems for p in phrases(s)})
    return tuple(sorted(one for one, count in sets.items() if count >= LEAST_SETS[" " in one]))


INPUTS = Inputs(phrases=_known_phrases())
WORD_FEATURES = len(INPUTS.word_group.families)


@dataclass(frozen=True)
class Recipe:
    seed: int
    epochs: int
    dropout: float
    follows_weight: float  # of the loss on neighbours, beside that on pairs
    mean_vectors: bool = True  # they help on news, but make a member heed a large domain too little


# One for each member. They differ, so that their errors do.
RECIPES = (Recipe(0, 8, 0.1, 0.6), Recipe(1, 14, 0.2, 0.8), Recipe(2, 10, 0.1, 0.5, False))


@dataclass(frozen=True)
class Example:
    cues: Cues
    evidence: DomainEvidence
    term_weights: dict[str, float]


def _example(document: cm.Document, evidence: DomainEvidence, weights: dict[str, float]) -> Example:
    found = INPUTS.cues(document)
    return Example(replace(found, words=found.words.astype(bool)), evidence, weights)


def _domain(documents: list[cm.Document]) -> list[Example]:
    training = Archive([documents]).sample("en", SampleKey(0))
    features = [rich_features(document) for document in training.documents]
    held_out = list(out_of_fold(training, features, default_states(training.sentences), 0))
    weights = fit_term_weights([evidence for *_, evidence in held_out], INPUTS)
    return [_example(document, evidence, weights) for _, document, evidence in held_out]


def _lower_cased(documents: list[cm.Document]) -> list[cm.Document]:
    """Some openings again, as `coherence` reads them."""
    openings = (one.sentences[:WINDOW] for one in documents[::LOWER_CASE_EVERY])
    return [cm.Document.from_sentences(s.text.lower() for s in opening) for opening in openings]


def prepare(data: Path) -> list[Example]:
    domains = (documents for name, documents in domain_texts(data) if name not in HELD_OUT)
    examples = [one for documents in domains for one in _domain(documents)]
    for _, documents in plain_texts(data):
        examples += [_example(one, {}, {}) for one in documents + _lower_cased(documents)]
    examples += [_example(one, {}, {}) for one in further_stories(data)]
    return examples + [_example(one, {}, {}) for one in facts("train")] * FACT_REPEATS


def _batches(examples: list[Example], random: np.random.Generator) -> list[list[Example]]:
    """Texts of one length go together, so that nothing needs padding."""
    by_length = defaultdict(list)
    for index in random.permutation(len(examples)):
        by_length[len(examples[index].cues.words)].append(examples[index])
    batches = []
    for length, alike in by_length.items():
        size = max(4, BATCH_SENTENCES // length)
        batches += [alike[first : first + size] for first in range(0, len(alike), size)]
    return [batches[index] for index in random.permutation(len(batches))]


def _inputs(example: Example, random: np.random.Generator) -> tuple[np.ndarray, ...]:
    found, weights = example.cues, example.term_weights
    if random.random() < BLANKED:
        name = random.choice([*INPUTS.terms, *INPUTS.cue_families])
        if name in INPUTS.terms:
            weights = weights | {name: 0.0}
        else:
            found = INPUTS.without(found, name)
    evidence = example.evidence if random.random() < WITH_EVIDENCE else {}
    words, sentences, pairs = INPUTS.arrays(found, evidence, weights)
    present = np.flatnonzero(words)  # dropout on these alone is far quicker than on all
    kept = np.zeros(words.shape, np.float32)
    kept.flat[present[random.random(len(present)) > WORD_DROPOUT]] = 1 / (1 - WORD_DROPOUT)
    return kept, sentences, pairs


def _loss(
    weights: dict[str, torch.Tensor], batch: list[tuple[np.ndarray, ...]], recipe: Recipe
) -> torch.Tensor:
    """Each pair should stand the right way round, and each sentence name its neighbours."""
    words, sentences, pairs = (
        torch.from_numpy(np.stack(x)).float() for x in zip(*batch, strict=True)
    )
    before, follows = network.forward(
        weights, words, sentences, pairs, torch, lambda x: functional.dropout(x, recipe.dropout)
    )
    n = words.shape[1]
    ordering = functional.softplus(-before).triu(1).sum() * 2 / (n - 1)
    follows = follows - 1e4 * torch.eye(n)
    neighbours = (follows.log_softmax(1) + follows.log_softmax(2)).diagonal(1, 1, 2).sum() / 2
    return (ordering - recipe.follows_weight * neighbours) / BATCH_SENTENCES


def _initial(name: str, shape: tuple[int, ...]) -> torch.Tensor:
    spread = 0.0 if len(shape) == 1 else 0.02 if name == "words" else 0.6 / shape[0] ** 0.5
    return (spread * torch.randn(shape)).requires_grad_()


def _read_by(recipe: Recipe) -> np.ndarray:
    """(sentence inputs, 1): 0 for each that a member is not to read, and 1 for the others."""
    groups = [name for name in INPUTS.sentence_cues for _ in SENTENCE_CUES[name].families]
    cues = [recipe.mean_vectors or name != "word vectors" for name in groups]
    read = np.ones((INPUTS.widths[0], 1), np.float32)
    read[: 2 * len(cues), 0] = cues * 2  # the cues as they are, and then centred
    return read


def _input_names(inputs: Inputs) -> dict[str, list[str]]:
    """A name for each row of the matrices that read the cues, as `Inputs.arrays` lays them."""
    own, pairs = ([f for group in part for f in group.families] for part in inputs.cue_groups)
    sentence = [f"{role} {f}" for role in ("own", "centred") for f in own]
    sentence += [f"{role} {f}" for role in ("later", "earlier") for f in pairs]
    return {"words": [*(f"#{name}" for name in inputs.word_group.families), *inputs.phrases]} | {
        matrix: names + [f"further {number}" for number in range(width - len(names))]
        for matrix, names, width in zip(
            ("sentence", "pair"), (sentence, pairs), inputs.widths, strict=True
        )
    }


def carried_over(start: CueNetwork, member: int) -> dict[str, np.ndarray]:
    """A member's weights for the present inputs. Those of an input with a new name are 0."""
    weights, old_names = dict(start.members[member]), _input_names(start.inputs)
    for matrix, names in _input_names(INPUTS).items():
        rows = dict(zip(old_names[matrix], weights[matrix], strict=True))
        weights[matrix] = np.array([rows.get(name, 0 * weights[matrix][0]) for name in names])
    return weights


def _train_member(
    examples: list[Example], recipe: Recipe, start: dict[str, np.ndarray] | None = None
) -> dict[str, np.ndarray]:
    random = np.random.default_rng(recipe.seed)
    torch.manual_seed(recipe.seed)
    weights = {name: _initial(name, shape) for name, shape in network.weight_shapes(INPUTS).items()}
    rates = torch.tensor([[1.0]] * WORD_FEATURES + [[PHRASE_RATE]] * len(INPUTS.phrases))
    if start:
        start = start | {"words": start["words"] / rates.numpy()}
        weights = {name: torch.tensor(value, requires_grad=True) for name, value in start.items()}
        recipe = replace(recipe, epochs=FURTHER_EPOCHS)
    optimizer = torch.optim.AdamW(
        weights.values(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True
    )
    batches = [batch for _ in range(recipe.epochs) for batch in _batches(examples, random)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, total_steps=len(batches), pct_start=0.1
    )
    read = torch.from_numpy(_read_by(recipe))
    for batch in batches:
        optimizer.zero_grad()
        masked = weights | {
            "sentence": weights["sentence"] * read,
            "words": weights["words"] * rates,
        }
        _loss(masked, [_inputs(example, random) for example in batch], recipe).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimizer.step()
        schedule.step()
    weights["sentence"] = weights["sentence"] * read
    weights["words"] = weights["words"] * rates
    steps = {
        name: (value.detach().numpy() / WEIGHT_STEP).round() for name, value in weights.items()
    }
    return {name: value * WEIGHT_STEP + 0.0 for name, value in steps.items()}


def train(examples: list[Example], start: CueNetwork | None = None) -> CueNetwork:
    """The weights are rounded as a file rounds them."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    members = [
        _train_member(examples, recipe, start and carried_over(start, number))
        for number, recipe in enumerate(RECIPES)
    ]
    torch.set_flush_denormal(False)
    return CueNetwork.from_state(CueNetwork(INPUTS, members).to_state())
