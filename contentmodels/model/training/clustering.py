"""The first guess at states: clusters of sentences."""

import numpy as np
from scipy import sparse

from contentmodels.meaning.encoder import unit_rows
from contentmodels.model.vocabulary import Encoded
from contentmodels.progress import silencing

_LSI_DIMENSIONS = 50
_POSITION_WEIGHT = 2.0


def _sentence_counts(encoded: Encoded, items: np.ndarray) -> sparse.csr_array:
    columns = np.unique(items, return_inverse=True)[1]
    return sparse.csr_array((np.ones(len(items)), (encoded.owners, columns)))


def complete_link_tree(encoded: Encoded, vocabulary_size: int) -> np.ndarray:
    """Merge sentences by complete link over the cosine of their word bigrams. Quadratic."""
    from sklearn.cluster import linkage_tree
    from sklearn.metrics.pairwise import cosine_distances

    bigrams = _sentence_counts(encoded, encoded.previous * vocabulary_size + encoded.words)
    return linkage_tree(cosine_distances(bigrams), linkage="complete", affinity="precomputed")[0]


def cut_tree(merges: np.ndarray, clusters: int) -> np.ndarray:
    """Label each sentence by its cluster, once the merges have left that many."""
    leaves = len(merges) + 1
    root = np.arange(2 * leaves - 1)
    for step in reversed(range(max(0, leaves - clusters))):
        root[merges[step]] = root[leaves + step]
    return np.unique(root[:leaves], return_inverse=True)[1]


def large_clusters(labels: np.ndarray, min_size: int) -> tuple[np.ndarray, int]:
    """Make a state of each large cluster, and of all others together the last, insertion state.

    Return each sentence's state and the number of states.
    """
    large = np.bincount(labels) >= min_size
    count = int(large.sum())
    return np.where(large, np.cumsum(large) - 1, count)[labels], count + 1


@silencing("gensim.models.lsimodel", "gensim.models.tfidfmodel", "gensim.matutils", "gensim.utils")
def sentence_vectors(encoded: Encoded, seed: int) -> np.ndarray:
    """Return each sentence's unit LSI vector, followed by its relative position."""
    from gensim.matutils import corpus2csc
    from gensim.models import LsiModel, TfidfModel

    counts = _sentence_counts(encoded, encoded.words)
    cells = list(zip(counts.indices.tolist(), counts.data.tolist(), strict=True))
    bags = [cells[a:b] for a, b in zip(counts.indptr[:-1], counts.indptr[1:], strict=True)]
    weighted = list(TfidfModel(bags, smartirs="ltc")[bags])
    words = counts.shape[1]
    lsi = LsiModel(
        weighted,  # not the sparse matrix, for which gensim does not pass its seed on
        num_topics=min(_LSI_DIMENSIONS, words, len(bags)),
        id2word={word: str(word) for word in range(words)},
        chunksize=len(bags),
        extra_samples=20,
        random_seed=seed,
    )
    vectors = unit_rows(corpus2csc(weighted, words, num_docs=len(bags)).T @ lsi.projection.u)
    return np.column_stack([vectors, _POSITION_WEIGHT * encoded.positions]).astype(np.float32)


def k_means(
    vectors: np.ndarray,
    clusters: int,
    seed: int,
    *,
    starts: int = 1,
    learn_from: np.ndarray | None = None,
) -> np.ndarray:
    """Label each row by its cluster. With the mask `learn_from`, only those rows shape them."""
    from sklearn.cluster import KMeans

    known = vectors if learn_from is None else vectors[learn_from]
    clusters = min(clusters, len(np.unique(known[:2000].round(4), axis=0)))
    fitted = KMeans(clusters, n_init=starts, max_iter=20, random_state=seed).fit(known)
    return fitted.labels_ if learn_from is None else fitted.predict(vectors)
