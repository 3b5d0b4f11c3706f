"""Tables in memory and Parquet files follow the rules of a CSV file."""

import gzip
import sys
from dataclasses import replace
from datetime import date

import numpy as np
import pytest

import contentmodels as cm

pd = pytest.importorskip("pandas", reason="needs pandas, from the dev extra")
pl = pytest.importorskip("polars", reason="needs Polars, from the dev extra")
pa = pytest.importorskip("pyarrow", reason="needs pyarrow, from the parquet extra")
pq = pytest.importorskip("pyarrow.parquet")

DAM = "The dam burst at dawn. Two towns were flooded."
FERRY = "The ferry left the harbour late. Nobody on board was hurt."
COLUMNS = {
    "ID": [7, 8, None],
    "Headline": ["Dam bursts", None, "Ferry late"],
    "Body": [f"<p>{DAM}</p>", None, FERRY],
    "date": [date(2031, 3, 4), None, date(2031, 3, 5)],
    "year": [2031, None, 2031],
}
TABLES = {
    "pandas": pd.DataFrame,
    "pandas, nullable": lambda columns: pd.DataFrame(columns).convert_dtypes(),
    "polars": pl.DataFrame,
    "polars, lazy": pl.LazyFrame,
    "arrow": pa.table,
    "arrow batch": pa.record_batch,
}
SERIES = {
    "pandas": pd.Series,
    "pandas array": lambda values: pd.Series(values).array,
    "categories": lambda values: pd.Series(values, dtype="category"),
    "polars": pl.Series,
    "arrow": pa.array,
    "arrow, chunked": lambda values: pa.chunked_array([values]),
    "numpy": lambda values: pd.Series(values).to_numpy(),
    "numpy, one column": lambda values: np.array(values, object)[:, None],
}


def facts(documents):
    return [(one.text, one.title, one.date, str(one.fields["year"] or "")) for one in documents]


@pytest.fixture(scope="module")
def frame(quakes):
    texts = [one.text for one in quakes[:12]]
    labels = [f"q{place}" for place in range(12)]
    return pd.DataFrame({"text": texts, "region": ["north", "south"] * 6}, index=labels)


@pytest.mark.parametrize("make", TABLES.values(), ids=TABLES)
def test_a_table_is_read_as_its_csv_file_is(make, tmp_path):
    pl.DataFrame(COLUMNS).write_csv(tmp_path / "news.csv")
    documents = cm.read_documents(make(COLUMNS))
    assert facts(documents) == facts(cm.read_documents(tmp_path / "news.csv"))
    assert facts(documents)[0] == (DAM, "Dam bursts", "2031-03-04", "2031")
    summaries = [(one.id, one.text) for one in cm.summarize_each(make(COLUMNS))]
    assert summaries == [("7", DAM), ("8", ""), ("2", FERRY)]


@pytest.mark.parametrize("make", SERIES.values(), ids=SERIES)
def test_results_line_up_with_a_column_that_has_gaps(make):
    summaries = list(cm.summarize_each(make([DAM, None, FERRY])))
    assert [(one.id, one.text) for one in summaries] == [("0", DAM), ("1", ""), ("2", FERRY)]
    assert summaries[1].warning


def test_an_index_gives_the_ids(frame, quake_model):
    for given in (frame, frame.text, frame[["text"]]):
        assert [one.id for one in cm.summarize_each(given, method="lead")] == list(frame.index)
        assert [one.id for one in quake_model.tag_each(given)] == list(frame.index)
    assert {one.document for one in cm.summarize(frame.text[:2]).sentences} <= {"q0", "q1"}


def test_a_named_index_is_also_a_column():
    days = pd.to_datetime(["2031-03-04 00:00", "2031-03-05 09:30"])
    table = pd.DataFrame({"desk": ["a", "b"], "date": days, "text": [DAM, FERRY]})
    first, second = cm.read_documents(table.set_index(["desk", "date"]))
    assert (first.date, second.date) == ("2031-03-04", "2031-03-05T09:30:00")
    assert (second.id, second.fields) == ("b/2031-03-05T09:30:00", {"desk": "b"})


