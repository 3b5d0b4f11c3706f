"""Time one of our jobs, in a process of its own: `JOB ARGUMENT...` prints CPU seconds.

Imports, reading the input and a first small call are not timed.
"""

import json
import sys
import time
from collections import deque
from collections.abc import Callable
from itertools import islice, permutations
from math import factorial
from pathlib import Path

import numpy as np

import contentmodels as cm

SAMPLED_ORDERS = 20_000


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return float(np.median(times))


def _json(path: str) -> list:
    return json.loads(Path(path).read_text(encoding="utf-8"))


def _texts(path: str) -> list[str]:
    return [document.text for document in cm.read_documents(path)]


def lexrank(path: str, threshold: str = "0") -> float:
    warm_up, sentences = _json(path)
    settings = {"method": "lexrank", "sentences": 10, "threshold": float(threshold)}
    cm.summarize([warm_up], **settings)
    return seconds(lambda: cm.summarize([sentences], **settings))


def method(path: str, name: str) -> float:
    warm_up, sentences = _json(path)
    cm.summarize([warm_up], method=name, sentences=10)
    return seconds(lambda: cm.summarize([sentences], method=name, sentences=10))


def clusters(path: str) -> float:
    warm_up, *rest = _json(path)
    cm.summarize(warm_up)
    return seconds(lambda: [cm.summarize(documents) for documents in rest])


def tokenize(path: str) -> float:
    texts = _texts(path)
    assert cm.Document("Warm up. Then go.").tokens
    return seconds(lambda: deque((cm.Document(text).tokens for text in texts), 0))


def summarize(path: str, method: str) -> float:
    texts = _texts(path)
    cm.summarize("The ferry left at dawn. The harbour stayed closed.", method=method)
    return seconds(lambda: deque(cm.summarize_each(texts, method=method), 0))


def questions(path: str, keyword: str, name: str = "") -> float:
    """The mean time for one set of passages. `keyword` is none, query, encoder or reranker."""
    warm_up, *rest = _json(path)

    def answer(row: dict) -> object:
        query = None if keyword == "none" else row["query"]
        return cm.summarize(row["passages"], query=query, **({keyword: name} if name else {}))

    answer(warm_up)
    return seconds(lambda: list(map(answer, rest))) / len(rest)


def tag(path: str, source: str) -> float:
    texts, model = _texts(path), cm.load(source)
    model.tag("Warm up. Then go.")
    return seconds(lambda: deque(model.tag_each(texts), 0))


def order(path: str, source: str, count: str) -> float:
    """The mean time for several sets of so many sentences, none of which was seen before."""
    stream, size, model = _json(path)[1], int(count), cm.load(source)
    sets = [stream[first : first + size] for first in range(0, len(stream) - size + 1, size)]
    model.order(_json(path)[0][:size])
    model.warm_up()
    return seconds(lambda: list(map(model.order, sets))) / len(sets)


def every_order(path: str, source: str, how: str) -> float:
    """Score all orders of 10 sentences, given the chance of each pair. `search` finds the best."""
    from contentmodels.ordering.sentence_set import SentenceSet

    orderer = cm.load(source).domain.orderer
    document = cm.Document.from_sentences(_json(path)[1][:10])
    judged = orderer.judge(SentenceSet.of(document, orderer.model), "stacked")
    orders, before = permutations(range(10)), judged.before
    earlier, later = np.triu_indices(10, 1)
    if how == "search":
        judged.best_orders()
        return seconds(judged.best_orders, 9)

    def in_one_array() -> float:
        block = np.array(list(islice(orders, SAMPLED_ORDERS)))
        return before[block[:, earlier], block[:, later]].sum(axis=1).max()

    return seconds(in_one_array, 9) * factorial(10) / SAMPLED_ORDERS


if __name__ == "__main__":
    jobs = [lexrank, method, clusters, tokenize, summarize, questions]
    jobs += [tag, order, every_order]
    print({job.__name__: job for job in jobs}[sys.argv[1]](*sys.argv[2:]))
