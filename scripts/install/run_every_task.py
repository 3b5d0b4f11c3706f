"""Run every task over every corpus, and print each kind of crash once. The status is 1 if any.

The default summary runs on every item. Each other task runs on a seeded sample of each file.
"""

import sys
import traceback
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import contentmodels as cm
from contentmodels.summarization.methods import METHODS
from scripts import tables

SAMPLES = Path(__file__).resolve().parents[2] / "corpora" / "samples"
NEW_SENTENCE = "Officials said that 12 people were hurt on Monday."
MOST_TO_ORDER = 30  # sentences
Task = Callable[[Any], Any]


def summary_tasks(model: cm.DomainModel) -> dict[str, Task]:
    """Each takes a document or a cluster."""
    options: dict[str, dict[str, Any]] = {name: {"method": name} for name in METHODS}
    options["states"]["model"] = model
    options |= {
        "with a model": {"model": model},
        "query": {"query": "How many people were killed, and when?", "only_answers": True},
        "shorten": {"shorten": True, "words": 30},
        "aspects": {"aspects": ["deaths", "when", "where", "cost: How much did it cost?"]},
        "known": {"known": [NEW_SENTENCE]},
    }
    return {f"summarize, {name}": partial(cm.summarize, **one) for name, one in options.items()}


def document_tasks(model: cm.DomainModel) -> dict[str, Task]:
    """Each takes one document."""
    return {
        "order": lambda one: cm.order(one.sentences[:MOST_TO_ORDER]),
        "order, with a model": lambda one: cm.order(one.sentences[:MOST_TO_ORDER], model=model),
        "insert": lambda one: cm.insert(one.sentences[:MOST_TO_ORDER], NEW_SENTENCE),
        "score": cm.score,
        "tag": partial(cm.tag, model=model),
        "check": partial(cm.check, model=model),
        "zones": cm.zones,
        "discourse features": cm.discourse_features,
    }


def collection_tasks() -> dict[str, Task]:
    """Each takes a list of documents."""
    return {
        "brief": lambda documents: cm.brief(documents, timeline=True),
        "brief, known": lambda documents: cm.brief(documents[1:], known=documents[:1]),
        "train": lambda documents: cm.DomainModel().fit(documents),
    }


def jobs(items: list, model: cm.DomainModel, size: int) -> Iterator[tuple[str, Task, Any]]:
    sample = Random(0).sample(items, min(size, len(items)))
    members = (one.documents if isinstance(one, cm.Cluster) else [one] for one in sample)
    documents = [document for some in members for document in some]
    for tasks, inputs in (
        (summary_tasks(model), sample),
        (document_tasks(model), documents[:size]),
        (collection_tasks(), [documents[: 5 * size]]),
    ):
        yield from ((name, task, given) for name, task in tasks.items() for given in inputs)


def main() -> None:
    parser = tables.parser(__doc__)
    parser.add_argument("--sample", type=int, default=5, help="items of a file for each other task")
    parser.add_argument("--rows", type=int, help="take only the first ROWS items of each file")
    parser.add_argument("--files", default="*.jsonl", help="a pattern, such as 'dev.jsonl'")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", cm.ContentModelsWarning)
    warnings.simplefilter("error", RuntimeWarning)  # numpy's, on a division by zero
    model = cm.DomainModel(topics=SAMPLES / "quake_topics.txt")
    model.fit(cm.read_documents(SAMPLES / "quakes"))
    seen: set[tuple[str, int | None]] = set()
    for path in sorted(arguments.data.rglob(arguments.files)):
        try:
            items = cm.read_items(path)[: arguments.rows]
        except cm.ContentModelsError as error:
            print(f"passed over: {error}")
            continue
        defaults = [("summarize", cm.summarize, item) for item in items]
        runs, refusals, crashes = [*defaults, *jobs(items, model, arguments.sample)], 0, 0
        for name, task, given in runs:
            try:
                task(given)
            except cm.ContentModelsError:
                refusals += 1
            except Exception as error:
                crashes += 1
                last = traceback.extract_tb(error.__traceback__)[-1]
                if (last.filename, last.lineno) not in seen:
                    seen.add((last.filename, last.lineno))
                    print(f"{path}, {getattr(given, 'id', '')}: {name}\n{traceback.format_exc()}")
        print(f"{path}: {len(runs):,} runs, {refusals} refused, {crashes} crashed", flush=True)
    sys.exit(bool(seen))


if __name__ == "__main__":
    main()