def test_long_ids_keep_their_digits_and_late_rows_settle_the_dates():
    dates = ["03/04/2021"] * 1500 + ["25/04/2021"]
    table = pd.DataFrame({"id": 2**62 + 1, "size": 0.5, "text": DAM, "date": dates})
    documents = cm.read_documents(table)
    assert (len(documents), documents[0].id) == (1501, str(2**62 + 1))
    assert documents[0].date == "2021-04-03"


def test_the_column_of_text_is_found_or_chosen_and_never_guessed():
    assert cm.read_documents(pd.DataFrame([[1, DAM]]))[0].text == DAM
    table = pd.DataFrame({"first": [DAM], "second": [FERRY]})
    with pytest.raises(cm.ContentModelsError, match=r"'first', 'second'.*text_column="):
        cm.summarize_each(table)
    assert cm.read_documents(table, text_column="second")[0].text == FERRY
    with pytest.raises(cm.ContentModelsError, match="no column or field is named 'third'"):
        cm.read_documents(table, text_column="third")
    with pytest.raises(cm.ContentModelsError, match="one name"):
        cm.read_documents(pd.DataFrame([[DAM, FERRY]], columns=["text", "text"]))


def test_a_stray_number_is_text_and_a_column_of_numbers_is_not():
    assert [one.text for one in cm.read_documents(pd.Series([DAM, 404]))] == [DAM, "404"]
    with pytest.raises(cm.ContentModelsError, match=r"row 0.*is a number"):
        list(cm.summarize_each(pd.Series([1, 2])))


def test_groups_and_what_is_known_come_from_tables(frame):
    assert [one.id for one in cm.summarize_each(frame, by="region")] == ["north", "south"]
    stories = cm.brief(pl.DataFrame({"text": [DAM, FERRY], "desk": [1.0, 2.0]}), by="desk")
    assert [(one.id, one.documents) for one in stories] == [("1", ["0"]), ("2", ["1"])]
    for known in (frame, frame.text, [frame]):
        assert cm.summarize(frame.text["q0"], known=known).new is False
    assert cm.summarize(DAM, known=frame).new is True
    with pytest.raises(cm.ContentModelsError, match="No document has a value"):
        cm.summarize_each(frame, by="folder")


def test_a_table_trains_the_model_that_its_texts_do(frame):
    summaries = pd.Series([DAM] + [None] * 11)
    by_list = cm.DomainModel(states=4).fit(list(frame.text), [DAM] + [None] * 11)
    by_series = cm.DomainModel(states=4).fit(frame.text, summaries)
    by_table = cm.train(frame.rename(columns={"text": "x"}), text_column="x", states=4)
    assert by_series.trained_on_ == by_list.trained_on_
    for model in (by_series, by_table):
        assert np.array_equal(model.content_model_.transmat_, by_list.content_model_.transmat_)


def test_train_says_what_to_call_for_texts_and_still_takes_a_column_of_paths(frame, samples):
    for texts in (frame.text, list(frame.text), frame.text["q0"], pl.Series(list(frame.text))):
        with pytest.raises(cm.ContentModelsError, match=r"DomainModel\(\)\.fit\(texts\)"):
            cm.train(texts)
    with pytest.raises(cm.ContentModelsError, match="no such file"):
        cm.train("my old quake reports of May.csv")
    paths = pd.Series(sorted(map(str, (samples / "quakes").iterdir()))[:2])
    assert [one.id for one in cm.read_documents(paths)] == list(paths)


@pytest.mark.parametrize("make", TABLES.values(), ids=TABLES)
def test_a_table_is_never_taken_for_one_text(make, quake_model):
    for call in (quake_model.order, quake_model.tag, cm.score, cm.zones, cm.Cluster):
        with pytest.raises(cm.ContentModelsError, match="not a table"):
            call(make(COLUMNS))


def test_the_groups_of_a_table_are_not_taken_for_texts(frame):
    for groups in (frame.groupby("region"), frame.groupby("region").text, [frame]):
        with pytest.raises(cm.ContentModelsError, match=r"not (DataFrame|Series|a table)"):
            list(cm.summarize_each(groups))


def test_a_series_of_sentences_is_still_one_text(quake_model, new_quake):
    assert quake_model.order(pd.Series(new_quake)).order == quake_model.order(new_quake).order


