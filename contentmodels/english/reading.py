"""One reading of a sentence, which every task shares.

Each kind of finding is a cached property: its finder runs when a task first asks, and only once.
Text in another language has no findings.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from contentmodels.english.connectives import ListedPhrase, find_connectives
from contentmodels.english.figures.quantities import Quantity, find_quantities, may_have_quantities
from contentmodels.english.figures.times import Time, find_times, may_have_year
from contentmodels.english.figures.tolls import (
    MEASURES,
    Statement,
    find_counts,
    find_measures,
    may_have_figure,
)
from contentmodels.english.headings import has_run_in
from contentmodels.english.lexicon import letters_of
from contentmodels.english.names import Name, find_names, find_places
from contentmodels.english.negations import find_negations
from contentmodels.english.noun_phrases import (
    NounPhrase,
    find_noun_phrases,
    outline,
)
from contentmodels.english.quotations import (
    Quotation,
    Speaker,
    find_attributions,
    find_quotations,
    find_speakers,
)
from contentmodels.english.references import (
    Reference,
    find_pointers,
    find_references,
    find_referents,
)
from contentmodels.english.spans import Span, find_dashes, token_offsets
from contentmodels.english.verbs import Verb, find_verb_forms, find_verbs
from contentmodels.text import languages
from contentmodels.text.form import is_statement
from contentmodels.text.masking import DATE, NAME, mask_figure
from contentmodels.text.tokens import tokenize

if TYPE_CHECKING:
    from functools import cached_property

    from contentmodels.english.parser.trees import Parse
else:

    class cached_property:
        """As in `functools`, less the lock and the dictionary that it costs each sentence."""

        def __init__(self, find):
            self._find, self.__doc__ = find, find.__doc__

        def __get__(self, reading, owner=None):
            if reading is None:
                return self
            setattr(reading, self._find.__name__, found := self._find(reading))
            return found


_TO_REFERENCES = (
    *("attributions", "names", "verbs", "noun_phrases", "pointers", "connectives", "referents"),
    *("speakers", "references"),
)


class SentenceReading:
    """What one sentence says, whatever stands around it."""

    def __init__(self, text: str, tokens: list[str], is_english: bool = True) -> None:
        self.text = text
        self.tokens = tokens
        self.is_english = is_english

    @classmethod
    def of(cls, text: str, language: str = "en") -> Self:
        """Read a sentence that stands in no document, such as a title or a query."""
        return cls(text, tokenize(text), language == "en")

    @cached_property
    def lower(self) -> list[str]:
        """The tokens in lower case."""
        return list(map(str.lower, self.tokens))

    @cached_property
    def terms(self) -> frozenset[str]:
        """The English stems of its content words."""
        return frozenset(languages.terms(self.tokens) if self.is_english else ())

    @cached_property
    def classes(self) -> str:
        """A letter for each token's class, as `lexicon.py` describes; N for a part of a name."""
        letters = self._letters
        for name in self.names:
            letters = letters[: name.start].ljust(name.end, "N") + letters[name.end :]
        return letters

    @cached_property
    def pooled(self) -> list[str]:
        """The tokens in lower case, with one mask for all that is written in digits."""
        return list(map(mask_figure, self.tokens))

    @cached_property
    def masked(self) -> list[str]:
        """The tokens in lower case, with one mask for each name, date and other figure."""
        words = list(self.pooled)
        dates = [one for one in self.times if one.kind in ("date", "weekday")]
        for spans, mask in ((self.names, NAME), (dates, DATE)):
            for one in spans:
                words[one.start : one.end] = [mask, *[""] * (one.end - one.start - 1)]
        return list(filter(None, words))

    @cached_property
    def _letters(self) -> str:
        return letters_of(self.tokens, self.lower) if self.is_english else ";" * len(self.tokens)

    @cached_property
    def names(self) -> list[Name]:
        if not self.is_english:
            return []
        return list(
            find_names(
                self.text,
                self.tokens,
                self.lower,
                self._letters,
                self.attributions,
                lambda: self.times,
            )
        )

    @cached_property
    def places(self) -> list[Name]:
        return find_places(self.names, self.classes, self.speakers)

    @cached_property
    def times(self) -> tuple[Time, ...]:
        """Dates, clock times, ages, steps and other counted times, from left to right."""
        return find_times(self.text, self.tokens, self.lower) if self.is_english else ()

    @property
    def names_a_near_day(self) -> bool:
        return any(one.is_near_day for one in self.times)

    @property
    def names_a_year(self) -> bool:
        """Most sentences have no four digits, and need not be read for their times."""
        return may_have_year(self.text) and any("year" in one.values for one in self.times)

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        """Counts, sums and measures, from left to right."""
        if not (self.is_english and may_have_quantities(self.lower)):
            return ()
        return find_quantities(
            self.text, self.tokens, self.lower, self.times, self.classes, self.noun_phrases
        )

    @property
    def numbers(self) -> dict[Span, float | str | None]:
        """Its quantities' numbers, with their values. In another language, its numerals."""
        if not self.is_english:
            return {
                Span(at, at + 1): one for at, one in enumerate(self.tokens) if one[0].isnumeric()
            }
        return {Span(one.number_start, one.number_end): one.value for one in self.quantities}

    @cached_property
    def values(self) -> set[tuple[str, float | str]]:
        """What would make it another report if it changed, as (scale, value): ("year", 2019).

        A quantity's scale is "number", or "vague" for "dozens" and for a range. Times that are
        counted from the day of writing change by themselves, and are left out.
        """
        fixed = (one for one in self.times if one.kind not in ("weekday", "relative", "step"))
        found = {pair for one in fixed for pair in one.values.items() if pair[0] != "part of day"}
        return found | {
            ("vague", " ".join(self.lower[span.start : span.end]))
            if value is None
            else ("number", value)
            for span, value in self.numbers.items()
        }

    @property
    def exact_values(self) -> set[tuple[str, float | str]]:
        return {one for one in self.values if one[0] != "vague"}

    @cached_property
    def _counts(self) -> list[Statement]:
        return find_counts(
            self.lower,
            self.classes,
            self.quantities,
            self.noun_phrases,
            self.negations,
            self.verbs,
            self.verb_forms,
        )

    @cached_property
    def _measures(self) -> list[Statement]:
        return [
            one for kind in MEASURES for one in find_measures(self.lower, self.quantities, kind)
        ]

    def figures(self, kind: str) -> list[Statement]:
        """What it gives as a toll or measure of a kind, such as "deaths" or "magnitude"."""
        if not may_have_figure(self.lower, kind):
            return []
        found = self._measures if kind in MEASURES else self._counts
        return [one for one in found if one.kind == kind]

    @cached_property
    def verbs(self) -> list[Verb]:
        return list(find_verbs(self.lower, self.classes)) if self.is_english else []

    @cached_property
    def verb_forms(self) -> set[int]:
        return find_verb_forms(self.classes, self.verbs, self.noun_phrases)

    @cached_property
    def noun_phrases(self) -> list[NounPhrase]:
        return find_noun_phrases(
            self.lower, self.classes, self.verbs, find_dashes(self.text, self.tokens)
        )

    @cached_property
    def negations(self) -> list[Span]:
        return find_negations(self.lower) if self.is_english else []

    @cached_property
    def quotations(self) -> list[Quotation]:
        return list(find_quotations(self.text, self.tokens)) if self.is_english else []

    @cached_property
    def attributions(self) -> list[int]:
        """The places of the words that report speech, such as "said", outside any quotation."""
        return find_attributions(self.lower, self.quotations) if self.is_english else []

    @cached_property
    def speakers(self) -> list[Speaker]:
        if not self.attributions:
            return []
        return list(
            find_speakers(self.lower, outline(self.classes, self.noun_phrases), self.attributions)
        )

    @cached_property
    def connectives(self) -> list[ListedPhrase]:
        return list(find_connectives(self.lower)) if self.is_english else []

    @cached_property
    def pointers(self) -> list[Reference]:
        return (
            list(find_pointers(self.lower, self.classes, self.noun_phrases))
            if self.is_english
            else []
        )

    @cached_property
    def pronouns(self) -> set[str]:
        """Which of he, she, it and they it uses for something."""
        return {one.key for one in self.pointers if one.form == "pronoun"}

    @cached_property
    def references(self) -> list[Reference]:
        """What points outside the sentence."""
        if not self.is_english:
            return []
        found = self.pointers, self.names, self.connectives, self.referents, self.speakers
        return find_references(self.lower, self.classes, *found)

    @cached_property
    def referents(self) -> dict[str, int]:
        """For each of he, she, it and they: the first token that it could stand for, if any."""
        return find_referents(self.lower, self.classes, self.noun_phrases, self.names)

    @cached_property
    def parse(self) -> "Parse | None":
        """Its dependency tree, over words with their own offsets. It takes milliseconds."""
        return _parses([self])[0]

    @property
    def opens_quoted(self) -> bool:
        return any(one.start == 1 for one in self.quotations)

    @property
    def lacks_speaker(self) -> bool:
        """It has a quotation, and nothing to say who speaks."""
        return bool(self.quotations) and not self.attributions

    @property
    def is_fragment(self) -> bool:
        """Tell a headline, a list item, a question or half of a quotation from a statement."""
        if not is_statement(self.text) or has_run_in(self.text):
            return True
        if not self.is_english:  # then only the number of its marks can tell
            return self.tokens.count('"') % 2 == 1
        return not all(one.is_opened and one.is_closed for one in self.quotations)

    @property
    def quoted_share(self) -> float:
        """The share of its tokens that stand in a quotation."""
        return sum([one.end - one.start for one in self.quotations]) / max(len(self.tokens), 1)

    def is_quoted(self, place: int) -> bool:
        return any(one.start <= place < one.end for one in self.quotations)

    @cached_property
    def offsets(self) -> list[tuple[int, int]]:
        """Where each token starts and ends in `text`."""
        return token_offsets(self.text, self.tokens)

    def characters(self, span: Span) -> tuple[int, int]:
        """Where a span of one token or more starts and ends in `text`."""
        return self.offsets[span.start][0], self.offsets[span.end - 1][1]

    def text_of(self, span: Span) -> str:
        """A span in the sentence's own wording."""
        return self.text[slice(*self.characters(span))]


def find_together(readings: Sequence[SentenceReading]) -> None:
    """Find all that references build on, a finder at a time, which is quicker than one by one."""
    for finding in _TO_REFERENCES:
        for reading in readings:
            getattr(reading, finding)


def parse_together(readings: Sequence[SentenceReading]) -> None:
    """Give several sentences their `parse` at once, which is quicker than one by one."""
    for reading, parse in zip(readings, _parses(readings), strict=True):
        reading.parse = parse


def _parses(readings: Sequence[SentenceReading]) -> "list[Parse | None]":
    from contentmodels.english.parser.network import parse_each

    parses = iter(parse_each([one for one in readings if one.is_english]))
    return [next(parses) if one.is_english else None for one in readings]
