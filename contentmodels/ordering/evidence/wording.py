"""What each sentence alone says about its place: its cue words, its form and its findings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import log, log1p

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.cues.ordering import CUE_WORDS, cue_or_ending
from contentmodels.english.reading import SentenceReading, find_together
from contentmodels.ordering.evidence import chronology
from contentmodels.text.marks import is_finished
from contentmodels.text.masking import DATE, NAME, NUMBER
from contentmodels.text.memo import TokenMemo
from contentmodels.text.vectors import holding_matrix

FAMILY = "wording"

_MASKS, _ENDINGS = (NAME, NUMBER, DATE), ("ed", "ing", "ly", "s")
SHAPES = (*CUE_WORDS, *_MASKS, *(f"-{ending}" for ending in _ENDINGS), "<word>")
_SHAPE_COLUMNS = {shape: column for column, shape in enumerate(SHAPES)}
_OPENING_TOKENS = 4
_IMPERATIVE = 0, "present"  # the place and the tense of such a verb
PLACES = ("anywhere", "first", "among the first")
WORD_FAMILIES = {f"{shape} {place}": FAMILY for place in PLACES for shape in SHAPES}

_FEATURES = {
    FAMILY: "log length, length, token length, no final mark, colon, "
    "commas, definite articles, other articles, "
    "past, present, modal, perfect, passive, opens with a verb",
    "names": "name in full, described name, person, organisation, place",
    "references": "he, she, it, they, name, definite, specified, demonstrative, bare, "
    "opening pronoun, opening name, opening definite, opening demonstrative, opening connective, "
    "contrast, addition, consequence, sequel, shift, example",
    "quotations": "opens quoted, ends quoted, starts inside, ends inside, speaker, pronoun speaks",
    chronology.FAMILY: ", ".join([*chronology.KINDS, "opens with a time"]),
}
# Each feature's name, in the order of the columns, with its family.
FAMILIES = {name: family for family, names in _FEATURES.items() for name in names.split(", ")}


@TokenMemo
def _shape(word: str) -> str:
    return word if word in _MASKS else cue_or_ending(word, _ENDINGS)


def word_cues(document: Document) -> np.ndarray:
    """(sentences, WORD_FAMILIES): which cue words, masks and endings each has, and where."""
    cells = []
    for reading in document.readings:
        shapes = list(_shape.each(reading.masked))
        opening = shapes[reading.opens_quoted :][:_OPENING_TOKENS]
        cells += [shapes, opening[:1], opening]
    return holding_matrix(cells, _SHAPE_COLUMNS).reshape(len(document.readings), len(WORD_FAMILIES))


def phrases(stems: list[str]) -> list[str]:
    """A sentence's stems, and its pairs of neighbouring ones."""
    return [*stems, *map(" ".join, pairwise(stems))]


def phrase_cues(document: Document, columns: Mapping[str, int]) -> np.ndarray:
    """(sentences, columns): which of a network's phrases each has."""
    is_read = bool(columns) and document.language == "en"
    return holding_matrix([phrases(stems) if is_read else [] for stems in document.stems], columns)


def _form(reading: SentenceReading) -> dict[str, float]:
    """The constants only bring each feature near the range from -1 to 1."""
    tokens, classes, size = reading.tokens, reading.classes, max(1, len(reading.tokens))
    return {
        "log length": log(size) - 3,
        "length": min(size, 80) / 40,
        "token length": min(sum(map(len, tokens)) / size, 10) / 2 - 2,
        "no final mark": not is_finished(reading.text),
        "colon": tokens[-1:] == [":"],
        "commas": log1p(tokens.count(",")),
        "definite articles": log1p(classes.count("d", 1)),
        "other articles": log1p(classes.count("a")),
        "opens with a verb": any((one.start, one.tense) == _IMPERATIVE for one in reading.verbs),
        "opens quoted": reading.opens_quoted,
        "ends quoted": any(one.end == size - 1 for one in reading.quotations),
        "opens with a time": chronology.opens_with_time(reading),
    }


def _findings(reading: SentenceReading) -> Iterator[str]:
    """Yield a feature's name for each finding that counts towards it."""
    for verb in reading.verbs[:1]:
        yield from [verb.tense, *["perfect"] * verb.is_perfect, *["passive"] * verb.is_passive]
    for name in reading.names:
        yield from [name.kind, *["name in full"] * (len(name.words) > 1)]
        yield from ["described name"] * name.is_described
    for one in reading.references:
        if one.form in ("pronoun", "connective"):
            yield one.key
        else:
            yield "specified" if one.is_specified else one.form if one.key else "bare"
        if one.start < 2 and not one.is_specified:
            yield f"opening {one.form}"
    for quotation in reading.quotations:
        yield from ["starts inside"] * (not quotation.is_opened)
        yield from ["ends inside"] * (not quotation.is_closed)
    for speaker in reading.speakers:
        yield "pronoun speaks" if reading.classes[speaker.start] == "P" else "speaker"
    yield from (time.kind for time in reading.times)


def features_of(reading: SentenceReading) -> dict[str, float]:
    """A finding counts as 1, and each further one for less."""
    found = defaultdict(float, _form(reading))
    for name in _findings(reading):
        found[name] += 1 / (1 + 2 * found[name])
    return found


def sentence_cues(document: Document) -> np.ndarray:
    """Return (sentences, FAMILIES)."""
    find_together(document.readings)
    rows = map(features_of, document.readings)
    return np.array([list(map(row.__getitem__, FAMILIES)) for row in rows], np.float32)
