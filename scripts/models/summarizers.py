"""Fit the summarisers' shipped weights, and count the background stems that they use."""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from contentmodels import Summarizer, read_documents
from contentmodels.copies import fingerprints
from contentmodels.io.background import ENGLISH_COUNTS
from contentmodels.io.inputs import read_items
from contentmodels.io.modelfile import PRETRAINED
from contentmodels.summarization.learning.examples import Example, examples_of
from contentmodels.summarization.learning.word_rates import WordRates
from contentmodels.summarization.methods import classifier
from scripts import tables

CLUSTERS = ("tac2009", "tac2010", "duc2004", "duc2006")
CNN = ("cnn_aircrashes", "cnn_clashes", "cnn_drugs", "cnn_earthquakes", "cnn_football")
OPEN_GENRES = ("academic", "news", "interview", "bio", "voyage")
NTSB_REPORTS = 300  # few enough that news stays the larger part
CREDIT = """\
# Counts of English stems, stop words left out. A line is a count and the stems that have it.
# From the training split of GUM (Amir Zeldes and students, Georgetown University,
# https://gucorpling.org/gum/): academic (CC BY 4.0), news and interview (Wikinews, CC BY 2.5),
# bio (Wikipedia) and voyage (Wikivoyage), both CC BY-SA 3.0. This file is under CC BY-SA 4.0.
"""


def write_background(data: Path) -> None:
    documents = read_documents(data / "discourse/gum/train.jsonl")
    open_ones = [one for one in documents if one.fields["genre"] in OPEN_GENRES]
    counts = Counter(term for one in open_ones for terms in one.terms for term in terms)
    by_count = defaultdict(list)
    for stem, count in sorted(counts.items()):
        by_count[count].append(stem)
    lines = [f"{count} {' '.join(by_count[count])}\n" for count in sorted(by_count, reverse=True)]
    ENGLISH_COUNTS.write_text(CREDIT + "".join(lines), encoding="utf-8")


def cluster_examples(data: Path, corpus: str) -> list[Example]:
    return examples_of(read_items(data / "summarization" / corpus / "clusters.jsonl"))


def single_examples(data: Path) -> list[Example]:
    documents = [
        one for name in CNN for one in read_documents(data / f"ordering/{name}/train.jsonl")
    ]
    documents += read_documents(data / "ordering/ntsb/train.jsonl")[:NTSB_REPORTS]
    gum = read_documents(data / "discourse/gum/train.jsonl")
    return examples_of(
        documents + [replace(one, summary=(one.fields["references"][0],)) for one in gum]
    )


def without_vocabulary(method: str, examples: list[Example]) -> Summarizer:
    """A shipped model may keep no word of the news that it was fitted on."""
    seen = fingerprints(example.item for example in examples)
    if method == "classifier":
        return Summarizer(method, classifier.fit(examples, 0, max_words=0), seen)
    if method == "learned":
        return Summarizer(method, WordRates.fit(examples, 0), seen)
    return Summarizer.fit(examples, method)


def main() -> None:
    data = tables.parser(__doc__).parse_args().data
    needed = [f"summarization/{name}" for name in CLUSTERS] + ["discourse/gum"]
    needed += [f"ordering/{name}" for name in (*CNN, "ntsb")]
    if not all(tables.present(data, corpus) for corpus in needed):
        raise SystemExit("The shipped weights need every one of their corpora.")
    write_background(data)
    singles = single_examples(data)
    clusters = [example for name in CLUSTERS for example in cluster_examples(data, name)]
    plan = dict.fromkeys(("learned", "classifier"), singles)
    plan |= dict.fromkeys(("coverage", "classy", "fastsum"), clusters)
    for method, examples in plan.items():
        without_vocabulary(method, examples).save(PRETRAINED / f"summarizer-{method}.cm")
        print(f"{method}: {len(examples)} items", flush=True)


if __name__ == "__main__":
    main()
