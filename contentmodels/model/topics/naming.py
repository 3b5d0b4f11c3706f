"""Name and describe topics that were found, by the words that set each apart."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.cues.topics import NO_NAMES
from contentmodels.english.reading import SentenceReading
from contentmodels.frozen.masks import topics_with_marks
from contentmodels.model.hmm import Hmm
from contentmodels.model.topics.table import MOST_FOUND, OTHER, OTHER_DESCRIPTION, Topics
from contentmodels.text.languages import terms

_NAME_WORDS, _DESCRIPTION_WORDS = 2, 8
_QUOTES = "quotes"
_LEAST_LETTERS = 3


def article_counts(
    hmm: Hmm, documents: Sequence[Document], groups: np.ndarray, topics: np.ndarray
) -> np.ndarray:
    """(words, topics): how many articles use each word in each topic, other than in a name.

    `topics` has each sentence's topic. Names, and words that one article repeats, tell of one
    event. What many articles share tells of a kind of fact.
    """
    sentences = (
        (reading, group)
        for document, group in zip(documents, groups.tolist(), strict=True)
        for reading in document.readings
    )
    uses = {
        (word, topic, group)
        for (reading, group), topic in zip(sentences, topics.tolist(), strict=True)
        for word in _telling_words(reading)
    }
    counts = Counter((word, topic) for word, topic, _ in uses)
    columns = range(topics.max() + 1)
    return np.array([[counts[word, topic] for topic in columns] for word in hmm.vocabulary.words])


def _telling_words(reading: SentenceReading) -> list[str]:
    """Those that are no part of a name or a near day, and report no speech."""
    spans = [*reading.names, *(one for one in reading.times if one.is_near_day)]
    others = set(reading.attributions).union(*(range(one.start, one.end) for one in spans))
    return [word for at, word in enumerate(reading.pooled) if at not in others]


def quoting_topics(documents: Sequence[Document], topics: np.ndarray) -> set[int]:
    """Those in which most sentences have a quotation. `topics` has each sentence's."""
    quotes = [bool(reading.quotations) for one in documents for reading in one.readings]
    return set(np.flatnonzero(2 * np.bincount(topics, quotes) > np.bincount(topics)).tolist())


def named_by_words(
    hmm: Hmm, of_state: np.ndarray, counts: np.ndarray | None = None, quoting: Collection[int] = ()
) -> Topics:
    """`of_state` numbers the topics from 0, with `other` last. `counts` is (words, topics).

    By default the counts are the HMM's own, which is all that a stored model has.
    """
    members = np.eye(of_state.max() + 1)[of_state]
    own, unfit = hmm.word_counts @ members, NO_NAMES if counts is None else ()
    counts = (
        own if counts is None else np.pad(counts, [(0, 0), (0, own.shape[1] - counts.shape[1])])
    )
    vocabulary = hmm.vocabulary
    if vocabulary.is_frozen:
        quoting = topics_with_marks(vocabulary.words, own, hmm.sizes @ members)
    names: list[str] = []
    descriptions, taken = [], set[str]()
    for topic, ranked in enumerate(vocabulary.typical(counts, 3 * _DESCRIPTION_WORDS)[:-1]):
        words: dict[str, str] = {}  # by their stems
        for word in (word for word in ranked if _can_name(word) and word not in unfit):
            words.setdefault("".join(terms([word], vocabulary.language)), word)
        choices = ({_QUOTES: _QUOTES} if topic in quoting else {}) | words
        stems = [stem for stem in choices if stem not in taken][:_NAME_WORDS]
        taken.update(set(stems) - {_QUOTES})
        name = "_".join(choices[stem] for stem in stems)
        names.append(name if name not in ("", OTHER, *names) else f"topic_{topic + 1}")
        descriptions.append(
            ", ".join([*words.values()][:_DESCRIPTION_WORDS]) or "no words of its own"
        )
    return Topics((*names, OTHER), (*descriptions, OTHER_DESCRIPTION), of_state)


def _can_name(word: str) -> bool:
    """Abbreviations do not say what a sentence is about."""
    return not word.isascii() or (len(word) >= _LEAST_LETTERS and word.isalpha())


def of_like_states(hmm: Hmm) -> Topics:
    """Give topics to an HMM that was learned without any: group states that use like words."""
    from scipy.cluster.hierarchy import fcluster, linkage

    uses = hmm.word_counts[:, :-1] + 1e-9
    groups = np.arange(hmm.states - 1)
    if len(groups) > MOST_FOUND:
        roots = np.sqrt(uses / uses.sum(axis=0) + 1e-4).T  # of shares, so that rare words count
        roots -= roots.mean(axis=0)
        roots /= np.linalg.norm(roots, axis=1, keepdims=True) + 1e-12
        groups = fcluster(linkage(roots, "ward"), MOST_FOUND, "maxclust")
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups.tolist()))}
    return named_by_words(hmm, np.array([*map(numbers.get, groups.tolist()), len(numbers)]))
