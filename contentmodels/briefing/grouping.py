"""Group articles into stories, by agglomerative clustering that needs no number of groups.

Two groups are merged if the odds that they tell one story are above even. Logistic regression
gives the odds from the mean cosines between their articles (average link), their sizes and their
dates. A mean cosine is the product of two mean vectors, so no matrix of all pairs is held.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from contentmodels.briefing.profiles import Profiles
from contentmodels.documents import Document
from contentmodels.text.vectors import row_sizes

# Of the features of `GroupMeans.features`. `python -m scripts.models.stories` fits them.
WEIGHTS = {"words": 3.26, "phrases": 12.94, "rare date": 13.09, "size ratio": 1.13, "bias": 1.51}

_LEAST_COSINE = 0.02  # groups that are less alike are not looked at
_STORY_DAYS = 250  # the width of the Gaussian by which likeness falls with time
_FAR_APART = 0.1  # of the likeness is left between groups that are years apart
_TELLING_DATE = 0.15  # a "rare date" above this singles out two groups, though they share no name
_MOST_RARITY = 0.3  # years more of archive make it no likelier that two articles are one story
_DATES_SAMPLED = 300
_NEARLY_BEST = 0.2  # a group takes in, at once, all within these log-odds of its best match
_BLOCK_PAIRS = 2_000_000  # held at once


def find_stories(articles: Sequence[Document], least: float = 0) -> list[list[int]]:
    """Return each story as the places of its articles, in order of first appearance.

    `least` is the log-odds at which two groups are merged.
    """
    if not articles:
        return []
    *_, labels = merge_rounds(Profiles.of(articles), least)
    stories: dict[int, list[int]] = {}
    for place, label in enumerate(labels.tolist()):
        stories.setdefault(label, []).append(place)
    return list(stories.values())


def match_to_stories(
    stories: Sequence[Sequence[Document]], others: Sequence[Document], least: float
) -> list[dict[int, float]]:
    """For each story, the log-odds of each of `others`, by its place, that has at least `least`."""
    articles = [article for story in stories for article in story]
    sizes = [*map(len, stories), *[1] * len(others)]
    groups = GroupMeans(Profiles.of([*articles, *others]), np.repeat(np.arange(len(sizes)), sizes))
    found: list[dict[int, float]] = [{} for _ in stories]
    for links in groups.links(np.arange(len(stories)), least):
        for story, other, odds in zip(*(column.tolist() for column in links), strict=True):
            if other >= len(stories):
                found[story][other - len(stories)] = odds
    return found


class GroupMeans:
    """Each group's mean vectors, (groups, terms), and its size and mean day."""

    def __init__(self, profiles: Profiles, labels: np.ndarray) -> None:
        count, dated = len(labels), ~np.isnan(profiles.days)
        self.sizes = sizes = np.bincount(labels, minlength=count)
        mean = sparse.csr_array((1 / sizes[labels], (labels, np.arange(count))), (count, count))
        self._means = [mean @ one for one in (profiles.words, profiles.phrases, profiles.names)]
        self._transposed = [one.T.tocsr() for one in self._means]
        self._has_names = row_sizes(self._means[-1]) > 0
        with np.errstate(invalid="ignore"):
            total = np.bincount(labels[dated], profiles.days[dated], count)
            self._days = total / np.bincount(labels[dated], minlength=count)
        self._rarity = min(_share_far_apart(profiles.days[dated]), _MOST_RARITY)

    def links(self, groups: np.ndarray, least: float) -> Iterator[tuple[np.ndarray, ...]]:
        """Yield, in blocks, (one of `groups`, another group, their log-odds) where it is enough."""
        step = max(_BLOCK_PAIRS // len(self.sizes), 1)
        for start in range(0, len(groups), step):
            a, b, features = self.features(groups[start : start + step])
            odds = (features @ list(WEIGHTS.values())).round(9)  # so that it is symmetric
            yield a[odds >= least], b[odds >= least], odds[odds >= least]

    def features(self, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each pair that may be one story: one of `groups`, another, and (pairs, features).

        Reports of one kind share their wording, so two groups that each have names must share one.
        """
        products = zip(self._means, self._transposed, strict=True)
        words, phrases, names = ((own[groups] @ every).toarray() for own, every in products)
        within, b = cells = np.nonzero(words >= _LEAST_COSINE)
        a = groups[within]
        nearness = _near(self._days[a] - self._days[b])
        by_time = np.nan_to_num(_FAR_APART + (1 - _FAR_APART) * nearness, nan=1)
        rare_date = np.nan_to_num(nearness * self._rarity)
        features = np.column_stack(
            [
                np.log(words[cells] * by_time),
                np.sqrt(phrases[cells] * by_time),
                rare_date,
                abs(np.log(self.sizes[a] / self.sizes[b])),  # a stray beside a large story
                np.ones(len(a)),
            ]
        )
        is_other_event = self._has_names[a] & self._has_names[b] & (names[cells] == 0)
        kept = (a != b) & (~is_other_event | (rare_date > _TELLING_DATE))
        return a[kept], b[kept], features[kept]


def _near(days: np.ndarray) -> np.ndarray:
    return np.exp(-((days / _STORY_DAYS) ** 2))


def _share_far_apart(days: np.ndarray) -> float:
    """0 for one morning's articles, where a shared date says nothing; near 1 for an archive."""
    sample = np.sort(days)[:: len(days) // _DATES_SAMPLED + 1]
    return 1 - _near(sample[:, None] - sample).mean() if len(days) else 0


def merge_rounds(profiles: Profiles, least: float) -> Iterator[np.ndarray]:
    """Merge groups with their best matches. Yield each article's group after each round.

    A group is known by one of its articles. Only those that changed, or whose best match did, are
    compared again.
    """
    labels = np.arange(len(profiles.days))
    match, best, stale = labels.copy(), np.zeros(len(labels)), labels.copy()
    while len(stale):
        match[stale], best[stale] = stale, -np.inf
        for a, b, odds in GroupMeans(profiles, labels).links(stale, least):
            np.maximum.at(best, a, odds)
            top = odds == best[a]
            match[a[top]] = len(labels)
            np.minimum.at(match, a[top], b[top])
        into, changed = _merges(match, best)
        labels = into[labels]
        gone = into != np.arange(len(into))
        best[gone] = -np.inf
        stale = np.flatnonzero((changed | changed[match]) & ~gone)
        yield labels


def _merges(match: np.ndarray, best: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The group that each one goes into in this round, and which groups take part in a merge."""
    into, changed = np.arange(len(match)), np.zeros(len(match), bool)
    ready = np.flatnonzero(np.isfinite(best) & (best >= best[match] - _NEARLY_BEST))
    for group in ready[np.argsort(-best[ready], kind="stable")].tolist():
        other = match[group]
        if not changed[group] and into[other] == other:
            into[group] = other
            changed[[group, other]] = True
    return into, changed
