"""Break an ordered text into paragraphs, where its topic changes."""

from collections.abc import Collection, Sequence

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.quotations import starts_in_quotation
from contentmodels.ordering.evidence.nearness import cosines

# These are choices of style, and are not fitted.
_BREAK_ABOVE = 0.55  # a change of words, from 0 to 1
_NEVER_ALONE = 1.01  # more than any change of words
_COMFORTABLE = 4  # sentences
_COST_OF_EXTRA_SENTENCE, _COST_OF_ONE_ALONE = 0.3, 0.3
_DECISIVE = 1000.0  # a gain or a cost that no other outweighs
_TYPICAL_COSINE = 0.1  # between neighbours on one topic
_WINDOW = 2  # sentences on either side of a join


def _changes(document: Document) -> np.ndarray:
    """Return (n - 1,): how far the words change at each join, from 0 to 1."""
    near = cosines(document.terms, document.language)
    across = [
        (near[t - 1, t] + near[max(0, t - _WINDOW) : t, t : t + _WINDOW].max()) / 2
        for t in range(1, len(near))
    ]
    return np.exp(-np.array(across) / _TYPICAL_COSINE)


def length_cost(length: int) -> float:
    extra = max(0, length - _COMFORTABLE)
    return _COST_OF_EXTRA_SENTENCE * extra + _COST_OF_ONE_ALONE * (length == 1)


def best_breaks(gains: np.ndarray) -> list[int]:
    """Return where paragraphs start. `gains[t]` is what a break before sentence t + 1 is worth.

    Dynamic programming maximises the gains of the breaks, less the costs of the lengths.
    """
    n = len(gains) + 1
    opening, costs = np.append(0, gains), np.array(list(map(length_cost, range(n, 0, -1))))
    best, last_start = np.zeros(n + 1), [0] * (n + 1)  # for the first so many sentences
    for end in range(1, n + 1):
        values = best[:end] + opening[:end] - costs[n - end :]
        best[end], last_start[end] = values.max(), int(values.argmax())
    starts = [last_start[n]]
    while starts[-1]:
        starts.append(last_start[starts[-1]])
    return starts[::-1]


def paragraph_starts(
    document: Document, topics: Sequence[int] | None, tied: Collection[int], headed: Collection[int]
) -> list[int]:
    """Return the sentences that open a paragraph.

    `topics` has each sentence's topic, if a model knows any. Within one topic, a change of words
    only decides where a long paragraph is cut. The sentences in `tied` stay with their predecessor,
    and those in `headed` stand under a heading.
    """
    n = len(document.sentences)
    if n < 2:
        return [0] * n
    gains = _changes(document) - (_BREAK_ABOVE if topics is None else _NEVER_ALONE)
    for t, is_quoted in enumerate(starts_in_quotation(document.readings)[1:], 1):
        if t in headed:
            gains[t - 1] = _DECISIVE
        elif t in tied or is_quoted:
            gains[t - 1] = -_DECISIVE
        elif topics and topics[t] != topics[t - 1]:
            gains[t - 1] = _DECISIVE
    return best_breaks(gains)
