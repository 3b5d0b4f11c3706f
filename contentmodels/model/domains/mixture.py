"""Notice training articles that are plainly of several domains."""

from collections import Counter
from collections.abc import Sequence

from contentmodels.documents import Document
from contentmodels.errors import warn
from contentmodels.model.domains.clustering import STRAY, find_domains
from contentmodels.model.domains.words import WordCounts, opening_words

_LEAST_SHARE = 0.2  # a smaller domain does a model little harm
_WORDS_SHOWN = 3


def warn_of_domains(documents: Sequence[Document], seed: int) -> None:
    words = WordCounts.of(map(opening_words, documents), documents[0].language)
    labels = find_domains(words, seed=seed)
    largest = Counter(labels[labels != STRAY].tolist()).most_common()
    if sum(size for _, size in largest[1:]) < _LEAST_SHARE * len(documents):
        return
    one, other = (
        f"{size:,} speak of {', '.join(map(repr, words.typical(labels == label, _WORDS_SHOWN)))}"
        for label, size in largest[:2]
    )
    warn(
        f"These articles seem to be of several domains: {one}, and {other}. Topics mean more "
        "within one. See them with `contentmodels domains`, and train a model for each with "
        "--domains auto, or with --by if they are sorted."
    )
