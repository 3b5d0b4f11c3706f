"""What the latest training or update did to a model, for people to read."""

from dataclasses import asdict, dataclass, field
from typing import Any

from contentmodels.model.topics.teaching import Lesson

_WORDS_SHOWN, _ARTICLES_SHOWN = 6, 3
_SHIFT_SHOWN = 0.01  # of the sentences


@dataclass(frozen=True)
class Changes(Lesson):
    """The labels that were learned and, after an update, what else changed.

    `unlike_documents` has the ids of new articles with a poor fit, `shares` each topic's share of
    the sentences before and after, and `not_updated` the parts that would need the old articles.
    """

    new_documents: int = 0
    known_documents: int = 0
    unlike_documents: list[str] = field(default_factory=list)
    new_words: list[str] = field(default_factory=list)
    shares: dict[str, list[float]] = field(default_factory=dict)
    not_updated: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        lines = []
        if self.new_documents:
            words = ", ".join(self.new_words[:_WORDS_SHOWN])
            lines.append(
                f"New articles: {self.new_documents:,}. New words: {len(self.new_words):,}"
                + (f", such as {words}." if words else ".")
            )
        if unlike := self.unlike_documents:
            lines.append(
                f"Learned, though perhaps of another domain: {len(unlike):,}, "
                f"such as {', '.join(unlike[:_ARTICLES_SHOWN])}."
            )
        if self.known_documents:
            lines.append(
                f"Articles that it had already, which count once: {self.known_documents:,}."
            )
        if shifts := [
            f"{name} {before:.0%} to {after:.0%}"
            for name, (before, after) in self.shares.items()
            if abs(after - before) >= _SHIFT_SHOWN
        ]:
            lines.append(f"Shares of the text that moved: {', '.join(shifts)}.")
        if self.accuracy_before is not None:
            lines.append(
                f"Labels used: {self.labels:,}. Accuracy on them, when held out: "
                f"{self.accuracy_before:.0%} before, {self.accuracy_after:.0%} after."
            )
        elif self.labels:
            lines.append(
                f"Labels used: {self.labels:,}. An estimate of accuracy needs ten, from several "
                "articles, with right tags confirmed as well as wrong ones corrected."
            )
        if self.not_updated:
            lines.append(f"Not updated: {'; '.join(self.not_updated)}.")
        return "\n".join(lines) or "Nothing new was learned."
