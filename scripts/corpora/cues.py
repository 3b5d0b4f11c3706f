"""The texts that the cue network learns from: training splits and source articles only."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import contentmodels as cm
from scripts import tables

# The shipped network never sees these, so that their figures show what a new domain can expect.
HELD_OUT = ("ordering/cnn_earthquakes", "ordering/reuters_crude")

MOST_DOCUMENTS = 3000  # of one corpus
MOST_PLAIN_TEXTS = 600  # of one kind


def facts(split: str) -> list[cm.Document]:
    """The model-written sets of facts, in a right order. Their fields are `kind` and `before`."""
    return cm.read_documents(tables.ROOT / "corpora" / "facts" / f"{split}.jsonl")


def _texts(document: cm.Document) -> list[str]:
    return [sentence.text for sentence in document.sentences if len(sentence.text.split()) > 3]


def _wire_openings(folder: Path) -> Iterator[list[str]]:
    """The source articles; the reference summaries are kept for testing."""
    return (_texts(one)[:16] for one in cm.read_documents(folder / "clusters.jsonl"))


def _plot_summaries(folder: Path) -> Iterator[list[str]]:
    for cluster in cm.read_items(folder / "clusters.jsonl"):
        yield from (_texts(cm.Document(reference))[:12] for reference in cluster.references)


def _articles(name: str) -> Callable[[Path], Iterator[list[str]]]:
    return lambda folder: (_texts(one)[:20] for one in cm.read_documents(folder / name))


def _short_passages(documents: Iterable[cm.Document]) -> Iterator[list[str]]:
    """As long as a set of facts."""
    for texts in map(_texts, documents):
        yield from (texts[first : first + 5] for first in range(0, len(texts), 4))


def lives_steps_and_tales(folder: Path, split: str = "train") -> Iterator[list[str]]:
    documents = cm.read_documents(folder / f"{split}.jsonl")
    return _short_passages(d for d in documents if d.fields["genre"] in ("bio", "whow", "fiction"))


def _instructions(folder: Path) -> Iterator[list[str]]:
    return (_texts(one)[:8] for one in cm.read_documents(folder / "train.jsonl"))


def _passages(folder: Path) -> Iterator[list[str]]:
    for texts in map(_texts, cm.read_documents(folder / "train.jsonl")):
        yield from (texts[first : first + 12] for first in range(0, len(texts), 12))


# Texts that come without domain evidence, each with its corpus's folder.
PLAIN_TEXTS: list[tuple[str, Callable[[Path], Iterator[list[str]]]]] = [
    *((f"summarization/{n}", _wire_openings) for n in ("duc2004", "duc2006", "tac2009", "tac2010")),
    ("topics/newsdiscourse", _articles("train.jsonl")),
    ("stories/ecb", _articles("documents.jsonl")),
    ("summarization/squality", _plot_summaries),
    ("discourse/csabstruct", _passages),
    ("discourse/gum", _passages),
    ("discourse/gum", lives_steps_and_tales),
    ("questions/help_pages", _instructions),
]


def domain_texts(data: Path) -> Iterator[tuple[str, list[cm.Document]]]:
    """Each ordering corpus's training texts, less any dev or test text of another corpus."""
    held_out = {
        document.text
        for split in ("dev", "test")
        for path in data.glob(f"ordering/*/{split}.jsonl")
        for document in cm.read_documents(path)
    }
    for path in sorted(data.glob("ordering/*/train.jsonl")):
        documents = [one for one in cm.read_documents(path) if one.text not in held_out]
        yield f"ordering/{path.parent.name}", documents[:MOST_DOCUMENTS]


def plain_texts(data: Path) -> Iterator[tuple[str, list[cm.Document]]]:
    for corpus, read in PLAIN_TEXTS:
        if tables.present(data, corpus):
            distinct = {tuple(texts): None for texts in read(data / corpus) if len(texts) > 2}
            kept = list(distinct)[:: -(-len(distinct) // MOST_PLAIN_TEXTS)]
            yield corpus, list(map(cm.Document.from_sentences, kept))


def further_stories(data: Path) -> list[cm.Document]:
    """Those that `domain_texts` leaves out. No other corpus tells as much of what leads to what."""
    if not tables.present(data, "ordering/rocstories"):
        return []
    return cm.read_documents(data / "ordering/rocstories/train.jsonl")[MOST_DOCUMENTS:]


def training_texts(data: Path) -> Iterator[tuple[str, list[cm.Document]]]:
    yield from domain_texts(data)
    yield from plain_texts(data)
