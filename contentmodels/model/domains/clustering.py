"""Part articles into domains, the kinds of text among them, with no number given.

k-means cuts the articles into many small groups. Two groups then merge if their articles are nearly
as like each other's as those of the looser group are among themselves. So an archive of one kind
ends whole, and a run of reports on one event joins its kind.
"""

import numpy as np
from scipy import sparse

from contentmodels.meaning.encoder import unit_rows
from contentmodels.model.domains.words import WordCounts, meanings_of
from contentmodels.model.emissions.counts import sum_rows
from contentmodels.model.training.clustering import k_means
from contentmodels.text.vectors import unit_vectors, with_values

STRAY = -1
LEAST_ARTICLES = 8  # fewer are no domain

_LEAST_SHARE = 0.002  # nor is a smaller share of a large archive
_ARTICLES_A_GROUP, _MOST_GROUPS = 12, 50  # of the first cut
_LSI_DIMENSIONS = 40
_ALIKE = 0.76  # the mean cosine between two groups that merge, as a share of that within the looser
_CHANCE_ARTICLES = 4  # k-means makes a group of n seem (1 + this / n) times as tight as it is
_AMPLE = 60  # larger groups get the same allowance, or a large archive of one kind would split
_LEAST_FIT = 0.3  # a stray's mean cosine with its domain, as a share of the usual one
_ENCODER_WEIGHT, _VECTORS_WEIGHT = 0.25, 0.6
_MERGING_ROUNDS, _SETTLING_ROUNDS = 2, 4
_TINY = 1e-9


def find_domains(
    given: WordCounts, count: int | None = None, seed: int = 0, meanings: np.ndarray | None = None
) -> np.ndarray:
    """Return each article's domain, numbered from 0, or `STRAY`.

    `count` fixes the number of domains. Word vectors help the first cut, and an encoder's
    `meanings`, (articles, dimensions), also to place articles. Words alone decide what merges.
    """
    counts = given.counts
    holding = np.bincount(counts.indices, minlength=counts.shape[1])
    shared = counts[:, holding > 1]
    usable = np.diff(shared.indptr) > 0
    labels = np.where(usable, 0, STRAY)
    if (n := int(usable.sum())) < 2 * (1 if count else LEAST_ARTICLES):
        return np.where(np.diff(counts.indptr) > 0, 0, STRAY)
    idf = 1 + np.log((n + 1) / (holding[holding > 1] + 0.5))
    shared = shared[usable]
    words = unit_vectors(with_values(shared, 1 + np.log(shared.data)), idf)
    by_vectors = _centred(meanings_of(counts[usable], given.stems, given.language))
    reduced, placing = np.hstack([_lsi(words, seed), _VECTORS_WEIGHT * by_vectors]), words
    if meanings is not None:
        centred = _centred(meanings[usable])
        reduced = np.hstack([reduced, centred])
        placing = sparse.csr_array(sparse.hstack([words, _ENCODER_WEIGHT * centred]))
    least = max(LEAST_ARTICLES, _LEAST_SHARE * n)
    pieces = min(n // _ARTICLES_A_GROUP + 2, _MOST_GROUPS)
    if count:
        least, pieces = 1, min(max(pieces, 2 * count), n)
    groups = k_means(reduced, pieces, seed, starts=2)
    for _ in range(_MERGING_ROUNDS):
        groups = _settled(placing, _merged(words, groups, count), least, count or 1)
    labels[usable] = np.where(_strays(words, groups), STRAY, groups)
    return labels


def _lsi(words: sparse.csr_array, seed: int) -> np.ndarray:
    from sklearn.utils.extmath import randomized_svd

    dimensions = min(_LSI_DIMENSIONS, words.shape[0] // 4 + 2, *words.shape)
    left, scales, _ = randomized_svd(words, dimensions, n_iter=3, random_state=seed)
    return unit_rows(left * scales)


def _centred(rows: np.ndarray) -> np.ndarray:
    return unit_rows(rows - rows.mean(axis=0))


def _numbered(groups: np.ndarray) -> np.ndarray:
    return np.unique(groups, return_inverse=True)[1]


def _merged(words: sparse.csr_array, groups: np.ndarray, count: int | None) -> np.ndarray:
    """Merge alike groups, the nearest first, until none are left or only `count` groups are."""
    groups = _numbered(groups)
    sizes = np.bincount(groups).astype(float)
    sums = sum_rows(groups, len(sizes)) @ words
    cosines = (sums @ sums.T).toarray()  # (groups, groups), summed over their pairs of articles
    while len(sizes) > (count or 1):
        within = np.maximum((cosines.diagonal() - sizes) / np.maximum(sizes**2 - sizes, 1), _TINY)
        between = cosines / np.outer(sizes, sizes)
        smaller = np.minimum.outer(sizes, sizes)
        by_chance = 1 + _CHANCE_ARTICLES / smaller.clip(max=_AMPLE)
        looser = np.minimum.outer(within, within) / by_chance
        pairs = np.triu(np.ones_like(between, bool), 1)
        if (alike := pairs & (between >= _ALIKE * looser)).any():
            nearness = np.where(alike, between / np.sqrt(np.outer(within, within)), -np.inf)
        elif count:  # as by Ward's rule, small groups give way before two large ones join
            nearness = np.where(pairs, between / looser / smaller, -np.inf)
        else:
            break
        kept, gone = np.unravel_index(nearness.argmax(), nearness.shape)
        numbers = np.arange(len(sizes))
        numbers = _numbered(np.where(numbers == gone, kept, numbers))
        joining = np.eye(len(sizes) - 1)[numbers]  # (groups, groups - 1)
        groups, sizes, cosines = numbers[groups], sizes @ joining, joining.T @ cosines @ joining
    return groups


def _cosines(vectors: sparse.csr_array, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each article's mean cosine with each group's other articles, and each group's own mean.

    They are (articles, groups) and (groups,).
    """
    sizes = np.bincount(groups)
    own = np.eye(len(sizes))[groups]
    totals = vectors @ (sum_rows(groups, len(sizes)) @ vectors).toarray().T
    means = (totals - own * vectors.power(2).sum(axis=1)[:, None]) / np.maximum(sizes - own, 1)
    return means, np.maximum((own * means).sum(axis=0) / sizes, _TINY)


def _settled(
    vectors: sparse.csr_array, groups: np.ndarray, least: float, fewest: int
) -> np.ndarray:
    """Move each article to its nearest group of `least` articles, while `fewest` groups remain."""
    for _ in range(_SETTLING_ROUNDS):
        sizes = np.bincount(groups)
        means, within = _cosines(vectors, groups)
        nearness = np.where(sizes >= min(least, sizes.max()), means / np.sqrt(within), -np.inf)
        if (moved := _numbered(nearness.argmax(axis=1))).max() + 1 < fewest:
            break
        groups = moved
    return groups


def _strays(words: sparse.csr_array, groups: np.ndarray) -> np.ndarray:
    means, within = _cosines(words, groups)
    fits = means[np.arange(len(groups)), groups] / within[groups]
    return (fits < _LEAST_FIT) & (np.bincount(groups)[groups] > 1)
