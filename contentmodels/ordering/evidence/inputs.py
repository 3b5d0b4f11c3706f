"""The cue network's inputs: named groups of cues, and named terms of a domain's evidence.

A network stores the names of the inputs that it was trained with, and is given only those. To add
an input, add a name to one of the tables here and train a network. Stored networks depend on what
an existing name computes: to change that, move the old definition to `frozen/`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from contentmodels.documents import Document
from contentmodels.io.modelfile import State
from contentmodels.ordering.evidence import chronology, nearness, roles, word_meaning, wording
from contentmodels.ordering.evidence.terms import DomainEvidence, TermEvidence

_TYPICAL_SENTENCES, _MANY_SENTENCES = 10, 40  # larger sets all look alike to the network


class CueGroup(NamedTuple):
    """`families` gives each feature's family, the name under which an explanation reports it."""

    families: Mapping[str, str]
    compute: Callable[[Document], np.ndarray]


class TermInput(NamedTuple):
    """How many features a term has, and whether they are multiplied by the term's weight."""

    sentence_features: int
    pair_features: int
    weighted: bool


WORD_CUES = {"cue words": CueGroup(wording.WORD_FAMILIES, wording.word_cues)}
SENTENCE_CUES = {
    "reading": CueGroup(wording.FAMILIES, wording.sentence_cues),
    "word vectors": CueGroup(word_meaning.SENTENCE_FAMILIES, word_meaning.sentence_cues),
    "verb vectors": CueGroup(word_meaning.VERB_FAMILIES, word_meaning.verb_cues),
    "progress": CueGroup(chronology.PROGRESS_FAMILIES, chronology.progress_cues),
}
PAIR_CUES = {
    "roles": CueGroup(roles.FAMILIES, roles.pair_cues),
    "times": CueGroup(chronology.FAMILIES, chronology.pair_cues),
    "nearness": CueGroup(nearness.FAMILIES, nearness.pair_cues),
    "word vectors": CueGroup(word_meaning.PAIR_FAMILIES, word_meaning.pair_cues),
}
TERM_INPUTS = {"states": TermInput(2, 1, True), "position": TermInput(4, 0, False)}


def _groups(names: Iterable[str], present: Mapping[str, CueGroup]) -> Iterator[CueGroup]:
    for name in names:
        if name in present:
            yield present[name]
        else:  # the network is from an older file
            from contentmodels.frozen.ordering.groups import GROUPS

            yield CueGroup(*GROUPS[name])


@dataclass(frozen=True)
class Cues:
    """All that the network reads from n sentences themselves."""

    words: np.ndarray  # (n, cue words + phrases)
    sentences: np.ndarray  # (n, features)
    pairs: np.ndarray  # (n, n, features)


@dataclass(frozen=True, eq=False)
class Inputs:
    """The names of one network's inputs. A new network takes all the groups that there are.

    `phrases` are the stems and pairs of stems that it knows, beside the cue words. They tell what
    usually happens early and late where no domain does, and are blanked out where one does.
    """

    sentence_cues: tuple[str, ...] = tuple(SENTENCE_CUES)
    pair_cues: tuple[str, ...] = tuple(PAIR_CUES)
    terms: tuple[str, ...] = tuple(TERM_INPUTS)
    phrases: tuple[str, ...] = ()
    word_cues: tuple[str, ...] = tuple(WORD_CUES)

    @cached_property
    def word_group(self) -> CueGroup:
        [group] = _groups(self.word_cues, WORD_CUES)
        return group

    @cached_property
    def _phrase_columns(self) -> dict[str, int]:
        return {phrase: column for column, phrase in enumerate(self.phrases)}

    @cached_property
    def cue_groups(self) -> tuple[list[CueGroup], list[CueGroup]]:
        return (
            list(_groups(self.sentence_cues, SENTENCE_CUES)),
            list(_groups(self.pair_cues, PAIR_CUES)),
        )

    def _families(self) -> list[list[str]]:
        """The family of each column of `Cues.sentences`, and of `Cues.pairs`."""
        return [[f for group in part for f in group.families.values()] for part in self.cue_groups]

    @property
    def cue_families(self) -> list[str]:
        of_sentences, of_pairs = self._families()
        return list(dict.fromkeys([wording.FAMILY, *of_sentences, *of_pairs]))

    @property
    def widths(self) -> tuple[int, int]:
        """The number of inputs that `arrays` gives for a sentence, and for a pair."""
        sentence_cues, pair_cues = map(len, self._families())
        terms = [TERM_INPUTS[name] for name in self.terms]
        of_terms = sum(1 + term.sentence_features for term in terms)
        return (
            2 * sentence_cues + 2 * pair_cues + of_terms + len(("set size", "has a domain")),
            pair_cues + sum(1 + term.pair_features for term in terms),
        )

    def cues(self, document: Document) -> Cues:
        sentences, pairs = ([one.compute(document) for one in part] for part in self.cue_groups)
        phrases = wording.phrase_cues(document, self._phrase_columns)
        words = np.hstack([self.word_group.compute(document), phrases])
        return Cues(words, np.hstack(sentences), np.concatenate(pairs, -1))

    def without(self, found: Cues, family: str) -> Cues:
        """Blank out a family: its features become 0, or for sentences the mean of the set."""
        of_sentences, of_pairs = (np.array(names) == family for names in self._families())
        return replace(
            found,
            words=found.words * (family != wording.FAMILY),
            sentences=np.where(of_sentences, found.sentences.mean(axis=0), found.sentences),
            pairs=found.pairs * ~of_pairs,
        )

    def arrays(
        self, found: Cues, evidence: DomainEvidence, term_weights: Mapping[str, float]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the inputs for words (n, ·), for sentences (n, ·) and for pairs (n, n, ·)."""
        n = len(found.words)
        terms = [_scaled(name, n, evidence, term_weights) for name in self.terms]
        log_odds = np.stack([term.log_odds for term in terms], axis=-1)
        sentences = [
            found.sentences,
            found.sentences - found.sentences.mean(axis=0),
            np.arcsinh(found.pairs.sum(axis=0)) / 2,  # its links as the later sentence
            np.arcsinh(found.pairs.sum(axis=1)) / 2,  # and as the earlier one
            np.full((n, 1), np.log(min(n, _MANY_SENTENCES) / _TYPICAL_SENTENCES)),
            log_odds.mean(axis=0),
            *(term.sentence_features for term in terms),
            np.full((n, 1), bool(evidence)),
        ]
        pairs = [found.pairs, log_odds, *(term.pair_features for term in terms)]
        words = found.words.copy()
        words[:, len(self.word_group.families) :] *= not evidence
        return (
            words,
            np.concatenate(sentences, axis=1, dtype=np.float32),
            np.concatenate(pairs, axis=2, dtype=np.float32),
        )

    def to_state(self) -> State:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(**{part: tuple(names) for part, names in state.items()})


def _scaled(
    name: str, n: int, evidence: DomainEvidence, term_weights: Mapping[str, float]
) -> TermEvidence:
    """Scale a term by its weight, so that its values mean the same in every domain.

    A term that the model lacks is all zeros.
    """
    shape = TERM_INPUTS[name]
    if name not in evidence:
        sentences, pairs = (n, shape.sentence_features), (n, n, shape.pair_features)
        return TermEvidence(np.zeros((n, n)), np.zeros(sentences), np.zeros(pairs))
    term, weight = evidence[name], term_weights[name]
    scale = weight if shape.weighted else weight > 0
    return TermEvidence(
        term.log_odds * weight / 2, term.sentence_features * scale, term.pair_features * scale
    )
