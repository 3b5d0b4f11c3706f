"""Single arguments and flags that commands share, so that each has one name and one help text."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from contentmodels.cli.command import READS, Writes


def _percentage(text: str) -> float:
    return float(text.removesuffix("%"))


Inputs = Annotated[
    list[str], Argument(metavar="INPUT...", help="Files, folders, or - for standard input."), READS
]
Output = Annotated[Path, Option("--output", "-o", help="The model file to write."), Writes("model")]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Html = Annotated[
    Path | None, Option("--html", help="Also write a self-contained web page here."), Writes("page")
]
Seed = Annotated[int, Option("--seed", min=0, max=2**32 - 1, help="Seed for random choices.")]
Jobs = Annotated[int, Option("--jobs", "-j", help="Processes to use; -1 for one on every core.")]

Encoder = Annotated[
    str | None,
    Option(
        "--encoder",
        metavar="NAME|FOLDER",
        help="A sentence-transformers model, to go by meaning. Needs the encoder or onnx extra.",
    ),
]
Reranker = Annotated[
    str | None,
    Option(
        "--reranker",
        metavar="NAME|FOLDER",
        help="A cross-encoder that rescores the best answers. Needs the encoder extra.",
    ),
]

LanguageModel = Annotated[
    str | None,
    Option(
        "--language-model",
        metavar="NAME|FOLDER",
        help="A causal language model that tells which sentence follows which. It takes seconds "
        "for each text, and needs the encoder extra.",
    ),
]

Topics = Annotated[
    Path | None,
    Option(
        "--topics",
        metavar="FILE",
        help="The topics to learn: one NAME: DESCRIPTION a line. For a set, a folder of them.",
    ),
    READS,
]
Preset = Annotated[str, Option("--preset", help="default, or paper for the published recipe.")]
States = Annotated[
    int | None, Option("--states", help="The most states to learn. Default: by the data.")
]

OrderMethod = Annotated[
    str | None,
    Option(
        "--method",
        help="linked (the default), stacked, content, position, lapata, bigram or random.",
    ),
]

Query = Annotated[str | None, Option("--query", "-q", help="What the summary should answer.")]
Known = Annotated[
    list[str] | None,
    Option("--known", metavar="INPUT", help="Texts or JSON already read: tell only what is new."),
    READS,
]
Words = Annotated[
    int | None, Option("--words", min=1, help="At most this many. Default for several texts: 100.")
]
Shorten = Annotated[
    bool, Option("--shorten", help="Delete phrases from English sentences, so that more fits.")
]
Sentences = Annotated[
    int | None, Option("--sentences", min=1, help="At most this many. Default for one text: 3.")
]
Percent = Annotated[
    float | None,
    Option(
        "--percent",
        metavar="P",
        parser=_percentage,
        help="At most this share of the sentences: 20 or 20% for a fifth.",
    ),
]
Weights = Annotated[Path | None, Option("--weights", help="A file from train-summarizer."), READS]
