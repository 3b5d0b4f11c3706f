"""The evidence for a sentence's zone: named features, and measurements of its surroundings."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.citations import PLACEHOLDERS, normal_tokens, with_citations
from contentmodels.english.cues import zoning as cues
from contentmodels.english.headings import heading_kind
from contentmodels.english.reading import SentenceReading
from contentmodels.english.verbs import Verb
from contentmodels.frozen.citations import with_citations as old_citations
from contentmodels.frozen.verbs import first_verb as old_first_verb
from contentmodels.frozen.zoning import found_classes as old_classes
from contentmodels.text import languages
from contentmodels.text.tokens import is_word
from contentmodels.zoning.sections import Sections, sections_of

_BUCKETS = (1, 2, 3, 5, 8, 13, 21, 34)
_PAIRED_CUES = 10  # the first cues of a sentence, which are taken two by two
_FAR = 40  # sentences; distances are capped
_WINDOWS = (2, 6, 15)
# Signs of whose work a stretch of text is about.
_SIGNS = ({"WE", "OUR"}, {"CITE"}, {"AUTHOR", "THEY", "THEIR"}, {"EQN", "CREF"}, {"BUT", "FAIL"})
N_MEASURES = len(_SIGNS) * (2 + 2 * len(_WINDOWS) + 2)


@dataclass(frozen=True)
class _Reading:
    words: list[str]  # stems, placeholders and marks
    classes: list[str]  # the same, with each cue word replaced by its class
    cues: list[str]
    verb: Verb
    opens_in_lower_case: bool

    @property
    def agent(self) -> str:
        return next((cue for cue in self.cues if cue in cues.AGENTS), "nobody")


@dataclass(frozen=True)
class Evidence:
    """One entry for each sentence of the running text; `body` holds their indices."""

    body: list[int]
    words: list[list[str]]  # features of its own wording
    marks: list[list[str]]  # place, heading, verb, agent, and the cues around it
    measures: np.ndarray  # (sentences, N_MEASURES)
    joints: np.ndarray  # the kind of break before it, as the chain numbers them


def first_verb(reading: SentenceReading) -> Verb:
    return next(iter(reading.verbs), Verb(0, 0, "none"))


def evidence_of(document: Document, is_frozen: bool = False) -> Evidence:
    """Read a document that has at least one sentence."""
    sections = sections_of(document)
    cite = old_citations if is_frozen else with_citations
    normal = [normal_tokens(document.sentences[index].text, cite) for index in sections.body]
    authors = set().union(*(names for _, names in normal))
    readings = [_read(tokens, authors, document.language, is_frozen) for tokens, _ in normal]
    places = _place_marks(sections, readings)
    runs_on = [reading.opens_in_lower_case for reading in readings]
    return Evidence(
        sections.body,
        [_word_features(reading) for reading in readings],
        [[*marks, *_sentence_marks(readings, i)] for i, marks in enumerate(places)],
        _measures(sections, readings),
        np.select([sections.opens_section, runs_on, sections.opens_paragraph], [3, 0, 2], 1),
    )


def _read(tokens: list[str], authors: set[str], language: str, is_frozen: bool) -> _Reading:
    """`tokens` are `normal_tokens`, among which a citation reads as a name."""
    if is_frozen:
        verb, of_findings = old_first_verb(tokens), old_classes(tokens, authors)
    else:
        reading = SentenceReading(" ".join(tokens), tokens, language == "en")
        verb, of_findings = first_verb(reading), cues.found_classes(reading, authors)
    stems, by_stem = iter(languages.stems(tokens, language)), cues.stem_classes()
    words, classes = [], []
    for at, token in enumerate(tokens):
        word, own = next(stems) if is_word(token) else token, of_findings.get(at)
        if token in PLACEHOLDERS or own == "AUTHOR":
            word = token if token in PLACEHOLDERS else "AUTHOR"
        words.append(word)
        classes.append(own or cues.FORM_CLASS.get(token.lower()) or by_stem.get(word, word))
    found = [name for name in classes if name in cues.CLASSES]
    return _Reading(words, classes, found, verb, "".join(tokens[:1]).islower())


def _word_features(reading: _Reading) -> list[str]:
    words, classes = ["^", *reading.words], ["^", *reading.classes]
    verb = reading.verb.start
    features = [
        *reading.words,
        *map(" ".join, pairwise(words)),
        *map(" ".join, pairwise(classes)),
        *(" ".join(classes[i : i + 3]) for i in range(len(classes) - 2)),
        *(f"{a}..{b}" for a, b in combinations(reading.cues[:_PAIRED_CUES], 2)),
        *(f"subject={word}" for word in reading.classes[max(0, verb - 5) : verb]),
        *(f"verb={word}" for word in reading.words[verb : verb + 3]),
    ]
    return list(dict.fromkeys(features))


def _sentence_marks(readings: list[_Reading], i: int) -> list[str]:
    reading, verb = readings[i], readings[i].verb
    marks = [
        f"length={_bucket(len(reading.words) // 4)}",
        f"tense={verb.tense} {verb.is_perfect}",
        f"voice={verb.tense} {verb.is_passive}",
        f"agent={reading.agent} {verb.tense}",
        *(f"cue={cue}" for cue in reading.cues),
    ]
    for side, j in (("before", i - 1), ("after", i + 1)):
        if 0 <= j < len(readings):
            marks.append(f"{side} agent={readings[j].agent}")
            marks += [f"{side}={cue}" for cue in readings[j].cues]
    return list(dict.fromkeys(marks))


def _place_marks(sections: Sections, readings: list[_Reading]) -> Iterator[list[str]]:
    """Each sentence's place in the paper, in its kind of section, and in its paragraph."""
    kinds, size = {name: heading_kind(name) for name in set(sections.headings)}, len(readings)
    section, paragraph = _blocks(sections.opens_section), _blocks(sections.opens_paragraph)
    for i, reading in enumerate(readings):
        kind, share = kinds[sections.headings[i]], (i + 0.5) / size
        yield [
            f"place={int(share * 10)}",
            f"place={int(share * 4)} {reading.agent}",
            f"start={_bucket(i)}",
            f"end={_bucket(size - 1 - i)}",
            f"section={kind}",
            f"section={kind} {reading.agent}",
            f"section={kind} start {_bucket(i - section[0][i])}",
            f"section={kind} end {_bucket(section[1][i] - 1 - i)}",
            f"paragraph={min(i - paragraph[0][i], 2)} {i + 1 == paragraph[1][i]}",
        ]


