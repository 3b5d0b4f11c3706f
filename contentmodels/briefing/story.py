"""The result: stories, each with its headline, its summary and the articles behind it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from contentmodels.documents import Document, comparable_date
from contentmodels.summarization import SummarySentence
from contentmodels.summarization.summary import NOTHING_NEW

_SOURCES_PRINTED = 8  # beyond those that the summary quotes


@dataclass(frozen=True)
class StorySource:
    """One article of a story. A copy has the id of its original, and any other its `lead`."""

    id: str
    title: str | None = None
    date: str | None = None
    url: str | None = None
    copy_of: str | None = None
    lead: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Day:
    """What one day's articles added to those before. `summary` is empty if they added nothing."""

    date: str
    summary: str
    sentences: tuple[SummarySentence, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        sentences = [sentence.to_dict() for sentence in self.sentences]
        return {"date": self.date, "summary": self.summary, "sentences": sentences}


@dataclass(frozen=True)
class Story:
    """The articles on one event, and what they say.

    `sources` and `articles` list every article, copies too, and each sentence's `source` is a
    place in them. `continuing` says that the reader knew of the story, and `new` that it has news;
    both are None unless something was given as known, and `days` unless a timeline was asked for.
    `fingerprints` stands for the articles' sentences, so that a later briefing knows them again.
    """

    id: str
    headline: str
    summary: str
    sentences: tuple[SummarySentence, ...]
    sources: tuple[StorySource, ...]
    method: str
    new: bool | None = None
    days: tuple[Day, ...] | None = None
    warning: str | None = None
    model: str | None = None
    poor_fit: bool | None = None
    fingerprints: str = field(default="", repr=False)
    articles: tuple[Document, ...] = field(default=(), repr=False, compare=False)
    continuing: bool | None = None

    @property
    def documents(self) -> list[str]:
        """The ids of its articles, copies too."""
        return [source.id for source in self.sources]

    @property
    def text(self) -> str:
        """The summary, under the name that a `Summary` gives it."""
        return self.summary

    @property
    def date(self) -> str | None:
        """The date of its latest article."""
        return max(
            (source.date for source in self.sources if source.date),
            key=comparable_date,
            default=None,
        )

    @property
    def extent(self) -> str:
        """Such as "4 articles (1 copy), 2031-03-04 to 2031-03-05"."""
        count, copies = len(self.sources), sum(one.copy_of is not None for one in self.sources)
        size = f"{count:,} article{'s' * (count != 1)}"
        size += f" ({copies:,} {'copy' if copies == 1 else 'copies'})" if copies else ""
        days = sorted({source.date.partition("T")[0] for source in self.sources if source.date})
        span = " to ".join(dict.fromkeys(days[:1] + days[-1:]))
        return f"{size}, {span}" if span else size

    @property
    def timeline(self) -> tuple[Day, ...]:
        """The days that are worth showing: a single one would only repeat the summary."""
        return self.days if self.days and len(self.days) > 1 else ()

    @property
    def citations(self) -> dict[int, int]:
        """The number of each quoted source, by its place. They count from 1, as first quoted."""
        quoted = [*self.sentences, *(one for day in self.timeline for one in day.sentences)]
        return {place: n for n, place in enumerate(dict.fromkeys(s.source for s in quoted), 1)}

    def to_dict(self) -> dict[str, Any]:
        extras = {
            "new": self.new,
            "continuing": self.continuing,
            "days": None if self.days is None else [day.to_dict() for day in self.days],
            **{name: getattr(self, name) for name in ("warning", "model", "poor_fit")},
        }
        return {
            "id": self.id,
            "headline": self.headline,
            "summary": self.summary,
            "date": self.date,
            "documents": self.documents,
            "sentences": [sentence.to_dict() for sentence in self.sentences],
            "sources": [source.to_dict() for source in self.sources],
            "method": self.method,
            **{name: value for name, value in extras.items() if value is not None},
            "fingerprints": self.fingerprints,
        }

    def __str__(self) -> str:
        numbers = self.citations

        def cited(sentences: tuple[SummarySentence, ...]) -> list[str]:
            return [f"  {one.text} [{numbers[one.source]}]" for one in sentences]

        lines = [self.headline, self.extent + ", continuing" * bool(self.continuing)]
        lines += cited(self.sentences)
        if self.new is False:
            lines.append(f"  {NOTHING_NEW}")
        for day in self.timeline:
            lines += [f"{day.date}:", *(cited(day.sentences) or [f"  {NOTHING_NEW}"])]
        lines += [f"[{number}] {self.sources[place].id}" for place, number in numbers.items()]
        rest = [
            f"{source.id}{'' if source.copy_of is None else ' (copy)'}"
            for place, source in enumerate(self.sources)
            if place not in numbers
        ]
        if rest:
            unnamed = len(rest) - _SOURCES_PRINTED
            more = f" and {unnamed:,} more" if unnamed > 0 else ""
            lines.append(
                f"{'Also' if numbers else 'In'}: {', '.join(rest[:_SOURCES_PRINTED])}{more}"
            )
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return Briefing([self])._repr_html_()


class Briefing(list[Story]):
    """A list of stories, the largest first, that prints as `brief` does."""

    def __str__(self) -> str:
        return "\n\n".join(f"== {story.id}\n{story}" for story in self)

    def _repr_html_(self) -> str:
        from contentmodels import report

        return report.render(self)
