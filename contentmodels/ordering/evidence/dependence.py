"""Which sentences of a set lean on another, and so must follow it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from contentmodels.english.antecedents import Antecedents, Link
from contentmodels.english.reading import SentenceReading
from contentmodels.english.spans import Span
from contentmodels.ordering.search.constraints import Constraints

LEAST_NEED = 0.5  # the chance that a reference leans on another sentence, from which it counts
_NOUNS = frozenset("Nns")  # as classes of words
_MAY_STAND_ALONE = ("definite", "name")  # these forms lean only if some sentence introduces them
_QUOTED_TOKENS = 4


@dataclass(frozen=True)
class Dependence:
    """A sentence needs one of `sources` before it, because of its `words`. There may be none.

    The search obeys one that `is_firm`. A definite phrase never is: in a shuffled set, one in five
    of those that seem to lean is the first mention.
    """

    sentence: int
    words: Span
    sources: tuple[int, ...]
    is_firm: bool = True


def _is_firm(reading: SentenceReading, link: Link) -> bool:
    reference = link.reference
    if reference.form == "pronoun":
        # No referent fits it. But a noun's kind may be wrong, so after one only a speaker is sure.
        speaks = any(one.start == reference.start for one in reading.speakers)
        return speaks or _NOUNS.isdisjoint(reading.classes[: reference.start])
    if reference.form == "demonstrative":
        return not any(time.start == reference.start for time in reading.times)  # "this week"
    return reference.form != "definite"


def _of_references(readings: Sequence[SentenceReading]) -> Iterator[Dependence]:
    """The surest first. A sentence with the same reference does not introduce what it names."""
    antecedents = Antecedents(readings, ordered=False)
    links = [(i, link) for i in range(len(readings)) for link in antecedents.of(i)]
    links = [(i, link) for i, link in links if link.need >= LEAST_NEED]
    left_open = {
        (i, link.reference.key) for i, link in links if link.reference.form != "connective"
    }
    for i, link in sorted(links, key=lambda pair: -pair[1].need):
        reference, reading = link.reference, readings[i]
        sources = [j for j in sorted(link.sources) if (j, reference.key) not in left_open]
        if sources or reference.form not in _MAY_STAND_ALONE:
            yield Dependence(i, reference, tuple(sources), _is_firm(reading, link))


def _of_quotations(readings: Sequence[SentenceReading]) -> Iterator[Dependence]:
    """A quotation's end needs its start, and a quotation that stands alone needs a speaker."""
    quoting = {i: one for i, one in enumerate(readings) if one.quotations}
    unclosed = [i for i, one in quoting.items() if not one.quotations[-1].is_closed]
    for i, reading in quoting.items():
        first = reading.quotations[0]
        if not first.is_opened:
            sources = [j for j in unclosed if j != i]
        elif first.start == 1 and first.end >= len(reading.tokens) - 2 and reading.lacks_speaker:
            sources = [j for j, other in enumerate(readings) if other.speakers]
        else:
            continue
        words = Span(first.start, min(first.end, first.start + _QUOTED_TOKENS))
        if sources:
            yield Dependence(i, words, tuple(sources))


def dependences(readings: Sequence[SentenceReading]) -> list[Dependence]:
    return [*_of_references(readings), *_of_quotations(readings)]


def leaning(needs: Sequence[Dependence], n: int) -> np.ndarray:
    """(n,): true for each sentence that leans on another."""
    return np.bincount([one.sentence for one in needs], minlength=n) > 0


def obeying(
    constraints: Constraints, needs: Sequence[Dependence], places: np.ndarray
) -> Constraints:
    """Put a sentence that stands alone before all that lean, and a source before each of those.

    Of the sentences that the constraints allow, the one with the lowest of `places` is taken.
    """
    index, leans = np.arange(len(places)), leaning(needs, len(places))
    may_open = index[~leans & ~constraints.must.any(axis=0)]
    if len(may_open) and needs:
        opener = min(may_open, key=places.__getitem__)
        constraints = constraints.adding(np.outer(index == opener, leans))
    for one in needs:
        must = constraints.must
        allowed = [source for source in one.sources if not must[one.sentence, source]]
        if allowed and not must[allowed, one.sentence].any():
            source = min(allowed, key=places.__getitem__)
            constraints = constraints.adding(np.outer(index == source, index == one.sentence))
    return constraints
