"""Part an unsorted archive into its domains, in one pass over it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from textwrap import shorten
from typing import Any, NamedTuple

import numpy as np

from contentmodels.copies import seeded_hash
from contentmodels.documents import Document, Documents
from contentmodels.errors import InputError, SkippedItemWarning, check_count, check_seed, warn
from contentmodels.io.frames import documents_in
from contentmodels.io.inputs import Failure, Item
from contentmodels.meaning.encoder import Encoder, EncoderLike
from contentmodels.model.domains.clustering import STRAY, find_domains
from contentmodels.model.domains.words import WordCounts, opening_words
from contentmodels.parallel import Members, batches, map_shards
from contentmodels.progress import track
from contentmodels.text.languages import normalize
from contentmodels.text.vectors import unit_vectors

OTHER = "other"
MOST_DOMAINS = 100

_NAME_WORDS, _WORDS_SHOWN, _EXAMPLES = 2, 8, 3
_NAME_CHARACTERS = 60  # it is also a file's name
_CAPTION_CHARACTERS, _ENCODED_CHARACTERS = 100, 600


@dataclass(frozen=True)
class FoundDomain:
    """One kind of text: its articles' ids, its typical words, and a few titles or openings."""

    name: str
    documents: tuple[str, ...]
    words: tuple[str, ...]
    examples: tuple[str, ...]
    captions: tuple[str, ...] = field(repr=False)  # each article's title or opening
    places: tuple[tuple[int, int], ...] = field(repr=False)  # its shard, and its place there

    def to_dict(self) -> dict[str, Any]:
        lists = {key: list(getattr(self, key)) for key in ("documents", "words", "examples")}
        return {"name": self.name} | lists

    def __str__(self) -> str:
        size = f"{len(self.documents):,} article{'s' * (len(self.documents) != 1)}"
        about = f": {', '.join(self.words)}" if self.words else " of no domain"
        return "\n    ".join([f"{self.name}, {size}{about}", *self.examples])


class _Article(NamedTuple):
    """What is kept of an article while the rest are read."""

    id: str
    caption: str
    place: tuple[int, int]
    key: int  # the same for copies
    meaning: np.ndarray | None


def domains(
    texts: Documents,
    *,
    count: int | None = None,
    encoder: EncoderLike | None = None,
    language: str | None = None,
    seed: int = 0,
    n_jobs: int | None = 1,
    scheduler: str | None = None,
) -> list[FoundDomain]:
    """Part unsorted documents into their kinds of text, the largest first.

    Each document stands in one; those that fit none are in "other". `count` fixes how many kinds
    there are besides. `texts` may be an iterator, which is read once.
    """
    shards = batches(documents_in(texts, language))
    return domains_in(shards, count, encoder, language or "en", seed, n_jobs, scheduler)


def domains_in(
    shards: Iterable[Iterable[Item]],
    count: int | None,
    encoder: EncoderLike | None,
    language: str,
    seed: int,
    n_jobs: int | None,
    scheduler: str | None,
) -> list[FoundDomain]:
    """The result depends neither on the order of the articles nor on copies among them."""
    check_seed(seed)
    if count is not None:
        check_count("The number of domains", count, most=MOST_DOMAINS)
    language, articles = normalize(language), list[_Article]()
    work = partial(_read, language, None if encoder is None else Encoder.of(encoder), seed)

    def counted() -> Iterator[Counter[str]]:
        numbered = enumerate(track(shards, "Reading"))
        for found in map_shards(work, numbered, n_jobs=n_jobs, scheduler=scheduler):
            if isinstance(found, Failure):
                warn(f"Skipped: {found.error}", SkippedItemWarning)
            else:
                articles.append(found[0])
                yield found[1]

    words = WordCounts.of(counted(), language)
    if not articles:
        raise InputError("There are no articles to part into domains. Check the input.")
    keys = np.array([one.key for one in articles], np.uint64)
    _, distinct, copy_of = np.unique(keys, return_index=True, return_inverse=True)
    words = replace(words, counts=words.counts[distinct])
    meanings = None if encoder is None else np.array([articles[i].meaning for i in distinct])
    labels = find_domains(words, count, seed, meanings)
    if count and (made := len(set(labels.tolist()) - {STRAY})) < count:
        warn(f"These articles make only {made} of the {count} domains that were asked for.")

    found: list[FoundDomain] = []
    for label, _ in Counter(labels[copy_of[np.argsort(keys)]].tolist()).most_common():
        typical = [] if label == STRAY else words.typical(labels == label, _WORDS_SHOWN)
        members = [articles[i] for i in np.flatnonzero(labels[copy_of] == label)]
        central = (articles[i].caption for i in distinct[_by_centrality(words, labels == label)])
        found.append(
            FoundDomain(
                OTHER if label == STRAY else _name(typical, [OTHER, *(one.name for one in found)]),
                tuple(one.id for one in members),
                tuple(typical),
                tuple(dict.fromkeys(filter(None, central)))[:_EXAMPLES],
                tuple(one.caption for one in members),
                tuple(one.place for one in members),
            )
        )
    return found


def _read(
    language: str, encoder: Encoder | None, seed: int, numbered: tuple[int, Iterable[Item]]
) -> Iterator[tuple[_Article, Counter[str]] | Failure]:
    """This is what workers run."""
    number, shard = numbered
    items = list(Members(shard))
    yield from (one for one in items if isinstance(one, Failure))
    documents = {i: one for i, one in enumerate(items) if isinstance(one, Document)}
    openings = [" ".join(one.text[:_ENCODED_CHARACTERS].split()) for one in documents.values()]
    meanings = [None] * len(openings) if encoder is None else list(encoder.vectors(openings))
    for (place, one), opening, meaning in zip(documents.items(), openings, meanings, strict=True):
        caption = one.title or opening
        cut = shorten(caption, _CAPTION_CHARACTERS, placeholder="…")
        caption = caption[:_CAPTION_CHARACTERS] if cut == "…" else cut  # it has no spaces
        article = _Article(one.id, caption, (number, place), seeded_hash(one, seed), meaning)
        yield article, opening_words(replace(one, language=language))


def _by_centrality(words: WordCounts, members: np.ndarray) -> np.ndarray:
    """The rows of the mask `members`, from the most like the others to the least."""
    vectors = unit_vectors(words.counts[members].sign())
    return np.flatnonzero(members)[np.argsort(-(vectors @ vectors.sum(axis=0)), kind="stable")]


def _name(typical: list[str], taken: list[str]) -> str:
    """The first few typical words, and more where those are another domain's name."""
    lengths = range(_NAME_WORDS, _WORDS_SHOWN + 1)
    names = ("_".join(typical[:length])[:_NAME_CHARACTERS] for length in lengths)
    return next((name for name in names if name and name not in taken), f"domain_{len(taken)}")


@dataclass(frozen=True)
class _Chosen:
    """Some of a shard's articles, as a shard."""

    shard: Iterable[Item]
    places: frozenset[int]

    def __iter__(self) -> Iterator[Item]:
        return (one for place, one in enumerate(Members(self.shard)) if place in self.places)


def shards_of(domain: FoundDomain, shards: Sequence[Iterable[Item]]) -> list[Iterable[Item]]:
    """Narrow the shards in which a domain was found to its articles, without reading them."""
    places: dict[int, set[int]] = {}
    for number, place in domain.places:
        places.setdefault(number, set()).add(place)
    return [_Chosen(shards[number], frozenset(chosen)) for number, chosen in places.items()]
