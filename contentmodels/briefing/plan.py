"""From a pile of articles to the stories that are to be told, the largest first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

from contentmodels.briefing.grouping import find_stories, match_to_stories
from contentmodels.briefing.stock import with_stock_marked
from contentmodels.copies import earlier_versions, find_originals, sentence_fingerprints
from contentmodels.documents import Document, as_document, reordered
from contentmodels.errors import InputError, warn
from contentmodels.io.groups import group_by
from contentmodels.io.path_dates import dated_by_path
from contentmodels.progress import track
from contentmodels.summarization.known import is_earlier_summary, told_fingerprints
from contentmodels.summarization.sentences.readability import prose_of

# A known text counts for a story at lower log-odds than would make it a member: to miss it is to
# repeat it, while one on another subject shares too few words to hide anything.
_RELATED = -6


@dataclass(frozen=True)
class StoryPlan:
    """A story's articles, and what its reader knows already; None if that was not asked.

    `originals` gives, for each article, the place of the one that it copies, or else its own.
    """

    id: str
    articles: tuple[Document, ...]
    originals: tuple[int, ...]
    known: tuple[Document, ...] | None = None
    continuing: bool | None = None

    @property
    def distinct(self) -> list[int]:
        """The places of the articles that are no copies."""
        return [place for place, original in enumerate(self.originals) if place == original]


def plan_stories(
    documents: Iterable[Document],
    known: Sequence[Document] | None = None,
    by: str | None = None,
    inputs: Iterable[object] = (),
) -> list[StoryPlan]:
    """With `by`, a column or "folder" gives the groups. Articles with no value there are grouped
    by their text, as all are without it. `inputs` are the folders that the user named."""
    articles, plans = _articles(documents), []
    told = [dated_by_path(as_document(one, articles[0].language)) for one in known or ()]
    marked = with_stock_marked([*articles, *told])
    articles, told = marked[: len(articles)], marked[len(articles) :]
    if by is not None:
        groups = group_by(articles, by, inputs)
        articles = groups.unlabelled
        plans = [
            StoryPlan(name, tuple(members), tuple(find_originals(members, prose_of)))
            for name, members in groups.members.items()
        ]
        if articles:
            warn(f"{len(articles):,} articles have no value for {by!r}, and go by their text.")
    taken = {plan.id for plan in plans}
    ids = (id for number in count(1) if (id := f"story-{number}") not in taken)
    plans += [replace(plan, id=next(ids)) for plan in _largest_first(_by_text(articles))]
    return _largest_first(plans if known is None else _with_known(plans, told))


def _articles(documents: Iterable[Document]) -> list[Document]:
    articles, empty, earlier = [], [], []
    for document in map(dated_by_path, track(documents, "Reading")):
        if is_earlier_summary(document):
            earlier.append(document.fields["source_path"])
        elif any(document.stems):
            articles.append(document)
        else:
            empty.append(document.id)
    for path in dict.fromkeys(earlier):
        warn(f"{path}: skipped, as it is an earlier briefing. To go on from it, use --known.")
    if not articles:
        raise InputError("There is nothing to brief on: the input holds no article with any text.")
    if empty:
        others = f" and {len(empty) - 1:,} more" * (len(empty) > 1)
        warn(f"Skipped for having no text: {empty[0]}{others}.")
    return articles


def _by_text(articles: list[Document]) -> list[StoryPlan]:
    """Copies are set aside first, or a much-copied article would pass for a tight story."""
    originals = find_originals(articles, prose_of)
    copies: dict[int, list[int]] = {original: [] for original in sorted(set(originals))}
    for place, original in enumerate(originals):
        copies[original].append(place)
    distinct, plans = list(copies), []
    for story in find_stories([articles[place] for place in distinct]):
        members = sorted(chain.from_iterable(copies[distinct[i]] for i in story))
        within = {place: i for i, place in enumerate(members)}
        own = tuple(within[originals[place]] for place in members)
        plans.append(StoryPlan("", tuple(articles[place] for place in members), own))
    return plans


def _largest_first(plans: list[StoryPlan]) -> list[StoryPlan]:
    return sorted(plans, key=lambda plan: (-len(plan.articles), -len(plan.distinct)))


def _with_known(plans: list[StoryPlan], known: Sequence[Document]) -> list[StoryPlan]:
    """Give each story the known texts that are on its subject, or that had its sentences."""
    stories = [[plan.articles[place] for place in plan.distinct] for plan in plans]
    related = match_to_stories(stories, known, _RELATED) if known else [{} for _ in plans]
    told = {one for document in known for one in told_fingerprints(document)}
    own = [
        (odds, _story_of(one))
        for articles, odds in zip(stories, related, strict=True)
        for one in articles
    ]
    versions = earlier_versions([one for _, one in own], list(map(_story_of, known)))
    for (odds, article), places in zip(own, versions, strict=True):
        has_lead = bool(places) and sentence_fingerprints(article)[0] in told
        for i in places:
            odds[i] = max(odds.get(i, _RELATED), 0 if has_lead else _RELATED)
    return [
        replace(
            plan,
            known=tuple(known[i] for i in sorted(odds)),
            continuing=any(one >= 0 for one in odds.values()),
        )
        for plan, odds in zip(plans, related, strict=True)
    ]


def _story_of(article: Document) -> Document:
    """Less its boilerplate, which other stories have too."""
    if not article.boilerplate or is_earlier_summary(article):
        return article
    return reordered(article, sorted(set(range(len(article.sentences))) - article.boilerplate))
