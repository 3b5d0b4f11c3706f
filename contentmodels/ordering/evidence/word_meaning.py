"""Cues from the shipped word vectors: what a sentence is about, and how near two sentences are.

Stored networks have weights on these vectors, so the table must never change.
"""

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


def _word_vectors(document: Document) -> list[np.ndarray]:
    """For each sentence, (distinct terms, dimensions). Outside English all vectors are zeros."""
    table = word_vectors("en")
    stems = [sorted(set(one)) * (document.language == "en") for one in document.terms]
    sizes = np.cumsum([len(one) or 1 for one in stems])
    return np.split(table.of_stems([stem for one in stems for stem in one or [""]]), sizes[:-1])


def _means(vectors: list[np.ndarray]) -> np.ndarray:
    return unit_rows(np.array([one.sum(axis=0) for one in vectors]))


def sentence_cues(document: Document) -> np.ndarray:
    """Return (n, DIMENSIONS): the direction of each sentence's mean word vector."""
    return 2 * _means(_word_vectors(document))[:, :DIMENSIONS]


def _action(reading: SentenceReading) -> str:
    """The first content word from the first verb on. An instruction opens with its verb."""
    start = reading.verbs[0].start if reading.verbs else 0
    return next(iter(terms(reading.tokens[start:])), "") if reading.is_english else ""


def verb_cues(document: Document) -> np.ndarray:
    """Return (n, VERB_DIMENSIONS): the vector of what happens in each sentence."""
    return 2 * word_vectors("en").of_stems([*map(_action, document.readings)])[:, :VERB_DIMENSIONS]


def pair_cues(document: Document) -> np.ndarray:
    """Return (n, n, PAIR_FAMILIES). The last two match each word of j with its nearest in i."""
    vectors = _word_vectors(document)
    means, words = _means(vectors), np.concatenate(vectors)
    own = unit_rows(means - means.mean(axis=0))
    sizes = np.array([len(one) for one in vectors])
    starts = sizes.cumsum() - sizes
    nearest = np.array([(one @ words.T).max(axis=0) for one in vectors])  # (n, all words)
    related = (nearest - _LEAST_COSINE).clip(min=0) * (nearest < _SAME_WORD)
    features = [
        2 * means @ means.T,
        2 * (own @ own.T + 1 / max(1, len(own) - 1)),  # centring alone makes cosines negative
        8 * np.add.reduceat(related, starts, axis=1) / sizes,
        2 * np.maximum.reduceat(related, starts, axis=1),
    ]
    return np.stack(features, axis=-1, dtype=np.float32) * ~np.eye(len(own), dtype=bool)[..., None]
