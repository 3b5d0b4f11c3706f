"""The result: a summary that says where each sentence came from, and why it was chosen."""

from dataclasses import asdict, dataclass, field
from typing import Any

from contentmodels.documents import Document

NOTHING_NEW = "Nothing new."


class Phrase(str):
    """A reason's name that speaks for itself, and so is printed without its value."""


@dataclass(frozen=True)
class Reason:
    """One piece of the evidence behind a sentence's score."""

    name: str
    value: float

    def __str__(self) -> str:
        return self.name if isinstance(self.name, Phrase) else f"{self.name} {self.value:.3g}"


@dataclass(frozen=True)
class SummarySentence:
    """Sentence `index` of the document with id `document`, which is `Summary.documents[source]`.

    `text` is that document's `text[start:end]`, with each run of white space made one space.
    Under `shorten` it is only the `spans` of the document's text, which lie within those offsets.
    `date` is that document's, if it has one. `topic` is the domain model's, if there is one.
    """

    text: str
    document: str
    index: int
    start: int
    end: int
    score: float
    reasons: tuple[Reason, ...] = ()
    source: int = field(default=0, repr=False)
    date: str | None = None
    spans: tuple[tuple[int, int], ...] | None = None
    topic: str | None = None

    def to_dict(self) -> dict[str, Any]:
        place = {name: getattr(self, name) for name in ("document", "index", "start", "end")}
        reasons = [{"name": reason.name, "value": reason.value} for reason in self.reasons]
        return {
            "text": self.text,
            **place,
            "score": self.score,
            "reasons": reasons,
            "date": self.date,
            **({} if self.spans is None else {"spans": [list(span) for span in self.spans]}),
            **({} if self.topic is None else {"topic": self.topic}),
        }

    def explanation(self) -> str:
        """Its place, its topic, and the reasons for its score, on two lines."""
        place = f"{self.document}, sentence {self.index + 1}".removeprefix(", ")
        about = f"; topic: {self.topic}" if self.topic else ""
        reasons = "; ".join(map(str, self.reasons))
        return f"{place}{about}; score {self.score:.3g}\n{reasons}"

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class FilledAspect:
    """One slot of a guided summary's template: what was found, and in which sentence.

    `in_summary` is false where the budget left no room for that sentence. `value` is the figure
    as a number; it is None for any other slot, for "dozens", and for a count of a part only.
    """

    aspect: str
    found: tuple[str, ...]
    sentence: str
    document: str
    index: int
    in_summary: bool
    value: int | float | None = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"found": list(self.found)}

    def __str__(self) -> str:
        note = "" if self.in_summary else " (not in the summary)"
        return f"{self.aspect}: {'; '.join(self.found)}{note}"


@dataclass(frozen=True)
class Summary:
    """The chosen sentences of one document or cluster, in reading order.

    A guided summary also has its filled `aspects`, and the names of those left `unfilled`.
    With a query, `answered` says whether the text answers it. If they were asked for,
    `all_sentences` are all those of the documents, chosen or not, with their scores. With
    known documents, `new` says whether the text adds anything to them.
    """

    id: str
    text: str
    sentences: tuple[SummarySentence, ...]
    method: str
    warning: str | None = None
    model: str | None = None
    poor_fit: bool | None = None
    query: str | None = None
    aspects: tuple[FilledAspect, ...] = ()
    unfilled: tuple[str, ...] = ()
    documents: tuple[Document, ...] = field(default=(), repr=False, compare=False)
    answered: bool | None = None
    all_sentences: tuple[SummarySentence, ...] = field(default=(), repr=False)
    new: bool | None = None
    template: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # (aspect, what it finds)

    def to_dict(self) -> dict[str, Any]:
        row: dict[str, Any] = {
            "id": self.id,
            "summary": self.text,
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "method": self.method,
        }
        if self.aspects or self.unfilled:
            row["aspects"] = [aspect.to_dict() for aspect in self.aspects]
            row["unfilled"] = list(self.unfilled)
        if self.all_sentences:
            row["all_sentences"] = [sentence.to_dict() for sentence in self.all_sentences]
        extras = {
            name: getattr(self, name)
            for name in ("answered", "new", "warning", "model", "poor_fit")
        }
        return row | {name: value for name, value in extras.items() if value is not None}

    def __str__(self) -> str:
        lines = [NOTHING_NEW] if self.new is False else [one.text for one in self.sentences]
        if self.aspects or self.unfilled:
            lines += ["", *map(str, self.aspects)]
        if self.unfilled:
            lines.append(f"Not found: {', '.join(self.unfilled)}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from contentmodels import report

        return report.render(self)
