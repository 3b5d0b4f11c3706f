"""Rebuild the tables on shortened sentences in docs/results/."""

import re
from collections import Counter
from pathlib import Path
from random import Random

from contentmodels import read_documents, summarize
from contentmodels.evaluation.figures import compare, measure
from contentmodels.summarization.shortening import shorten
from scripts import tables
from scripts.corpora.parsed_news import rows
from scripts.tables import summaries

WORDS = 12
SAMPLE, SAMPLE_BUDGETS = 50, (25, 40, 60)
BASELINE = "the first words"
WHOLE = "the whole sentence"
SHORTEN = "`shorten`"


def word_f(text: str, reference: str) -> float:
    """F over lower-cased runs of letters and digits."""
    ours, theirs = (Counter(re.findall(r"[^\W_]+", one.lower())) for one in (text, reference))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


def outputs(text: str, words: int) -> dict[str, str]:
    return {
        BASELINE: " ".join(text.split()[:words]),
        WHOLE: text,
        SHORTEN: shorten(text, words).text,
    }


def sentence_column(pairs: list[dict], budgets: list[int], groups: list[str]) -> dict[str, object]:
    made = [outputs(pair["text"], words) for pair, words in zip(pairs, budgets, strict=True)]
    scores = {
        name: [word_f(one[name], pair["summary"]) for one, pair in zip(made, pairs, strict=True)]
        for name in made[0]
    }
    column: dict[str, object] = {
        name: measure(name, "word_f", values, groups=groups) for name, values in scores.items()
    }
    column[f"{SHORTEN} − {BASELINE}"] = compare(
        SHORTEN, BASELINE, "word_f", scores[SHORTEN], scores[BASELINE], groups=groups
    )
    too_long = [len(one[SHORTEN].split()) > n for one, n in zip(made, budgets, strict=True)]
    return column | {"no form fits": f"{sum(too_long) / len(too_long):.1%}"}


def sentence_table(data: Path) -> None:
    columns = {}
    if tables.present(data, "compression/google"):
        pairs = rows(data / "compression/google/test.jsonl")
        ids = [pair["id"] for pair in pairs]
        columns[f"Google, {WORDS} words"] = sentence_column(pairs, [WORDS] * len(pairs), ids)
    if tables.present(data, "compression/written"):
        pairs = rows(data / "compression/written/test.jsonl")
        lengths = [len(pair["summary"].split()) for pair in pairs]
        articles = [pair["id"].rpartition(".")[0] for pair in pairs]
        columns["written, the person's length"] = sentence_column(pairs, lengths, articles)
    if columns:
        names = next(iter(columns.values()))
        lines = [[name, *(column[name] for column in columns.values())] for name in names]
        tables.publish("shortened-sentences", tables.table(["word F", *columns], lines))


def cluster_table(data: Path) -> None:
    columns, metric = summaries.clusters(data), "rouge2_recall"
    results = {
        name: {column: summaries.run(scorers, shorten=flag) for column, scorers in columns.items()}
        for name, flag in (("whole", False), ("shortened", True))
    }
    if columns:
        lines = summaries.rows_of(results, list(columns), metric)
        lines.append(summaries.gap(results, list(columns), metric, "shortened", "whole"))
        tables.publish("shortened-clusters", tables.table(["ROUGE-2 recall", *columns], lines))


def print_sample(data: Path) -> None:
    """Print sentences to read for faults, as summaries of news shorten them."""
    random, pairs = Random(0), []
    articles = read_documents(sorted(data.glob("ordering/[cr]*_*/test.jsonl")))
    while len(pairs) < SAMPLE:
        article = articles.pop(random.randrange(len(articles)))
        for one in summarize(article, words=random.choice(SAMPLE_BUDGETS), shorten=True).sentences:
            whole = " ".join(article.text[one.start : one.end].split())
            pairs += [f"{whole}\n  {one.text}"] * (whole != one.text)
    print(*pairs[:SAMPLE], sep="\n")


def main() -> None:
    parser = tables.parser(__doc__)
    parser.add_argument("--sample", action="store_true", help="only print the sentences to read")
    arguments = parser.parse_args()
    for step in [print_sample] if arguments.sample else [sentence_table, cluster_table]:
        step(arguments.data)


if __name__ == "__main__":
    main()
