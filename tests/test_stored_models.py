"""Files of every released format still open, and give the outputs that they gave then.

Run this file to add the present format's files to stored/. It never rewrites one that is there.
"""

import json
from pathlib import Path

import pytest

import contentmodels as cm
from contentmodels.discourse import DiscourseParser
from contentmodels.io.modelfile import FORMAT_VERSION
from contentmodels.summarization.methods import LEARNERS
from contentmodels.zoning.model import count_seen

STORED = Path(__file__).resolve().parent / "stored"
SAMPLES = STORED.parent.parent / "corpora" / "samples"
TEXT = [
    "The magnitude 5.9 quake was centered 12 miles offshore, the geological survey said.",
    "An earthquake struck the port of Harnwick on Monday, killing three people, officials said.",
    "We propose to rebuild the harbour wall because it leaks.",
    "Rescue workers searched the rubble for survivors, but they found nobody.",
    "Several aftershocks were recorded overnight.",
]


def letters(sentences):
    """The encoder of the stored file that has one."""
    return [[one.count(letter) for letter in "abcdefghiklmnopqrstuvw"] for one in sentences]


def opened(path, name):
    return cm.load(path, encoder=letters) if name == "domain-encoder" else cm.load(path)


def outputs(model):
    if model.kind == "domain":
        methods = ["stacked", "content", "position", "lapata", "bigram", "random"]
        methods = methods[model.preset == "paper" :]
        summaries = ["states", "lexrank"] + ["learned"] * (model.preset != "paper")
        results = [
            *(model.order(TEXT, method=method) for method in methods),
            *(model.summarize([TEXT], method=method, sentences=2) for method in summaries),
            *(use(TEXT) for use in (model.tag, model.score, model.check)),
            model.insert(TEXT[1:], TEXT[0]),
            model.inspect(),
        ]
    elif model.kind == "summarizer":
        results = [cm.summarize([TEXT], weights=model, sentences=2)]
    elif model.kind == "zoning":
        results = [cm.zones(TEXT, model)]
    else:
        return [str(model.tree(TEXT)), [one.text for one in model.connectives(TEXT)]]
    return json.loads(json.dumps([result.to_dict() for result in results]))


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(part, (*path, key))
    else:
        yield path, value


@pytest.mark.parametrize("path", sorted(STORED.glob("*/*.cm")), ids=lambda path: path.stem)
def test_a_stored_file_gives_its_recorded_outputs(path, tmp_path):
    cm.load(path).save(tmp_path / "again.cm")
    recorded = dict(leaves(json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))))
    rated = cm.score(TEXT).to_dict()  # these follow the shipped weights, whatever the model
    shipped = dict(leaves({key: rated[key] for key in ("coherence", "weakest_join")}))
    recorded = {place: shipped.get(place[1:], value) for place, value in recorded.items()}
    for source in (path, tmp_path / "again.cm"):
        found = dict(leaves(outputs(opened(source, path.stem))))
        for place, value in recorded.items():
            wanted = pytest.approx(value, rel=1e-4, abs=2e-3) if type(value) is float else value
            assert found[place] == wanted, place


@pytest.mark.parametrize("path", [*sorted(STORED.glob("*/zoning.cm")), None])
def test_a_zoning_model_knows_what_it_was_trained_on(path):
    papers = cm.read_documents(SAMPLES / "papers" / "proposals.jsonl")
    model = cm.load(path) if path else cm.train_zones(papers)
    assert count_seen(model, [*papers, cm.Document(TEXT[0])]) == len(papers)


def trainers():
    quakes = cm.read_documents(SAMPLES / "quakes")
    leads = [document.sentences[0].text for document in quakes]
    topics = SAMPLES / "quake_topics.txt"
    pairs = cm.read_documents(SAMPLES / "quake_summaries.jsonl")
    [annotated] = cm.read_documents(SAMPLES / "discourse" / "bridge.txt")
    bridge = [cm.Document(annotated.text.replace("trips", "trips and tours"), id="bridge")]
    labelled = cm.Document.from_sentences(TEXT, labels=["location", "casualties", "", "rescue", ""])
    return {
        "domain": lambda: cm.DomainModel(states=6).fit(quakes, leads),
        "domain-encoder": lambda: cm.DomainModel(topics=topics, encoder=letters).fit(quakes[:12]),
        "domain-updated": lambda: (
            cm.DomainModel(topics=topics).fit([*quakes[:10], labelled]).partial_fit(quakes[10:16])
        ),
        "domain-paper": lambda: cm.DomainModel("paper", 6).fit(quakes[:10]),
        "zoning": lambda: cm.train_zones(cm.read_documents(SAMPLES / "papers" / "proposals.jsonl")),
        "discourse": lambda: DiscourseParser.train(bridge * 20, SAMPLES / "discourse/annotations"),
    } | {f"summarizer-{m}": lambda m=m: cm.train_summarizer(pairs, method=m) for m in LEARNERS}


def test_the_present_format_has_a_file_of_each_kind():
    assert {path.stem for path in STORED.glob(f"format-{FORMAT_VERSION}/*.cm")} == set(trainers())


if __name__ == "__main__":
    for name, train in trainers().items():
        if not (path := STORED / f"format-{FORMAT_VERSION}" / f"{name}.cm").exists():
            train().save(path)
            record = json.dumps(outputs(opened(path, name)))
            path.with_suffix(".json").write_text(record + "\n", encoding="utf-8")
