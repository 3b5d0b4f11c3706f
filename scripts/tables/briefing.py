"""Grouping into stories, and summaries of what is new, each beside plain baselines."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer

import contentmodels as cm
from contentmodels.briefing.plan import plan_stories
from contentmodels.evaluation.figures import measure
from contentmodels.metrics.clustering import b_cubed, b_cubed_f
from contentmodels.metrics.rouge import Rouge
from scripts import tables
from scripts.corpora.stories import Labelled, beat, clustered, ecb_halves, thinned, undated

BASELINE_CHARACTERS = 1500
BASELINE_CUT = 0.16
FEEDS = 10
BEATS = ("cnn_drugs", "cnn_football")
TUNING_STORIES = ("egypt", "haiti", "mj", "syria")


def by_brief(articles: list[cm.Document]) -> list[str]:
    story = {one.id: plan.id for plan in plan_stories(articles) for one in plan.articles}
    return [story[one.id] for one in articles]


def by_tfidf(articles: list[cm.Document]) -> list[int]:
    openings = [one.text[:BASELINE_CHARACTERS] for one in articles]
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(openings)
    linkage = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=1 - BASELINE_CUT
    )
    return linkage.fit_predict(np.maximum(1 - (vectors @ vectors.T).toarray(), 0)).tolist()


def collections(data: Path) -> Iterator[tuple[str, list[Labelled]]]:
    if tables.present(data, "stories/ecb"):
        tuned, other = ecb_halves(data)
        yield "`ecb`, whole", [tuned + other]
        yield "`ecb`, the half not tuned on", [other]
        yield f"that half, thinned {FEEDS} times", thinned(other, FEEDS)
    if all(tables.present(data, f"summarization/{name}") for name in ("tac2009", "tac2010")):
        tuned, other = clustered(data, "tac2009"), clustered(data, "tac2010")
        yield "`tac2010`", [other]
        yield "`tac2009` and `tac2010`", [tuned + other]
        yield "both, with no dates", [undated(tuned + other)]
    for name in BEATS:
        if tables.present(data, f"ordering/{name}"):
            yield f"one beat: `{name}`", beat(data, name, "test")


def grouping_f(group: Callable[[list[cm.Document]], list], inputs: list[Labelled]) -> str:
    """The interval comes from resampling whole stories."""
    scores, stories = [], []
    for labelled in inputs:
        articles, true = map(list, zip(*labelled, strict=True))
        scores.append(b_cubed(true, group(articles)))
        stories += true
    return str(measure("", "", np.vstack(scores), statistic=b_cubed_f, groups=stories))


def grouping_table(data: Path) -> str:
    rows = [
        [name, sum(map(len, inputs)), grouping_f(by_brief, inputs), grouping_f(by_tfidf, inputs)]
        for name, inputs in collections(data)
    ]
    return tables.table(["input", "articles", "`brief`", "TF-IDF"], rows)


def term_pairs(documents: Sequence[cm.Document]) -> set[tuple[str, str]]:
    return {pair for one in documents for terms in one.terms for pair in pairwise(terms)}


def update_scores(day: cm.Cluster, summary: cm.Summary) -> tuple[float, float]:
    """ROUGE-2 recall, and the share of the summary's pairs of terms that were known."""
    told = term_pairs([cm.Document.from_sentences(one.text for one in summary.sentences)])
    rouge = Rouge(day.references, day.word_limit)(summary.text)["rouge2"].recall
    return rouge, len(told & term_pairs(day.known)) / max(len(told), 1)


def update_table(data: Path) -> str:
    days = cm.read_items(data / "summarization/timeline17/clusters.jsonl")
    is_tuned = np.isin([day.fields["story"] for day in days], TUNING_STORIES)
    methods = {
        "lead": lambda day: cm.summarize(replace(day, known=None), method="lead"),
        "without `known`": lambda day: cm.summarize(replace(day, known=None)),
        "with `known`": cm.summarize,
    }
    scores = {
        name: np.array([update_scores(day, summarize(day)) for day in days])
        for name, summarize in methods.items()
    }
    rows = [
        [f"{part} ({chosen.sum()})", name, *(measure("", "", one) for one in own[chosen].T)]
        for part, chosen in (("tuned on", is_tuned), ("others", ~is_tuned))
        for name, own in scores.items()
    ]
    return tables.table(["days", "summary", "ROUGE-2", "repeats"], rows)


def main() -> None:
    data = tables.parser(__doc__).parse_args().data
    tables.publish("stories", grouping_table(data))
    if tables.present(data, "summarization/timeline17"):
        tables.publish("updates", update_table(data))


if __name__ == "__main__":
    main()
