"""Review sheets, corrections and updates, as a user meets them."""

import csv
import json
import zipfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook

import contentmodels as cm
from contentmodels import tour
from contentmodels.domain.review import worth_reviewing
from contentmodels.io.review_sheet import read_corrections
from contentmodels.model.emissions.regression import Regression
from contentmodels.model.tagging import Tagging, tag
from contentmodels.model.training import training_set

STORED = Path(__file__).parent.parent / "stored"
LANDSLIDES = [
    f"A quake struck {town} on Monday, killing {n} people. The magnitude 6.{n} quake was centered "
    f"{n}0 miles away. Landslides and rockfalls damaged roads and buildings near {town}."
    for n, town in enumerate(["Arn", "Bexley", "Corve"], 2)
]


@pytest.fixture(scope="module")
def model_file(topic_model, tmp_path_factory):
    path = tmp_path_factory.mktemp("corrections") / "old.cm"
    topic_model.save(path)
    return path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(rows, path, encoding="utf-8", delimiter=","):
    table = [list(rows[0]), *(list(row.values()) for row in rows)]
    if path.suffix == ".xlsx":
        book = Workbook()
        for cells in table:
            book.active.append(cells)
        book.save(path)
    else:
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(table)
    return path


@pytest.fixture(scope="module")
def filled(topic_model, quakes, tmp_path_factory):
    """A reviewer who holds that whatever was felt is a matter of `location`."""
    path = tmp_path_factory.mktemp("sheet") / "sheet.csv"
    topic_model.review(quakes, path, count=60)
    answer = {True: " Location", False: "OK"}
    return [row | {"correct_topic": answer["felt" in row["sentence"]]} for row in rows_of(path)]


def test_a_sheet_has_a_row_a_sentence_with_its_neighbours(cli, model_file, samples, tmp_path):
    command = "tag", samples / "quakes", "-m", model_file, "--review", tmp_path / "s.csv"
    assert cli(*command, "--count", 12).status == 0
    rows = rows_of(tmp_path / "s.csv")
    assert len({row["sentence"] for row in rows}) == 12
    for row in rows:
        text = " ".join(Path(row["article"]).read_text(encoding="utf-8").split())
        assert f"{row['before']} {row['sentence']} {row['after']}".strip() in text
        assert (row["topic"] in row["choices"], row["correct_topic"]) == (True, "")
    assert "may hold your edits" in cli(*command).err


def test_a_sheet_favours_doubtful_tags_and_shows_every_state_and_no_sentence_twice():
    texts = [f"This is sentence number {i}." for i in range(425)]
    states, sure = [0] * 400 + [1] * 25, [0.3, 0.99] * 200 + [1.0] * 25
    tagged = Tagging("a", texts, states, sure, {}, ["x"] * 425, sure)
    picked = worth_reviewing([tagged, tagged], 50)
    assert len({row.sentence for row in picked}) == 50
    times = Counter(row.confidence for row in picked)
    assert times[1.0] == 3  # 50 × 25 / 425
    assert times[0.3] > 4 * times[0.99]


def test_corrections_alone_update_a_model(cli, model_file, filled, quakes, tmp_path):
    sheet, new = save(filled, tmp_path / "s.csv"), tmp_path / "new.cm"
    [row] = cli("train", "--from", model_file, "--corrections", sheet, "-o", new, "--json").rows
    changes = row["changes"]
    assert (changes["labels"], changes["new_documents"], row["documents"]) == (60, 0, 30)
    assert 0 < changes["accuracy_before"] < 1
    assert 0 < changes["accuracy_after"] <= 1
    model = cm.load(new).partial_fit(LANDSLIDES)
    tags = {one.text: one.topic for tagged in model.tag_each(quakes) for one in tagged}
    for one in filled:
        assert tags[one["sentence"]] == ("location" if "felt" in one["sentence"] else one["topic"])
    assert model.partial_fit(corrections=sheet).changes_.labels == 0
    assert model.trained_on_["labels"] == 60


def test_training_with_a_sheet_learns_beyond_its_sentences(filled, quakes, tmp_path):
    sheet = save([row for row in filled if row["article"] != quakes[0].id], tmp_path / "s.csv")
    model = cm.DomainModel(topics=tour.TOPICS).fit(quakes[:16], corrections=sheet)
    assert f"Labels used: {len(rows_of(sheet))}. Accuracy" in str(model.changes_)
    text = [one.text for one in quakes[0].sentences]
    text[2] = "It was felt in four other counties."
    assert model.tag(text).topics[2] == "location"
    [untaught] = tag(
        cm.ContentModel(topics=tour.TOPICS).fit(quakes[:16]), [cm.Document(" ".join(text))]
    )
    assert untaught.topics[2] != "location"


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("s.csv", {"encoding": "cp1252", "delimiter": ";"}),
        ("s.txt", {"encoding": "utf-16", "delimiter": "\t"}),
        ("s.xlsx", {}),
    ],
)
def test_a_sheet_reads_alike_however_it_is_saved_and_sorted(filled, tmp_path, name, options):
    def read(path):
        return [one._replace(where="") for one in read_corrections(path)]

    assert read(save(filled[::-1], tmp_path / name, **options)) == read(
        save(filled, tmp_path / "plain.csv")
    )


