"""Build the shortener's network. It needs the extra `encoder`, spaCy and its en_core_web_md."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from contentmodels.english.parser.features import FEATURES, word_features, word_pieces
from contentmodels.english.parser.network import LAYERS, SHIPPED, Network
from contentmodels.english.parser.words import split_words
from contentmodels.english.reading import SentenceReading
from contentmodels.io.modelfile import PRETRAINED
from scripts import tables
from scripts.corpora import parsed_news

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 96  # of a word's vector
STATE = 112  # of an LSTM in one direction
ARC = 96  # dimensions in which a word meets its head
EPOCHS = 7
BATCH_WORDS = 500
LEARNING_RATE = 4e-3
DROPOUT = 0.1
STEPS_PER_DEVIATION = 5  # of the stored vectors; coarse steps compress well
WEIGHT_STEP = 1 / 64  # of the other stored weights
NO_SHORT_FORM = -1


class Batch(NamedTuple):
    """Sentences of one length. Each part starts with the axes (sentences, words)."""

    pieces: torch.Tensor
    features: torch.Tensor
    heads: torch.Tensor
    relations: torch.Tensor
    tags: torch.Tensor
    kept: torch.Tensor


class Learner(nn.Module):
    """`Network` in torch. The encoder's vectors stay fixed, and only their projection is learned.

    No word therefore has a weight of its own.
    """

    def __init__(self, vectors: np.ndarray, n_relations: int, n_tags: int) -> None:
        super().__init__()
        self.vectors = torch.from_numpy(vectors)
        self.projection = nn.Linear(vectors.shape[1], DIMENSIONS, bias=False)
        self.form = nn.Linear(len(FEATURES), DIMENSIONS)
        self.lstm = nn.LSTM(DIMENSIONS, STATE, LAYERS, batch_first=True, bidirectional=True)
        self.dependent, self.head = nn.Linear(2 * STATE, ARC), nn.Linear(2 * STATE, ARC)
        self.arc, self.root = nn.Linear(ARC, ARC), nn.Linear(ARC, 1)
        self.relation = nn.Linear(3 * ARC, n_relations)
        self.tag, self.keep = nn.Linear(2 * STATE, n_tags), nn.Linear(2 * STATE, 1)
        self.dropout = nn.Dropout(DROPOUT)

    def loss(self, batch: Batch) -> torch.Tensor:
        x = self.projection(self.vectors[batch.pieces].sum(dim=2)) + self.form(batch.features)
        states = self.lstm(self.dropout(x))[0]
        as_dependent, as_head = self.dependent(states).relu(), self.head(states).relu()
        arcs = self.arc(as_dependent) @ as_head.transpose(1, 2)
        arcs = torch.where(torch.eye(x.shape[1], dtype=bool), self.root(as_dependent), arcs)
        heads = as_head[torch.arange(len(x))[:, None], batch.heads]
        relations = self.relation(torch.cat([as_dependent, heads, as_dependent * heads], dim=2))
        targets = (arcs, batch.heads), (relations, batch.relations), (self.tag(states), batch.tags)
        loss = sum(cross_entropy(scores.flatten(0, 1), y.flatten()) for scores, y in targets)
        return loss + binary_cross_entropy_with_logits(
            self.keep(states)[..., 0], batch.kept.clamp(min=0), weight=batch.kept != NO_SHORT_FORM
        )


def encoder_pieces() -> tuple[list[str], np.ndarray]:
    """The encoder's English WordPieces and their standardised input vectors, after an empty one."""
    with open(hf_hub_download(ENCODER, "vocab.txt"), encoding="utf-8") as file:  # noqa: PTH123
        pieces = file.read().split("\n")
    table = load_file(hf_hub_download(ENCODER, "model.safetensors"))
    wanted = [i for i, piece in enumerate(pieces) if re.fullmatch(r"(##)?[a-z0-9]+|[&%$]", piece)]
    vectors = table["embeddings.word_embeddings.weight"][wanted]
    vectors -= vectors.mean(axis=0)
    vectors /= vectors.std(axis=1, keepdims=True)
    return ["", *(pieces[i] for i in wanted)], np.vstack([np.zeros_like(vectors[:1]), vectors])


def by_length(
    rows: Sequence[dict], pieces: list[str], relations: list[str], tags: list[str]
) -> list[Batch]:
    vocabulary, groups = {piece: i for i, piece in enumerate(pieces)}, defaultdict(list)
    for row in rows:
        words = split_words(SentenceReading.of(row["text"]))
        parts = (
            word_pieces(words, vocabulary),
            word_features(words),
            row["heads"],
            [relations.index(relation) for relation in row["relations"]],
            [tags.index(tag) for tag in row["tags"]],
            np.array(row["kept"] or [NO_SHORT_FORM] * len(words), np.float32),
        )
        groups[len(words)].append(parts)
    return [
        Batch(*(torch.from_numpy(np.array(part)) for part in zip(*group, strict=True)))
        for group in groups.values()
    ]


def shuffled(groups: list[Batch]) -> list[Batch]:
    batches = [
        Batch(*(part[rows] for part in group))
        for group in groups
        for rows in torch.randperm(len(group.heads)).chunk(group.heads.numel() // BATCH_WORDS + 1)
    ]
    return [batches[i] for i in torch.randperm(len(batches))]


def train(rows: Sequence[dict]) -> Iterator[Network]:
    """Yield the network after each epoch."""
    torch.manual_seed(0)
    pieces, vectors = encoder_pieces()
    relations, tags = (sorted({x for row in rows for x in row[k]}) for k in ("relations", "tags"))
    groups = by_length(rows, pieces, relations, tags)
    learner = Learner(vectors, len(relations), len(tags))
    optimizer = torch.optim.AdamW(learner.parameters(), weight_decay=0.03, fused=True)
    steps = EPOCHS * len(shuffled(groups))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, total_steps=steps, pct_start=0.03, anneal_strategy="linear"
    )
    for _ in range(EPOCHS):
        for batch in shuffled(groups):
            optimizer.zero_grad()
            (learner.loss(batch) * batch.heads.numel() / BATCH_WORDS).backward()
            nn.utils.clip_grad_norm_(learner.parameters(), 2.0)
            optimizer.step()
            schedule.step()
        weights = {name: part.numpy().copy() for name, part in learner.state_dict().items()}
        projected = vectors @ weights.pop("projection.weight").T
        step = float(projected.std() / STEPS_PER_DEVIATION)
        stored = (projected / step).round().clip(-127, 127).astype(np.int8)
        weights = {name: (w / WEIGHT_STEP).round() * WEIGHT_STEP for name, w in weights.items()}
        yield Network(pieces, stored, step, weights, relations, tags, len(rows))


def main() -> None:
    data = tables.parser(__doc__).parse_args().data
    if all(tables.present(data, corpus) for corpus in (parsed_news.PAIRS, *parsed_news.NEWS)):
        *_, network = train(list(parsed_news.parsed(data)))
        network.save(PRETRAINED / f"{SHIPPED}.cm")


if __name__ == "__main__":
    main()
