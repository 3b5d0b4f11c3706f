"""One reading of a sentence, which every task shares.

Each kind of finding is a cached property: its finder runs when a task first asks, and only once.
Text in another language has no findings.
"""

from functools import cached_property

from contentmodels.english.spans import Span, token_offsets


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
    def offsets(self) -> list[tuple[int, int]]:
        """Where each token starts and ends in `text`."""
        return token_offsets(self.text, self.tokens)

    def characters(self, span: Span) -> tuple[int, int]:
        """Where a span of one token or more starts and ends in `text`."""
        return self.offsets[span.start][0], self.offsets[span.end - 1][1]

    def text_of(self, span: Span) -> str:
        """A span in the sentence's own wording."""
        return self.text[slice(*self.characters(span))]
