"""One reading of a sentence, which every task shares.

Each kind of finding is a cached property: its finder runs when a task first asks, and only once.
Text in another language has no findings.
"""

from functools import cached_property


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
