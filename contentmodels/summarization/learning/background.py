"""What is known of English words before any text is read: how common each is."""

from collections.abc import Iterable
from itertools import repeat

import numpy as np

from contentmodels.io.background import background_counts


def general_frequencies(stems: Iterable[str], language: str) -> np.ndarray:
    return np.fromiter(map(background_counts(language).get, stems, repeat(0)), float)


def background_idf(stems: Iterable[str], language: str) -> np.ndarray:
    """log((2 + the commonest stem's count) / (1 + this stem's count)): flat outside English."""
    commonest = max(background_counts(language).values(), default=0)
    return np.log((2 + commonest) / (1 + general_frequencies(stems, language)))
