"""The demo: learn the topics of some earthquake reports, and put them to work."""

import textwrap
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from contentmodels import api
from contentmodels.documents import Document
from contentmodels.domain.estimator import DomainModel
from contentmodels.io.modelfile import PRETRAINED
from contentmodels.metrics.order import kendall_tau

REPORTS = PRETRAINED / "demo-reports.txt"  # corpora/samples/quakes, and last quakes_new.txt
TOPICS = {
    "casualties": "people killed, injured or missing",
    "location": "magnitude, epicenter, depth, miles away",
    "damage": "buildings, roads and power lines damaged or collapsed",
    "tsunami": "tsunami warning",
    "rescue": "rescue workers, aid and shelter",
    "witnesses": "what a resident felt and said",
    "aftershocks": "aftershocks",
    "history": "earlier earthquakes on the fault",
}
_QUERY = "What pay offer did the Qantas workers reject?"


def demo() -> None:
    """Print a tour of the package. It needs no network."""
    for passage in tour():
        print(f"{passage}\n", flush=True)


def _articles(path: Path) -> list[Document]:
    lines = dict.fromkeys(path.read_text(encoding="utf-8").splitlines())
    return [Document(line, id=f"article {number}") for number, line in enumerate(lines, 1)]


def _real_news() -> list[Document]:
    package = find_spec("gensim")
    assert package and package.origin  # a dependency
    return _articles(Path(package.origin).parent / "test" / "test_data" / "lee_background.cor")


def _listed(rows: Iterable[tuple[object, str]], width: int = 3) -> str:
    indent = " " * (width + 2)
    return "\n".join(
        textwrap.fill(text, 100, initial_indent=f"{label:>{width}}  ", subsequent_indent=indent)
        for label, text in rows
    )


def tour() -> Iterator[str]:
    *known, new = _articles(REPORTS)
    yield (
        f"1. TRAIN on {len(known)} invented earthquake reports. They have no labels: all that the "
        "model is given\n   is each topic's name and description."
    )
    model = DomainModel(topics=TOPICS).fit(known)
    yield model.inspect().topic_table()

    yield "2. TAG a new report."
    tagged = model.tag(new)
    yield _listed(((one.topic, one.text) for one in tagged), max(map(len, TOPICS)))

    shuffle = np.random.default_rng(0).permutation(len(tagged))
    ordering = model.order([tagged.sentences[i] for i in shuffle])
    places = shuffle[ordering.order]
    yield "3. ORDER its shuffled sentences. Each has the number of its true place."
    yield _listed(zip(places + 1, ordering.sentences, strict=True))
    yield f"Kendall's tau is {kendall_tau(places.tolist()):.2f} (0 is chance, 1 is perfect)."

    yield "4. CHECK a draft from which the damage was cut."
    yield str(model.check([one.text for one in tagged if one.topic != "damage"]))

    summary = model.summarize(new, sentences=2)
    yield "5. SUMMARISE the report in two sentences."
    yield _listed((sentence.index + 1, sentence.text) for sentence in summary.sentences)
    reasons = ", ".join(f"{one.name} {one.value:.2f}" for one in summary.sentences[0].reasons)
    yield _listed([("why", f"the first: {reasons}")])

    related = [one for one in _real_news() if "Qantas" in one.text]
    answer = api.summarize(related, query=_QUERY, words=50)
    yield (
        f"6. ANSWER in 50 words, from {len(related)} real articles (the corpus of Lee, Pincombe "
        f"and Welsh, 2005):\n   {_QUERY}"
    )
    yield _listed(("-", f"{one.text} [{one.document}]") for one in answer.sentences)
    yield "Next, on your own articles: contentmodels train FOLDER -o my.cm"
