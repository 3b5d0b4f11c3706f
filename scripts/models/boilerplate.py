"""Fit the weights that tell boilerplate from a story, and print how they do on unseen examples.

The vocabulary is that of our own examples. Corpora only add sentences of running text.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

import contentmodels as cm
from contentmodels.english.boilerplate import WEIGHTS, WordScorer
from contentmodels.text.tokens import tokenize
from scripts import tables

EXAMPLES = Path(__file__).with_name("boilerplate_examples.txt")
FILLINGS = 4  # copies of each example, with other names; one that offers many choices gets more
RUNNING_TEXT = {  # a corpus, and how many of its texts are read
    "discourse/gum/train.jsonl": 144,
    "ordering/rocstories/train.jsonl": 4000,  # short sentences
    "ordering/ntsb/train.jsonl": 60,
    "summarization/extracts/train.jsonl": 250,
    "topics/newsdiscourse/train.jsonl": 150,
    "topics/medquad_nhlbi/train.jsonl": 15,
    "questions/help_pages/train.jsonl": 600,
}
LEADS = "compression/google/train.jsonl", 3000  # first sentences of news, which are full of names
MARGIN = 2  # sentences left out at each end of such a text, where its own boilerplate stands
INVERSE_PENALTY = 50
SMALLEST_WEIGHT = 60  # hundredths
VALUES = {
    "name": ["Ilsa Korrowin", "Tam Orrel", "Dana J. Vesk", "Piet van Arnwell", "Mei Lo-Tarn"],
    "org": ["Harl", "Quillmoor Courier", "Tove Holdings, Inc.", "Selwick Water Board", "Orlen Ltd"],
    "title": [
        "Ferry fares to rise",
        "Why the bees left",
        "Ten Walks For Winter",
        "Mayor quits",
        "Choir tours Norway",
        "Council said to be near a deal",
        "Police arrest two after fire",
        "How we fixed our roof",
        "School was closed by floods",
        "Farm sells herd",
        "Bridge opens",
    ],
    "city": ["Harnwick", "Port Ellin", "Corvale"],
    "date": ["4 March 2031", "June 12, 2027", "Tuesday, Oct. 3", "03/04/2029"],
    "url": ["www.example.org", "https://example.com/a?id=41", "example.com", "http://example.net/"],
    "mail": ["desk@example.org", "tam.orrel@example.com"],
    "phone": ["555-0142", "+44 20 7946 0018", "(202) 555-0175"],
    "code": ["HRL", "tovenews"],
}
_SLOT = re.compile(r"\{([^{}]+)\}")


def examples() -> list[tuple[str, str]]:
    """Each example with its label."""
    labelled, label = [], ""
    for line in EXAMPLES.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and label:
            labelled.append((line, label))
    return labelled


def _filled(line: str, random: Random) -> str:
    return _SLOT.sub(lambda slot: random.choice(VALUES.get(slot[1]) or slot[1].split("|")), line)


def running_text(data: Path) -> Iterator[list[str]]:
    yield from (one.tokens[0] for one in cm.read_documents(data / LEADS[0])[: LEADS[1]])
    for name, count in RUNNING_TEXT.items():
        for document in cm.read_documents(data / name)[:count]:
            yield from document.tokens[MARGIN:-MARGIN]
            if document.title:
                yield tokenize(document.title)


def fit(rows: list[dict], y: np.ndarray, groups: np.ndarray, is_written: np.ndarray) -> dict:
    """Return a model as it is stored, and print its cross-validated errors."""
    columns = DictVectorizer(sort=False)
    x = columns.fit_transform(rows)
    model = LogisticRegression(C=INVERSE_PENALTY, max_iter=1000)
    said = cross_val_predict(model, x, y, groups=groups, cv=GroupKFold(5))
    print(
        f"found {said[y].mean():.0%}; wrongly {said[~y & is_written].mean():.1%} of the written "
        f"counter-examples, and {said[~y & ~is_written].sum()} of {(~is_written).sum():,} others"
    )
    weights = (100 * model.fit(x, y).coef_[0]).round().astype(int).tolist()
    named = sorted(zip(map(str.split, columns.feature_names_), weights, strict=True))
    kept = [[*key, weight] for key, weight in named if abs(weight) >= SMALLEST_WEIGHT]
    return {"bias": round(100 * model.intercept_[0]), "weights": kept}


def main() -> None:
    data, random, written = tables.parser(__doc__).parse_args().data, Random(0), examples()
    own = (
        _SLOT.sub(lambda slot: "" if slot[1] in VALUES else f" {slot[1]} ", one)
        for one, _ in written
    )
    words = {word.lower() for line in own for word in tokenize(line) if not word[0].isdigit()}
    vocabulary = words | {"www", "http", "https", "com"}
    copies = [
        i
        for i, (line, _) in enumerate(written)
        for _ in range(FILLINGS * (1 + line.count("|") // 3))
    ]
    filled = [tokenize(_filled(written[i][0], random)) for i in copies]
    others = list(running_text(data))
    labels = np.array([written[i][1] for i in copies] + [""] * len(others))
    groups = np.array([*copies, *range(len(others))])
    features = list(map(WordScorer(vocabulary).features, filled + others))
    # Only what our own examples hold gets a weight. The rest still counts towards the length.
    known = {key for keys in features[: len(filled)] for key in keys}
    rows = [{key: len(keys) ** -0.5 for key in keys if key in known} for keys in features]
    is_boilerplate, is_written = np.isin(labels, ["boilerplate", "heading"]), labels != ""
    stored = {
        "vocabulary": sorted(vocabulary),
        "boilerplate": fit(rows, is_boilerplate, groups, is_written),
        "heading": fit(rows, labels == "heading", groups, is_written),
    }
    WEIGHTS.write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
