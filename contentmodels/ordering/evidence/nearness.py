"""Cues that two sentences are on one topic: rare words, and parts of words, in common."""

from collections.abc import Collection, Sequence
from itertools import chain, count, repeat

import numpy as np

from contentmodels.documents import Document
from contentmodels.io.background import background_counts
from contentmodels.text.memo import TokenMemo
from contentmodels.text.tokens import is_word
from contentmodels.text.vectors import holding_matrix

FAMILIES = dict.fromkeys(
    ("rare terms", "letter grams", "all words", "through a third", "nearest to j", "mutual"),
    "running topic",
)
_LETTER_GRAM = 4
_COMMON_COUNT = 100  # a stem this frequent in the background has about no weight


def cosines(rows: Sequence[Collection[str]], language: str | None = None) -> np.ndarray:
    """Return (n, n), with 0 on the diagonal. Keys are weighted by their rarity among the rows.

    With `language`, the keys are stems and are also weighted by their rarity in that language.
    """
    columns = dict(zip(dict.fromkeys(chain.from_iterable(rows)), count(), strict=False))
    holds = holding_matrix(rows, columns)
    weights = np.log((len(rows) + 1) / holds.sum(axis=0))
    if language is not None:
        background = background_counts(language)
        counts = np.fromiter(map(background.get, columns, repeat(0)), int)
        weights *= np.log(2 + _COMMON_COUNT / (1 + counts))
    vectors = holds * weights
    products = vectors @ vectors.T
    lengths = np.sqrt(products.diagonal()) + 1e-9
    return products / lengths / lengths[:, None] * (1 - np.eye(len(rows)))


@TokenMemo
def _letter_grams(stem: str) -> list[str]:
    word = f"^{stem}$"
    return [word[at : at + _LETTER_GRAM] for at in range(len(word) - _LETTER_GRAM + 1)]


def pair_cues(document: Document) -> np.ndarray:
    """Return (n, n, FAMILIES). The factors only bring each near the range from 0 to 1."""
    rare = cosines(document.terms, document.language)
    grams = cosines([list(chain(*_letter_grams.each(stems))) for stems in document.terms])
    near = (rare + grams) / 2
    share = near / (near.sum(axis=0) + 0.05)  # of all that is near to j
    features = [
        2 * np.sqrt(rare),
        2 * np.sqrt(grams),
        4 * cosines([list(filter(is_word, one.lower)) for one in document.readings]),
        4 * np.sqrt(near @ near) * (1 - np.eye(len(near))),
        2 * share,
        3 * np.sqrt(share * share.T),
    ]
    return np.stack(features, axis=-1, dtype=np.float32)
