"""Cues from the shipped word vectors: what a sentence is about, and how near two sentences are.

Stored networks have weights on these vectors, so the table must never change.
"""

from functools import lru_cache
from itertools import chain

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.reading import SentenceReading
from contentmodels.meaning.encoder import unit_rows
from contentmodels.meaning.word_vectors import word_vectors
from contentmodels.text.languages import terms

FAMILY = "word meaning"
DIMENSIONS = 96  # the first principal components of the table
SENTENCE_FAMILIES = {f"dimension {number}": FAMILY for number in range(DIMENSIONS)}
VERB_DIMENSIONS = 64
VERB_FAMILIES = {f"verb dimension {number}": FAMILY for number in range(VERB_DIMENSIONS)}
PAIR_FAMILIES = dict.fromkeys(
    ("cosine", "cosine within the set", "related words", "most related word"), FAMILY
)

_LEAST_COSINE, _SAME_WORD = 0.25, 0.98  # words are related between these two


@lru_cache(maxsize=1)  # the cues of sentences and those of pairs both ask
def _word_vectors(stems: tuple[tuple[str, ...], ...]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the vectors of all stems, where each sentence's start, and each sentence's mean."""
    words = word_vectors("en").of_stems(list(chain.from_iterable(stems)))
    starts = np.cumsum([0, *map(len, stems[:-1])])
    return words, starts, unit_rows(np.add.reduceat(words, starts))


def _stems(document: Document) -> tuple[tuple[str, ...], ...]:
    """Each sentence's distinct terms. Where it has none in English, "" has a vector of zeros."""
    is_english = document.language == "en"
    return tuple(tuple(sorted(set(one))) if one and is_english else ("",) for one in document.terms)


def sentence_cues(document: Document) -> np.ndarray:
    """Return (n, DIMENSIONS): the direction of each sentence's mean word vector."""
    return 2 * _word_vectors(_stems(document))[2][:, :DIMENSIONS]


def _action(reading: SentenceReading) -> str:
    """The first content word from the first verb on. An instruction opens with its verb."""
    start = reading.verbs[0].start if reading.verbs else 0
    return next(iter(terms(reading.tokens[start:])), "") if reading.is_english else ""


def verb_cues(document: Document) -> np.ndarray:
    """Return (n, VERB_DIMENSIONS): the vector of what happens in each sentence."""
    return 2 * word_vectors("en").of_stems([*map(_action, document.readings)])[:, :VERB_DIMENSIONS]


def pair_cues(document: Document) -> np.ndarray:
    """Return (n, n, PAIR_FAMILIES). The last two match each word of j with its nearest in i."""
    words, starts, means = _word_vectors(_stems(document))
    own = unit_rows(means - means.mean(axis=0))
    ends = np.append(starts[1:], len(words))
    spans, sizes = map(slice, starts.tolist(), ends.tolist()), ends - starts
    nearest = np.array([(words[one] @ words.T).max(axis=0) for one in spans])  # (n, all words)
    related = (nearest - _LEAST_COSINE).clip(min=0) * (nearest < _SAME_WORD)
    features = [
        2 * means @ means.T,
        2 * (own @ own.T + 1 / max(1, len(own) - 1)),  # centring alone makes cosines negative
        8 * np.add.reduceat(related, starts, axis=1) / sizes,
        2 * np.maximum.reduceat(related, starts, axis=1),
    ]
    return np.stack(features, axis=-1, dtype=np.float32) * ~np.eye(len(own), dtype=bool)[..., None]
