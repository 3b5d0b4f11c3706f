"""Name and describe topics that were found, by the words that set each apart."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.reading import SentenceReading
from contentmodels.frozen.masks import NO_TOPIC_NAMES, topics_with_marks
from contentmodels.model.hmm import Hmm
from contentmodels.model.topics.table import MOST_FOUND, OTHER, OTHER_DESCRIPTION, Topics
from contentmodels.text.languages import terms

_NAME_WORDS, _DESCRIPTION_WORDS = 2, 8
_QUOTES = "quotes"
_LEAST_LETTERS = 3


def _article_counts(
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


def _quoting_topics(documents: Sequence[Document], topics: np.ndarray) -> set[int]:
    """Those in which most sentences have a quotation. `topics` has each sentence's."""
    quotes = [bool(reading.quotations) for one in documents for reading in one.readings]
    return set(np.flatnonzero(2 * np.bincount(topics, quotes) > np.bincount(topics)).tolist())


def found_topics(
    hmm: Hmm,
    of_state: np.ndarray,
    documents: Sequence[Document],
    groups: np.ndarray,
    posteriors: Sequence[np.ndarray],
) -> Topics:
    """Name them by the training documents. `of_state` numbers them from 0, with `other` last."""
    of_sentence = of_state[np.concatenate(posteriors).argmax(axis=1)]
    counts = _article_counts(hmm, documents, groups, of_sentence)
    counts = np.pad(counts, [(0, 0), (0, of_state.max() + 1 - counts.shape[1])])
    return _named(hmm, of_state, counts, _quoting_topics(documents, of_sentence))


def topics_of_old_file(hmm: Hmm) -> Topics:
    """A model of format 1 has no topics, and only its counts of words to name them by."""
    of_state = like_states(hmm)
    members = np.eye(of_state.max() + 1)[of_state]
    counts = hmm.word_counts @ members
    quoting = topics_with_marks(hmm.vocabulary.words, counts, hmm.sizes @ members)
    return _named(hmm, of_state, counts, quoting, NO_TOPIC_NAMES)


def _named(
    hmm: Hmm,
    of_state: np.ndarray,
    counts: np.ndarray,
    quoting: Collection[int],
    unfit: Collection[str] = (),
) -> Topics:
    """`counts` is (words, topics)."""
    vocabulary = hmm.vocabulary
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


def like_states(hmm: Hmm) -> np.ndarray:
    """Each state's topic, in an HMM that was learned without any: like words make one."""
    from scipy.cluster.hierarchy import fcluster, linkage

    uses = hmm.word_counts[:, :-1] + 1e-9
    groups = np.arange(hmm.states - 1)
    if len(groups) > MOST_FOUND:
        roots = np.sqrt(uses / uses.sum(axis=0) + 1e-4).T  # of shares, so that rare words count
        roots -= roots.mean(axis=0)
        roots /= np.linalg.norm(roots, axis=1, keepdims=True) + 1e-12
        groups = fcluster(linkage(roots, "ward"), MOST_FOUND, "maxclust")
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups.tolist()))}
    return np.array([*map(numbers.get, groups.tolist()), len(numbers)])
