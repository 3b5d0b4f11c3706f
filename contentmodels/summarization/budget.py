"""How long a summary may be: in sentences or a share of them, in words, or in the user's tokens."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral
from typing import Self

from contentmodels.documents import Cluster, Document, body_indices
from contentmodels.errors import SettingError

DEFAULT_SENTENCES = 3  # of one document
DEFAULT_WORDS = 100  # of several
_MORE_THAN_ANY_TEXT = 10**9  # and still a number that arrays can hold


@dataclass(frozen=True)
class Budget:
    """At most `limit` sentences, or if `in_words` that many words. `count_tokens` counts others."""

    limit: int
    in_words: bool
    count_tokens: Callable[[str], int] | None = None

    @classmethod
    def of(cls, cluster: Cluster, words: int | None, sentences: int | None) -> Self:
        """What was asked for, or else the cluster's own limit, or else the default."""
        words = words or (None if sentences else cluster.word_limit)
        if words or sentences:
            return cls(min(words or sentences or 0, _MORE_THAN_ANY_TEXT), in_words=bool(words))
        if len(cluster.documents) > 1:
            return cls(DEFAULT_WORDS, in_words=True)
        return cls(DEFAULT_SENTENCES, in_words=False)

    @classmethod
    def share_of(cls, item: Document | Cluster, percent: float) -> Self:
        """That share of the item's sentences, less headings and boilerplate; at least one."""
        documents = item.documents if isinstance(item, Cluster) else [item]
        size = sum(
            len(set(body_indices(document)) - document.boilerplate) for document in documents
        )
        exact = round(size * float(percent) / 100, 9)  # 8.2% of 1,500 is not 122.999…
        return cls(max(int(exact), 1), in_words=False)

    def cost(self, sentence: str) -> int:
        """What one sentence takes from the budget."""
        if self.count_tokens:
            return max(self.tokens_in(sentence), 1)
        return len(sentence.split()) if self.in_words else 1

    def tokens_in(self, text: str) -> int:
        assert self.count_tokens is not None
        count = self.count_tokens(text)
        if not isinstance(count, Integral):
            raise SettingError(
                f"count_tokens must return a whole number, not a {type(count).__name__}. "
                "For a tokenizer, pass: lambda text: len(tokenizer.encode(text))."
            )
        return int(count)

    def __str__(self) -> str:
        unit = "tokens" if self.count_tokens else "words" if self.in_words else "sentences"
        return f"{self.limit} {unit}"
