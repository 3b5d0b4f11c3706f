"""Every task on articles that are damaged as scraping damages them."""

import json
import re
import sys
from pathlib import Path
from random import Random

import pytest

import contentmodels as cm

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from scripts.install import run_every_task  # noqa: E402

pytestmark = pytest.mark.filterwarnings(
    "ignore::contentmodels.ContentModelsWarning", "error::RuntimeWarning"
)

MARKS = [*"-–—_*|\"“”'’()[]{}<>.,:;!?%$£&/@#…•\u00a0\u00ad\u200b\ufffd\n\t²½İßﬁ", "--", "``", "'s"]
DAMAGES = [
    lambda word, mark: re.sub(r"(?<=\w\w)", "- ", word, count=1),
    lambda word, mark: re.sub(r"(?<=\w\w)", "-\n", word, count=1),
    lambda word, mark: word.replace("-", " - ").replace(",", ", ").replace(".", " ."),
    lambda word, mark: word.rstrip(),
    lambda word, mark: word.rstrip() + mark + " ",
    lambda word, mark: mark + word,
    lambda word, mark: f"{word}{mark} {mark} ",
    lambda word, mark: word.upper(),
    lambda word, mark: word.lower(),
    lambda word, mark: word.title(),
    lambda word, mark: f"{word}\n\n",
    lambda word, mark: word * 2,
    lambda word, mark: "",
]


@pytest.fixture(scope="module")
def articles(quakes):
    names = ["split_name.txt", "press_release.txt", "abbreviations_quotes.txt", "lakh_crore.jsonl"]
    return [*cm.read_documents([ROOT / "tests" / "inputs" / name for name in names]), *quakes[:5]]


def damaged(articles, seed):
    random = Random(seed)
    share, text = random.choice([0.05, 0.2, 0.6]), articles[seed % len(articles)].text
    words = [
        random.choice(DAMAGES)(word, random.choice(MARKS)) if random.random() < share else word
        for word in re.findall(r"\S+\s*", text)
    ]
    return cm.Document("".join(words), id=str(seed), date=f"2031-03-{seed % 9 + 1:02}")


def test_the_default_summary_has_the_words_of_the_text(articles):
    for seed in range(150):
        document = damaged(articles, seed)
        summary = cm.summarize(document)
        assert summary.sentences, seed
        for one in summary.sentences:
            assert one.text == " ".join(document.text[one.start : one.end].split()), seed


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_every_task_gives_a_result(articles, topic_model, seed):
    tasks = run_every_task.summary_tasks(topic_model) | run_every_task.document_tasks(topic_model)
    for name, task in tasks.items():
        result = task(damaged(articles, seed))
        if hasattr(result, "to_dict"):
            assert json.dumps(result.to_dict(), allow_nan=False), name


@pytest.mark.slow
def test_articles_together(articles):
    documents = [damaged(articles, seed) for seed in range(30)]
    assert cm.summarize(documents).sentences
    for name, task in run_every_task.collection_tasks().items():
        assert task(documents) is not None, name
