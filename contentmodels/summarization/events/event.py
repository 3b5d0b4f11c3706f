"""The event that a summary's documents report: its main sentence and its latest figures."""

from collections import Counter
from functools import cached_property

import numpy as np

from contentmodels.documents import comparable_date
from contentmodels.english.cues.tolls import weekdays
from contentmodels.english.figures.tolls import TRACKED, Statement
from contentmodels.summarization.events.article import OPENING, Article
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.sentences.readability import Readability
from contentmodels.summarization.sentences.similarity import Similarity

_NOT_RISING = ("magnitude", "depth", "aboard")  # the other figures change as news comes in
_ONE_EVENT = 0.15  # the least mean cosine between the best lead and the others
_LIKE_ENOUGH = 0.7  # of the best lead's mean cosine, for a sentence to tell the same event
_TOLL_SHARE = 0.3  # of the documents that must give a toll for the summary to need it


class Event:
    """Each question is answered when it is first asked. Text that is not English has no event.

    Sentences are known by their place among the candidates.
    """

    def __init__(
        self, candidates: Candidates, readability: Readability, similarity: Similarity
    ) -> None:
        self._candidates, self._readability, self._similarity = candidates, readability, similarity
        self._is_english = candidates.language == "en"
        self._is_dated = all(document.date for document in candidates.documents)
        self._articles: dict[int, Article] = {}
        self._latest: dict[str, Statement | None] = {}
        self._stated: dict[int, list[Statement]] = {}

    @cached_property
    def main_sentences(self) -> list[int]:
        """The sentences that tell the main event, best first. None do in text that is not news."""
        leads = [lead for article in self.articles if (lead := self._lead(article)) is not None]
        if len(leads) < 2:
            return leads if len(self.articles) <= 2 else []
        # Each sentence's mean cosine with the other leads: low if they share no single event.
        vectors, is_lead = self._similarity.vectors, np.zeros(len(self._candidates))
        is_lead[leads] = 1
        likeness = ((vectors @ (is_lead @ vectors) - is_lead) / (len(leads) - is_lead)).round(9)
        best = max(leads, key=lambda i: likeness[i])
        if likeness[best] < _ONE_EVENT:
            return []
        alike = np.flatnonzero(likeness >= _LIKE_ENOUGH * likeness[best])
        others = alike[np.argsort(-likeness[alike], kind="stable")].tolist()
        return [best, *(i for i in others if i != best and not self.is_background(i))]

    @cached_property
    def toll_sentences(self) -> list[int]:
        """The sentences that give the latest death toll, if the documents make much of it."""
        latest = self.latest("deaths") if any(one.leads for one in self.articles) else None
        if latest is None or not latest.value:
            return []
        tolls = (article.statements("deaths") for article in self.articles)
        giving = sum(bool(own) and self._same_event(own[0], latest) for own in tolls)
        if giving < _TOLL_SHARE * len(self.articles):
            return []
        return [one.sentence for one in self.repeats_of(latest)]

    def repeats_of(self, statement: Statement) -> list[Statement]:
        """A statement, and after it all others that give the same figure, perhaps rounded."""
        stated = (one for article in self.articles for one in article.statements(statement.kind))
        others = [one for one in stated if one != statement and one.agrees_with(statement)]
        return [statement, *others]

    def article_of(self, i: int) -> Article:
        return self._article(int(self._candidates.source[i]))

    def is_background(self, i: int) -> bool:
        """Tell whether sentence i tells only of a time before its article's event."""
        return self._is_english and self.article_of(i).is_background(i)

    def stated(self, i: int, kind: str) -> Statement | None:
        """What sentence i gives as the whole event's figure of a kind, current or not."""
        if not self._is_english or not self._candidates.readings[i].figures(kind):
            return None  # and the rest of its article need not be read
        return next((one for one in self.article_of(i).statements(kind) if one.sentence == i), None)

    def latest(self, kind: str) -> Statement | None:
        """The event's most current figure of a kind, such as "deaths"."""
        if kind not in self._latest:
            self._latest[kind] = self._find_latest(kind)
        return self._latest[kind]

    def is_outdated(self, i: int) -> bool:
        """Tell whether sentence i gives a figure that a later one has replaced.

        One with the latest death toll is current, whatever else it counts.
        """
        for one in self._statements_of(i):  # the deaths come first
            latest = self.latest(one.kind)
            if latest and self._contradict(one, latest):
                return True
            if latest and one.kind == "deaths" and one.agrees_with(latest):
                return False
        return False

    def states_figures(self, i: int) -> bool:
        """Tell whether sentence i gives one of the figures that must not conflict."""
        return bool(self._statements_of(i))

    def conflict(self, i: int, j: int) -> bool:
        """Tell whether two sentences give different figures for the same thing."""
        own = self._statements_of(i)
        return any(self._contradict(one, other) for one in own for other in self._statements_of(j))

    @cached_property
    def articles(self) -> list[Article]:
        return [self._article(n) for n in range(len(self._candidates.documents) * self._is_english)]

    def _article(self, source: int) -> Article:
        if source not in self._articles:
            candidates = self._candidates
            start = int(candidates.document_starts[source])
            first = start + int(self._readability.front_matter[source])
            body = candidates.readings[first : start + candidates.document_sizes[source]]
            self._articles[source] = Article(body, first, candidates.documents[source].date)
        return self._articles[source]

    def _lead(self, article: Article) -> int | None:
        readable = (i for i in article.leads if self._readability.flaw(i) == Flaw.NONE)
        return next((i for i in readable if not self.is_outdated(i)), None)

    def _statements_of(self, i: int) -> list[Statement]:
        """What a sentence states, one figure of a kind at most."""
        if i not in self._stated:
            self._stated[i] = [one for kind in TRACKED if (one := self.stated(i, kind))]
        return self._stated[i]

    def _contradict(self, one: Statement, other: Statement) -> bool:
        if one.kind != other.kind or one.agrees_with(other):
            return False
        # A smaller count of soldiers, or of children, is part of the other, unless it is older.
        smaller, larger = sorted((one, other), key=lambda each: each.value or 0)
        of_a_group = smaller.group not in ("", larger.group)
        if of_a_group and self._date(smaller) >= self._date(larger):
            return False
        return self._same_event(one, other)

    def _same_event(self, one: Statement, other: Statement) -> bool:
        """Two articles tell of different events if they share no name, or give different days."""
        first, second = self.article_of(one.sentence), self.article_of(other.sentence)
        if first is second or one.is_total or other.is_total:
            return True
        days = [weekdays(self._candidates.readings[each.sentence]) for each in (one, other)]
        if all(days) and days[0].isdisjoint(days[1]):
            return False
        return not (first.names and second.names and first.names.isdisjoint(second.names))

    def _date(self, statement: Statement) -> str:
        """Dates count only if every document has one."""
        return comparable_date(self.article_of(statement.sentence).date) if self._is_dated else ""

    def _toll_beside(self, statement: Statement) -> float:
        """Of two articles of one day, that with the higher toll is the later."""
        tolls = self.article_of(statement.sentence).statements("deaths")
        return (tolls[0].value or 0) if tolls else 0

    def _find_latest(self, kind: str) -> Statement | None:
        reports = [own[0] for article in self.articles if (own := article.statements(kind))]
        if len(reports) < 2:
            return next(iter(reports), None)
        date, support = self._date, _support(reports)
        credible = [
            one
            for one in reports
            if support[one] > 1
            or one.is_total
            or one.sentence - self.article_of(one.sentence).first < OPENING
        ] or reports
        if kind == "missing":
            return max(
                reversed(reports), key=lambda one: (date(one), self._toll_beside(one), support[one])
            )
        if kind in _NOT_RISING:
            return max(credible, key=lambda one: (support[one], date(one)))
        # A count that falls must be given as a running total, or be confirmed.
        firm = [one for one in credible if one.is_total or support[one] > 1]
        since = max((date(one) for one in firm if not one.group), default="")
        current = [one for one in credible if date(one) >= since]
        highest = max(current, key=lambda one: one.value or 0)
        same = [one for one in current if one.agrees_with(highest)]
        return max(same, key=lambda one: (not one.is_rounded, date(one), one.value))


def _support(reports: list[Statement]) -> dict[Statement, int]:
    """For each article's figure, the number of articles that give the same value."""
    counts = Counter(one.value for one in reports)
    return {one: counts[one.value] for one in reports}
