"""Fit the weights that link a reference to earlier sentences, on people's coreference."""

import json
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from contentmodels.documents import Document
from contentmodels.english.antecedents import WEIGHTS, Antecedents, chance
from contentmodels.english.references import Reference
from scripts import tables
from scripts.corpora import references


def fit(rows: list[list[str]], answers: list[bool]) -> dict[str, float]:
    columns = DictVectorizer()
    x = columns.fit_transform([dict.fromkeys(row, 1) for row in rows])
    weights = LogisticRegression(fit_intercept=False, max_iter=500).fit(x, answers).coef_[0]
    return dict(zip(columns.feature_names_, weights.round(2).tolist(), strict=True))


def is_labelled(reference: Reference, document: Document) -> bool:
    """The labels know no connectives, and of short names only surnames."""
    if reference.form != "name":
        return reference.form != "connective"
    names = (name for reading in document.readings for name in reading.names)
    full = [name for name in names if reference.key in name.short_forms]
    return not full or any(one.kind == "person" and one.words[-1] == reference.key for one in full)


def train(data: Path) -> dict[str, dict[str, float]]:
    examples = []  # (the text's links, sentence, reference, its candidates, its true sources)
    for document in references.documents(data, "train"):
        text = Antecedents(document.readings)
        known = {
            (i, one): lean["on"] for i, lean, found in references.leans(document) for one in found
        }
        examples += [
            (text, i, one, dict(text.candidates(i, one)), known.get((i, one), []))
            for i, reading in enumerate(document.readings)
            for one in reading.references
            if is_labelled(one, document)
        ]
    pairs = [(cues, j in on) for *_, listed, on in examples if on for j, cues in listed.items()]
    source = fit(*map(list, zip(*pairs, strict=True)))
    rows = [
        text.need_cues(i, one, max((chance(source, cues) for cues in listed.values()), default=0))
        for text, i, one, listed, _ in examples
    ]
    return {"source": source, "need": fit(rows, [bool(on) for *_, on in examples])}


if __name__ == "__main__":
    weights = train(tables.parser(__doc__).parse_args().data)
    WEIGHTS.write_text(json.dumps(weights, indent=0) + "\n", encoding="utf-8")
