"""Notice an archive that is plainly of several domains."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations

import numpy as np
from scipy import sparse

from contentmodels.documents import Document
from contentmodels.errors import warn
from contentmodels.meaning.encoder import unit_rows
from contentmodels.model.emissions.counts import sum_rows
from contentmodels.model.emissions.spaces import StemSpace
from contentmodels.model.lexicon import document_words
from contentmodels.model.training.clustering import k_means
from contentmodels.text.vectors import unit_vectors

_LEAST_ARTICLES, _LEAST_SHARE = 8, 0.15  # a smaller group is no domain
_APART = 0.5  # the mean cosine between two groups, as a share of that within the looser one
_DIMENSIONS = 6
_GROUP_COUNTS = 2, 3, 4
_WORDS_SHOWN = 3


def warn_of_domains(space: StemSpace, documents: Sequence[Document], seed: int) -> None:
    """Warn if two large groups of articles share far less wording than each has within itself."""
    if len(documents) < 2 * _LEAST_ARTICLES or space.dimensions <= _DIMENSIONS:
        return
    owners = np.repeat(np.arange(len(documents)), [len(one.sentences) for one in documents])
    weights = (sum_rows(owners, len(documents)) @ space.vectors(documents)).sqrt()
    pairs = list(_pairs_of_groups(unit_vectors(weights, np.ones(space.dimensions)), seed))
    if pairs and (closest := min(pairs, key=lambda pair: pair[0]))[0] < _APART:
        one, other = ([documents[i] for i in members] for members in closest[1:])
        warn(
            f"These articles seem to be of several domains: {_described(one, other)}, and "
            f"{_described(other, one)}. Topics mean more within one domain. Give each its own "
            "folder, or its name in a column, and train with --by."
        )


def _pairs_of_groups(
    vectors: sparse.csr_array, seed: int
) -> Iterator[tuple[float, np.ndarray, np.ndarray]]:
    """Cluster articles' unit vectors. Yield how alike two large clusters are, and their rows."""
    from sklearn.utils.extmath import randomized_svd

    left, scales, _ = randomized_svd(vectors, _DIMENSIONS, random_state=seed)
    least = max(_LEAST_ARTICLES, _LEAST_SHARE * len(left))
    for count in _GROUP_COUNTS:
        labels = k_means(unit_rows(left * scales), count, seed, starts=3)
        sizes = np.bincount(labels)
        sums = (sum_rows(labels, len(sizes)) @ vectors).toarray()
        cosines = sums @ sums.T  # (clusters, clusters), summed over their pairs of articles
        within = (cosines.diagonal() - sizes) / np.maximum(sizes * (sizes - 1), 1)
        for one, other in combinations(np.flatnonzero(sizes >= least), 2):
            if (looser := min(within[one], within[other])) > 0:
                between = cosines[one, other] / (sizes[one] * sizes[other])
                rows = np.flatnonzero(labels == one), np.flatnonzero(labels == other)
                yield between / looser, *rows


def _described(group: list[Document], others: list[Document]) -> str:
    ours, theirs = (
        Counter(chain.from_iterable(set(document_words(one)) for one in documents))
        for documents in (group, others)
    )
    words = sorted(ours, key=lambda w: (theirs[w] / len(others) - ours[w] / len(group), w))
    return f"{len(group):,} speak of {', '.join(map(repr, words[:_WORDS_SHOWN]))}"