def test_a_formula_stays_text_and_comes_back_as_it_was(topic_model, tmp_path):
    sentence = "=2+2 houses collapsed in the town."
    topic_model.review([[sentence]], tmp_path / "s.csv")
    [row] = rows_of(tmp_path / "s.csv")
    assert row["sentence"] == f"'{sentence}"
    [read] = read_corrections(save([row | {"correct_topic": "ok"}], tmp_path / "t.csv"))
    assert read.sentence == sentence


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: [rows[0], rows[1] | {"correct_topic": "damgae"}], "line 3.*mean 'damage'"),
        (lambda rows: [row | {"correct_topic": "z"} for row in rows], "such a fault: 55"),
        (
            lambda rows: [rows[0] | {"model": "a"}, rows[1] | {"model": "b", "correct_topic": "z"}],
            "The sheet is for a, b",
        ),
        (lambda rows: [row | {"correct_topic": ""} for row in rows], "no row is filled in"),
        (lambda rows: [{"sentence": row["sentence"]} for row in rows], "no column `correct_topic`"),
    ],
)
def test_a_bad_sheet_gets_its_cause_and_changes_nothing(
    model_file, filled, tmp_path, change, message
):
    model = cm.load(model_file)
    before = model.domain
    with pytest.raises(cm.ContentModelsError, match=message):
        model.partial_fit(LANDSLIDES, corrections=save(change(filled), tmp_path / "s.csv"))
    assert model.domain is before


def test_only_wrong_tags_give_no_estimate_and_blank_rows_are_counted(model_file, filled, tmp_path):
    rows = [row | {"correct_topic": "damage" * (row["topic"] != "damage")} for row in filled]
    with pytest.warns(cm.ContentModelsWarning, match="of 60 rows are blank"):
        model = cm.load(model_file).partial_fit(corrections=save(rows, tmp_path / "s.csv"))
    assert (model.changes_.labels > 0, model.changes_.accuracy_before) == (True, None)


def test_tags_fed_back_are_said_to_be_no_labels(cli, model_file, samples, tmp_path):
    tags = tmp_path / "tags.jsonl"
    tags.write_text(cli("tag", samples / "quakes", "-m", model_file, "--json").out)
    run = cli("train", tags, "--from", model_file, "-o", tmp_path / "new.cm")
    assert "no labels are learned" in run.err


def test_an_update_learns_new_words_and_counts_an_article_once(model_file, quakes, tmp_path):
    old = cm.load(model_file)
    model = cm.load(model_file).partial_fit([*LANDSLIDES, *LANDSLIDES, *quakes[:4]])
    changes = model.changes_
    assert (changes.new_documents, changes.known_documents) == (3, 4)
    assert "rockfalls" in changes.new_words
    assert model.content_model_.topics_.names == old.content_model_.topics_.names
    assert model.tag([*LANDSLIDES[0].split(". ")[:2], "Rockfalls followed."]).topics[2] == "damage"
    model.save(tmp_path / "once.cm")
    model.partial_fit(LANDSLIDES).save(tmp_path / "twice.cm")
    assert (tmp_path / "once.cm").read_bytes() == (tmp_path / "twice.cm").read_bytes()
    manifest = zipfile.ZipFile(tmp_path / "once.cm").read("manifest.json").decode()
    assert "rockfalls damaged roads and buildings" not in manifest
    assert json.loads(manifest)["trained_on"]["documents"] == 33


def test_an_update_names_an_article_of_another_domain(model_file, samples):
    stray = cm.read_documents(samples / "markets")[0]
    changes = cm.load(model_file).partial_fit([*LANDSLIDES, stray]).changes_
    assert changes.unlike_documents == [stray.id]
    assert stray.id in str(changes)


def test_labels_without_topics_are_said_to_be_unused(quakes):
    labelled = replace(quakes[0], labels=["damage"] * len(quakes[0].sentences))
    with pytest.warns(cm.ContentModelsWarning, match="labels are not used"):
        cm.ContentModel().fit([labelled, *quakes[1:8]])


def test_articles_outside_the_sample_count_once_too(quakes, monkeypatch):
    monkeypatch.setattr(training_set, "SAMPLE_DOCUMENTS", 6)
    model = cm.DomainModel(states=4).partial_fit(quakes[:12]).partial_fit(quakes)
    assert (model.changes_.new_documents, model.trained_on_["documents"]) == (18, 30)
    assert model.partial_fit(quakes).changes_.new_documents == 0