@pytest.mark.parametrize(
    ("file", "evaluate"),
    [
        ("quake_summaries.jsonl", lambda rows: cm.evaluate_summaries(rows, methods=["lead"])),
        ("questions.jsonl", lambda rows: cm.evaluate_answers(rows, methods=["lexrank"])),
        ("papers/proposals.jsonl", lambda rows: cm.evaluate_zones(rows, folds=2)),
        ("papers/proposals.jsonl", lambda rows: cm.evaluate_topics(rows, states=4)),
        (
            "quake_summaries.jsonl",
            lambda rows: cm.evaluate_ordering(rows, methods=["random"], model="general"),
        ),
    ],
)
def test_an_evaluation_of_a_table_is_that_of_its_file(file, evaluate, samples):
    table = pd.read_json(samples / file, lines=True)
    assert list(evaluate(table)) == list(evaluate(cm.read_items(samples / file)))


def test_parquet_is_read_as_the_table_that_was_saved(tmp_path):
    pq.write_table(pa.table(COLUMNS), tmp_path / "news.parquet")
    data = (tmp_path / "news.parquet").read_bytes()
    (tmp_path / "news.parquet.gz").write_bytes(gzip.compress(data))
    (tmp_path / "no-ending").write_bytes(data)
    assert facts(cm.read_documents(tmp_path)) == facts(cm.read_documents(pa.table(COLUMNS))) * 3
    ids = [one.id for one in cm.read_documents(tmp_path / "news.parquet")]
    assert ids == ["7", "8", f"{tmp_path / 'news.parquet'}:3"]


def test_parquet_keeps_an_index_and_lists(cli, tmp_path):
    table = pd.DataFrame({"sentences": [["One. Two.", "Three."]], "labels": [["a", "b"]]}, ["x"])
    table["date"] = pd.to_datetime(["2031-03-04 01:02:03.000000001"])
    table.to_parquet(tmp_path / "rows.parquet")
    [stored] = cm.read_documents(tmp_path / "rows.parquet")
    assert (stored.id, stored.labels, len(stored.sentences)) == ("x", ("a", "b"), 2)
    [read_back] = cm.read_documents(pd.read_parquet(tmp_path / "rows.parquet"))
    assert read_back == replace(stored, fields={})
    assert cli("summarize", tmp_path / "rows.parquet", "--json").rows[0]["id"] == "x"


def test_damaged_parquet_and_a_missing_extra_are_explained(cli, tmp_path, monkeypatch):
    pq.write_table(pa.table(COLUMNS), path := tmp_path / "news.parquet")
    path.write_bytes(path.read_bytes()[:-20])
    run = cli("summarize", path)
    assert (run.status, "cannot be read as Parquet" in run.err) == (2, True)
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    run = cli("summarize", path)
    assert (run.status, 'pip install ".[parquet]"' in run.err) == (2, True)


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame({"text": [DAM, FERRY]}, pd.RangeIndex(5, 9, 2)),
        pd.DataFrame({"text": [DAM, FERRY]}, pd.RangeIndex(2, name="story")),
        pd.DataFrame({"text": [DAM, FERRY], "id": [b"\xff\x00", b"a1"]}),
        *(
            pd.DataFrame(
                {"text": [DAM], "id": [1], "date": pd.period_range("2031-03-04", None, 1, unit)}
            )
            for unit in ("Y", "M", "D", "min")
        ),
    ],
)
def test_parquet_from_pandas_has_the_same_ids_and_dates(table, tmp_path):
    table.to_parquet(tmp_path / "rows.parquet")
    stored, given = map(cm.read_documents, (tmp_path / "rows.parquet", table))
    assert [(one.id, one.date) for one in stored] == [(one.id, one.date) for one in given]
    assert all(one.id.isalnum() for one in stored)


def test_a_partitioned_dataset_keeps_its_columns(tmp_path):
    table = pd.DataFrame({"text": [DAM, FERRY], "date": ["2031-03-04", "2031-03-05"]}, ["a", "b"])
    table.assign(desk="sea & air").to_parquet(tmp_path / "news", partition_cols=["date", "desk"])
    found = [(one.id, one.date, one.fields["desk"]) for one in cm.read_documents(tmp_path / "news")]
    assert found == [("a", "2031-03-04", "sea & air"), ("b", "2031-03-05", "sea & air")]
