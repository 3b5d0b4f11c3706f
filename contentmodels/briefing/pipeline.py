"""Articles to a briefing. Read the package from here.

1. `plan_stories` folds the copies, groups the articles, and gives each story what is known of it.
2. A `Teller` summarises each story, and if asked each of its days, and writes its headline.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self, TypeAlias

from contentmodels.briefing.headlines import headline
from contentmodels.briefing.plan import StoryPlan, plan_stories
from contentmodels.briefing.story import Day, Story, StorySource
from contentmodels.copies import sentence_fingerprints
from contentmodels.documents import Cluster, Document, day_of, without_dateline
from contentmodels.errors import SettingError, warn
from contentmodels.io import columns
from contentmodels.parallel import batches
from contentmodels.summarization import Summary, SummarySettings
from contentmodels.summarization.reports import Reports
from contentmodels.summarization.sentences.readability import body_start
from contentmodels.text.marks import is_finished

# The budgets, unless the user gives one. A lone article gets the usual three sentences.
STORY_WORDS = {2: 60, 3: 70, 4: 80, 5: 90}  # by distinct articles
_MOST_WORDS = 100
_UPDATE_WORDS = 65  # for a lone article that goes on from what is known
_MOST_KEPT = 0.6  # of the words of several articles
DAY_SENTENCES = 2

_LATEST_ARTICLES = 20
_STORIES_IN_SHARD = 16
_LONGEST_LEAD = 1000  # characters
_LINK_COLUMNS = ("url", "link")

Summarize: TypeAlias = Callable[[Cluster], Summary]


@dataclass(frozen=True)
class Teller:
    """The work of telling one story, in a form that can be sent to workers."""

    of_story: Summarize
    of_day: Summarize | None = None

    @classmethod
    def of(
        cls,
        summarizer: Callable[[SummarySettings], Summarize],
        settings: SummarySettings,
        timeline: bool,
    ) -> Self:
        """Each story brings its own share of what is known, so the settings lose theirs."""
        if settings.all_sentences:
            raise SettingError(
                "A briefing does not score every sentence. Use `summarize` for that."
            )
        settings = replace(settings, known=None)
        has_budget = settings.words or settings.sentences or settings.percent or settings.tokens
        for_days = settings if has_budget else replace(settings, sentences=DAY_SENTENCES)
        return cls(summarizer(settings), summarizer(for_days) if timeline else None)

    def __call__(self, plan: StoryPlan) -> Story:
        summary = _summary(self.of_story, plan, plan.distinct, plan.known)
        # A story with no news still needs a name.
        whole = (
            summary if summary.new is not False else _summary(self.of_story, plan, plan.distinct)
        )
        prints = chain(
            *(sentence_fingerprints(one, way) for way in (False, True) for one in plan.articles)
        )
        return Story(
            plan.id,
            headline(whole, [plan.articles[place] for place in plan.distinct]),
            summary.text,
            summary.sentences,
            tuple(_source(plan, place) for place in range(len(plan.articles))),
            summary.method,
            new=summary.new,
            days=tuple(_days(self.of_day, plan)) if self.of_day else None,
            warning=summary.warning,
            model=summary.model,
            poor_fit=summary.poor_fit,
            fingerprints=" ".join(dict.fromkeys(prints)),
            articles=plan.articles,
            continuing=plan.continuing or (None if summary.new is None else not summary.new),
        )


def story_shards(
    items: Iterable[Document | Cluster],
    known: Sequence[Document] | None,
    by: str | None,
    timeline: bool,
    inputs: Iterable[object] = (),
) -> Iterator[list[StoryPlan]]:
    """Plan the stories, in shards for a `Teller`. A cluster gives its documents and its known."""
    documents: list[Document] = []
    for item in items:
        documents += item.documents if isinstance(item, Cluster) else [item]
        if isinstance(item, Cluster) and item.known is not None:
            known = [*(known or ()), *item.known]
    plans = plan_stories(documents, known, by, inputs)
    if undated := timeline and sum(not day_of(one.date) for plan in plans for one in plan.articles):
        warn(
            f"The timeline leaves out {undated:,} article{'s' * (undated > 1)} with no date. "
            "Add a `date` column, or put a date such as 2031-03-04 in the file's or folder's name."
        )
    return batches(plans, _STORIES_IN_SHARD)


def _summary(
    summarize: Summarize,
    plan: StoryPlan,
    places: list[int],
    known: Sequence[Document] | None = None,
) -> Summary:
    """Summarise the articles at these places. A sentence's `source` is its place in the story."""
    articles = tuple(plan.articles[place] for place in places)
    told = None if known is None else tuple(known)
    words = _word_limit(articles) if len(articles) > 1 else _UPDATE_WORDS if told else None
    summary = summarize(Reports(articles, plan.id, word_limit=words, known=told))
    sentences = tuple(replace(one, source=places[one.source]) for one in summary.sentences)
    return replace(summary, sentences=sentences)


def _word_limit(articles: Sequence[Document]) -> int:
    """Articles so short that all would fit get less room, or each would tell the story again."""
    sizes = [sum(len(one.text.split()) for one in article.sentences) for article in articles]
    return min(STORY_WORDS.get(len(sizes), _MOST_WORDS), max(*sizes, int(_MOST_KEPT * sum(sizes))))


def _days(summarize: Summarize, plan: StoryPlan) -> Iterator[Day]:
    """Each day is an update on the days before it. A copy of another day's article counts.

    So that a day's work does not grow with the story, only the latest articles are known whole.
    Of the others, the sentences that recur word for word are.
    """
    dates = [day_of(article.date) for article in plan.articles]
    days: dict[str, list[int]] = defaultdict(list)
    for place, (day, original) in enumerate(zip(dates, plan.originals, strict=True)):
        if day and (place == original or dates[original] != day):
            days[day].append(place)
    latest: deque[Document] = deque(maxlen=_LATEST_ARTICLES)
    seen: set[str] = set()
    for day, places in sorted(days.items()):
        articles = [plan.articles[place] for place in places]
        prints = set(chain.from_iterable(map(sentence_fingerprints, articles)))
        recurring = Document("", fields={"fingerprints": " ".join(prints & seen)})
        known = [*(plan.known or ()), *latest, recurring] if latest else plan.known
        summary = _summary(summarize, plan, places, known or None)
        yield Day(day, summary.text, summary.sentences)
        latest += articles
        seen |= prints


def _source(plan: StoryPlan, place: int) -> StorySource:
    article, original = plan.articles[place], plan.originals[place]
    links = (
        value for name, value in article.fields.items() if columns.plain(name) in _LINK_COLUMNS
    )
    url = next((link.strip() for link in links if isinstance(link, str)), None)
    copy_of = None if original == place else plan.articles[original].id
    lead = _lead(article) if original == place else None
    return StorySource(article.id, article.title, article.date, url or None, copy_of, lead)


def _lead(article: Document) -> str | None:
    """Its first sentence. Tomorrow's articles retell it, whether or not the summary chose it."""
    first = body_start(article)
    text = without_dateline(article.sentences[first], article.text, first).text
    return text if is_finished(text) and len(text) <= _LONGEST_LEAD else None
