"""Which kinds of word follow which in English: enough to tell a sentence from a word salad.

A word's class is the word itself if it is on our list of cue words, and otherwise its ending.
"""

from collections.abc import Iterable

import numpy as np

from contentmodels.english.cues.ordering import CUE_WORDS, cue_or_ending

_ENDINGS = ("ed", "ing", "ly", "ion", "ment", "er", "al", "ive", "ic", "ous", "ss", "s", "y", "e")
_CLASSES = ("<edge>", "<number>", "<word>", *(f"-{ending}" for ending in _ENDINGS), *CUE_WORDS)
_CLASS_NUMBER = {name: number for number, name in enumerate(_CLASSES)}
_SMOOTHING = 1.0  # added to each pair's observed count, and to its expected one


def _class_of(word: str) -> str:
    return "<number>" if word[0].isdigit() else cue_or_ending(word, _ENDINGS)


def class_pairs(words: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return the classes to the left and to the right of each gap, the edges included."""
    classes = np.array([0, *(_CLASS_NUMBER[_class_of(word)] for word in words), 0])
    return classes[:-1], classes[1:]


def fit_association(sentences: Iterable[list[str]]) -> np.ndarray:
    """Return (classes, classes): the pointwise mutual information of one class after another."""
    counts = np.zeros((len(_CLASSES), len(_CLASSES)))
    for words in sentences:
        np.add.at(counts, class_pairs(words), 1)
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    return np.log((counts + _SMOOTHING) / (expected + _SMOOTHING))
