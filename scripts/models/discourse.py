"""Build the shipped discourse parser, and then the weights of the discourse summariser."""

from pathlib import Path

import contentmodels as cm
from contentmodels.copies import fingerprints
from contentmodels.discourse.parser import SHIPPED, DiscourseParser
from contentmodels.io.annotations.files import AnnotationFiles
from contentmodels.io.modelfile import PRETRAINED
from contentmodels.summarization.learning.examples import Example, examples_of
from contentmodels.summarization.learning.weights import Summarizer
from contentmodels.summarization.methods import discourse
from scripts import tables
from scripts.corpora import discourse as discourse_corpora

NEWS_PER_DOMAIN = 60


def training_rows(examples: list[Example], files: AnnotationFiles | None = None) -> discourse.Rows:
    return [(discourse.describe(one.task, files).x, discourse.target(one)) for one in examples]


def news(data: Path) -> list[Example]:
    paths = sorted(data.glob("ordering/cnn_*/train.jsonl"))
    return examples_of(one for path in paths for one in cm.read_documents(path)[:NEWS_PER_DOMAIN])


def main() -> None:
    data = tables.parser(__doc__).parse_args().data
    needed = ("discourse/gum", "discourse/pcc", "ordering/cnn_earthquakes")
    if not all(tables.present(data, corpus) for corpus in needed):
        return
    gum, files = discourse_corpora.gum(data, "train")
    DiscourseParser.train([one.item for one in gum], files).save(PRETRAINED / f"{SHIPPED}.cm")

    (pcc, pcc_files), articles = discourse_corpora.pcc(data), news(data)
    annotated = [*training_rows(gum, files), *training_rows(pcc, pcc_files)]
    scorer = discourse.fit_rows(training_rows(gum + articles), annotated)
    seen = fingerprints(example.item for example in gum + pcc + articles)
    Summarizer("discourse", scorer, seen).save(PRETRAINED / "summarizer-discourse.cm")


if __name__ == "__main__":
    main()
