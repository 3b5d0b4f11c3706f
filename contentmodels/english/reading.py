"""One reading of a sentence, which every task shares.

Each kind of finding is a cached property: its finder runs when a task first asks, and only once.
Text in another language has no findings.
"""

from functools import cached_property

from contentmodels.english.lexicon import LETTERS
from contentmodels.english.names import Name, find_names
from contentmodels.english.quantities import Quantity, find_quantities, may_have_quantities
from contentmodels.english.quotations import Quotation, Speaker, find_quotations, find_speakers
from contentmodels.english.references import Reference, find_references, find_referents
from contentmodels.english.spans import Span, token_offsets
from contentmodels.english.times import Time, find_times
from contentmodels.english.verbs import Verb, find_verbs
from contentmodels.text import languages


class SentenceReading:
    """What one sentence says, whatever stands around it."""

    def __init__(self, text: str, tokens: list[str], is_english: bool = True) -> None:
        self.text = text
        self.tokens = tokens
        self.is_english = is_english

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
    def _letters(self) -> str:
        return "".join(LETTERS.each(self.tokens)) if self.is_english else ";" * len(self.tokens)

    @cached_property
    def names(self) -> list[Name]:
        return list(find_names(self, self._letters)) if self.is_english else []

    @cached_property
    def times(self) -> tuple[Time, ...]:
        """Dates, clock times, ages, steps and other counted times, from left to right."""
        return find_times(self.tokens, self.lower) if self.is_english else ()

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        """Counts, sums and measures, from left to right."""
        if not (self.is_english and may_have_quantities(self.lower)):
            return ()
        return find_quantities(self.text, self.lower, self.times)

    @cached_property
    def verbs(self) -> list[Verb]:
        return list(find_verbs(self.tokens)) if self.is_english else []

    @cached_property
    def quotations(self) -> list[Quotation]:
        return list(find_quotations(self)) if self.is_english else []

    @cached_property
    def speakers(self) -> list[Speaker]:
        return list(find_speakers(self)) if self.is_english else []

    @cached_property
    def references(self) -> list[Reference]:
        return find_references(self) if self.is_english else []

    @cached_property
    def referents(self) -> dict[str, int]:
        """For each of he, she, it and they: the first token that it could stand for, if any."""
        return find_referents(self)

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