def _bucket(count: int) -> int:
    return bisect_right(_BUCKETS, count)


def _blocks(opens: list[bool]) -> tuple[np.ndarray, np.ndarray]:
    """The start and the end of the block that each sentence is in."""
    edges, number = np.append(np.flatnonzero(opens), len(opens)), np.cumsum(opens) - 1
    return edges[number], edges[number + 1]


def _measures(sections: Sections, readings: list[_Reading]) -> np.ndarray:
    """How dense each sign is around a sentence, and how far off the nearest one is."""
    signs = np.array([[not sign.isdisjoint(one.cues) for sign in _SIGNS] for one in readings])
    at, size = np.arange(len(signs)), len(signs)
    ranges = [_blocks(sections.opens_paragraph), _blocks(sections.opens_section)]
    for width in _WINDOWS:
        ranges += [(np.maximum(at - width, 0), at), (at + 1, np.minimum(at + 1 + width, size))]
    totals = np.vstack([np.zeros(len(_SIGNS)), signs.cumsum(axis=0)])
    densities = [(totals[b] - totals[a]) / np.maximum(b - a, 1)[:, None] for a, b in ranges]
    last = np.maximum.accumulate(np.where(signs, at[:, None], -_FAR))
    following = np.minimum.accumulate(np.where(signs, at[:, None], size + _FAR)[::-1])[::-1]
    gaps = np.minimum(np.hstack([at[:, None] - last, following - at[:, None]]), _FAR)
    return np.hstack([*densities, 1 - np.log1p(gaps) / np.log1p(_FAR)])
