"""PageRank over the links of an RST tree or of a GraphBank graph."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product

import numpy as np
from scipy import sparse

from contentmodels.discourse.promotion import heads
from contentmodels.graph import pagerank
from contentmodels.io.annotations.records import SegmentLink, Tree


def tree_links(tree: Tree) -> Iterator[SegmentLink]:
    """Link each satellite's head to its nucleus's head, and neighbouring nuclei to each other."""
    head = [range(unit, unit + 1) for unit in heads(tree)]
    for children in tree.children():
        nuclei = [child for child in children if tree.nodes[child].nucleus]
        satellites = [child for child in children if not tree.nodes[child].nucleus]
        for source, target in product(satellites, nuclei[:1]):
            yield SegmentLink(
                head[source], head[target], tree.nodes[source].relation, directed=True
            )
        for source, target in pairwise(nuclei):
            yield SegmentLink(
                head[source], head[target], tree.nodes[source].relation, directed=False
            )


def link_rank(links: Iterable[SegmentLink], size: int) -> np.ndarray:
    """Return each unit's PageRank, with damping 0.85, scaled so that the mean is 1.

    A link between runs goes from each unit of the one to the other, shared among its units.
    """
    edges = []
    for link in links:
        for source, target in product(link.source, link.target):
            edges.append((source, target, 1 / len(link.target)))
            if not link.directed:
                edges.append((target, source, 1 / len(link.source)))
    rows, columns, weights = np.array(edges).reshape(-1, 3).T
    matrix = sparse.csr_array((weights, (rows.astype(int), columns.astype(int))), (size, size))
    return pagerank(matrix) * size
