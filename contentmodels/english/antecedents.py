"""Which other sentences of a text a reference may point to."""

from collections.abc import Sequence
from dataclasses import dataclass

from contentmodels.english.reading import SentenceReading
from contentmodels.english.references import Reference, fits

_PRONOUN_REACH = 3  # sentences
_REACH = 200  # sentences that are searched for a noun or a name
_NEEDS = {"pronoun": 0.85, "definite": 0.6, "demonstrative": 0.7, "name": 0.9, "connective": 0.8}
_NEED_OF_SPECIFIED, _NEED_WITHOUT_SOURCE = 0.1, 0.15


@dataclass(frozen=True, slots=True)
class Link:
    """`sources` are the sentences that may introduce what is referred to, the likeliest first.

    `need` is the chance that the reference leans on another sentence at all.
    """

    reference: Reference
    sources: tuple[int, ...]
    need: float


class Antecedents:
    """The links of a text's sentences. Where their order is unknown, any other may be a source."""

    def __init__(self, readings: Sequence[SentenceReading], ordered: bool = True) -> None:
        self._readings = readings
        self._ordered = ordered

    def of(self, i: int) -> list[Link]:
        """Return a link for each reference of sentence i."""
        return [self._link(i, reference) for reference in self._readings[i].references]

    def _others(self, i: int, reach: int) -> list[int]:
        if self._ordered:
            return list(range(i - 1, max(i - 1 - reach, -1), -1))
        return [j for j in range(len(self._readings)) if j != i]

    def _link(self, i: int, reference: Reference) -> Link:
        readings, key = self._readings, reference.key
        if reference.form == "pronoun":
            sources = [j for j in self._others(i, _PRONOUN_REACH) if fits(readings[j], key)]
        elif reference.form == "name":
            sources = [j for j in self._others(i, _REACH) if _introduces(readings[j], key)]
        elif reference.form == "connective" or not key:
            sources = self._others(i, 1)
        else:
            sources = [j for j in self._others(i, _REACH) if key in readings[j].terms]
        need = _NEED_OF_SPECIFIED if reference.is_specified else _NEEDS[reference.form]
        is_sure = sources or reference.form in ("pronoun", "demonstrative")
        return Link(reference, tuple(sources), need if is_sure else need * _NEED_WITHOUT_SOURCE)


def _introduces(reading: SentenceReading, key: str) -> bool:
    """Tell whether a sentence gives a short name in full, or describes its bearer."""
    may_be_acronym = len(key) <= 5 and not reading.text[1:].islower()
    return (key in reading.lower or may_be_acronym) and any(
        key in name.short_forms or (name.is_described and name.key == key) for name in reading.names
    )