@pytest.mark.parametrize("path", sorted(STORED.glob("format-[12]/domain.cm")), ids=str)
def test_an_older_file_is_updated_and_says_what_it_lacks(path, new_quake, tmp_path):
    model, names = cm.load(path), cm.load(path).content_model_.topics_.names
    model.partial_fit(LANDSLIDES).save(tmp_path / "new.cm")
    assert "format 1" in str(model.changes_)
    again = cm.load(tmp_path / "new.cm")
    assert again.content_model_.topics_.names == names
    assert again.order(new_quake[::-1]).order[0] == len(new_quake) - 1


def test_the_paper_preset_takes_articles_and_no_labels(paper_model, quakes):
    model = cm.DomainModel.of(paper_model.domain).partial_fit(LANDSLIDES)
    assert model.trained_on_["documents"] == 33
    assert np.allclose(model.content_model_.transmat_.sum(axis=1), 1)
    with pytest.raises(cm.ContentModelsError, match="takes no labels"):
        model.partial_fit([replace(quakes[0], labels=["other"] * len(quakes[0].sentences))])


def test_a_folder_of_models_is_corrected_and_updated(cli, topic_model, samples, tmp_path):
    markets = cm.read_documents(samples / "markets")
    models = cm.ModelSet({"quakes": topic_model, "markets": cm.DomainModel().fit(markets[:8])})
    models.save(tmp_path / "old")
    models.review([*markets, *LANDSLIDES], tmp_path / "s.csv", count=30)
    rows = [row | {"correct_topic": "ok"} for row in rows_of(tmp_path / "s.csv")]
    sheet = save(rows, tmp_path / "s.xlsx")
    command = "train", samples / "markets", "--from", tmp_path / "old", "--corrections", sheet
    updated = cli(*command, "-o", tmp_path / "new", "--json").rows
    assert [row["documents"] for row in updated] == [len(markets), 30]
    assert sum(row["changes"]["labels"] for row in updated) == 30


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "No input was given"),
        (["x", "--from", "aviation", "--states", 5], "keeps the model's settings"),
        ([STORED / "format-2/domain.json", "--from", "general"], "knows no domain to update"),
    ],
)
def test_an_update_that_cannot_be_is_refused(cli, tmp_path, arguments, message):
    run = cli("train", *arguments, "-o", tmp_path / "new.cm")
    assert (run.status, message in run.err) == (2, True)


def test_states_that_stay_empty_lose_no_article(quakes):
    words = sorted({word for one in quakes for terms in one.terms for word in terms})[::7][:50]
    with pytest.warns(cm.ContentModelsWarning):
        model = cm.ContentModel(topics={f"t{i}": f"{w} quake" for i, w in enumerate(words)})
        model.fit(quakes)
    assert model.hmm_.transitions.counts[-1].sum() == pytest.approx(30)


def test_a_folder_of_topics_names_those_of_one_model(samples, tmp_path):
    for name in ("quakes.txt", "floods.txt"):
        (tmp_path / name).write_bytes((samples / "quake_topics.txt").read_bytes())
    archive = [samples / "quakes", samples / "markets"]
    with pytest.warns(cm.ContentModelsWarning, match="floods.txt is not used"):
        models = cm.train(archive, by="folder", topics=tmp_path).models
    assert (models["quakes"].domain.settings["topics"], models["markets"].topics) == (
        tour.TOPICS,
        None,
    )


def test_a_sheet_teaches_where_a_topic_stands_but_no_sentence_is_scored_by_its_place(
    model_file, filled, quakes, tmp_path
):
    def answer(row):
        number, total = map(int, row["place"].split(" of "))
        return "history" if number > 0.7 * total else "ok"

    sheet = save([row | {"correct_topic": answer(row)} for row in filled], tmp_path / "s.csv")
    content = cm.load(model_file).partial_fit(corrections=sheet).content_model_
    early, late = content.topics_.totals(content.hmm_.taught.by_place(np.array([0.2, 0.9])))
    assert (late - early).argmax() == content.topics_.index("history")
    text = [one.text for one in quakes[0].sentences]
    forwards, backwards = content.transform([text, text[::-1]])
    assert forwards == pytest.approx(backwards[::-1])


def test_a_label_teaches_a_word_of_like_meaning():
    known = [cm.Document.from_sentences(["Doctors", "Bridges"])]
    blank = Regression.blank(2, None).with_features_of(known, np.arange(2))
    regression = blank.fitted(blank.vectors(known, None), np.arange(2))
    new = [cm.Document.from_sentences(["Viaduct", "Physician"])]
    assert regression.scores(new, None).argmax(axis=1).tolist() == [1, 0]


def test_labels_claim_the_sentences_that_no_description_fits(quakes):
    topics = {"start": "magnitude, epicenter", "rest": "tsunami warning"}
    labelled = [
        replace(one, labels=["start"] * 2 + ["rest"] * (len(one.sentences) - 2))
        for one in quakes[:3]
    ]
    shares = []
    for texts in (quakes[3:], [*labelled, *quakes[3:]]):
        tagged = tag(cm.ContentModel(topics=topics).fit(texts), quakes[3:])
        shares.append(np.mean([one.topic == "other" for text in tagged for one in text]))
    assert shares[0] > 0.3 > 0.1 > shares[1]
