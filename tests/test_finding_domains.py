import csv
import json
import random
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import contentmodels as cm
from contentmodels.model.domains.clustering import _cosines
from contentmodels.model.domains.words import WordCounts, opening_words
from contentmodels.report import render

RECIPE = "Whisk the eggs with sugar, fold in the flour, and bake the sponge until it is golden."


@pytest.fixture(scope="module")
def markets(samples):
    return cm.read_documents(samples / "markets")


def ids(documents):
    return {one.id for one in documents}


def parts(found):
    return {one.name: set(one.documents) for one in found}


def test_two_kinds_are_parted_and_named_and_a_stray_is_other(quakes, markets):
    strays = [cm.Document(RECIPE, id="cake"), cm.Document("", id="empty")]
    first, second, other = cm.domains([*markets, *strays, *quakes])
    assert (set(first.documents), set(second.documents)) == (ids(quakes), ids(markets))
    assert (other.name, other.documents, other.examples) == ("other", ("cake", "empty"), (RECIPE,))
    assert "quake" in first.name
    assert {"shares", "index", "percent"} & set(second.words)
    assert len(first.examples) == 3


def test_one_kind_stays_whole_unless_a_count_is_given(quakes):
    assert [len(one.documents) for one in cm.domains(quakes)] == [len(quakes)]
    assert len(set(parts(cm.domains(quakes, count=3))) - {"other"}) == 3


def test_a_count_of_one_joins_two_kinds(quakes, markets):
    assert len(set(parts(cm.domains([*quakes, *markets], count=1))) - {"other"}) == 1


def test_order_copies_tables_and_an_encoder_change_no_domain(quakes, markets, toy_encoder):
    articles = [*quakes, *markets]
    expected = parts(cm.domains(articles))
    shuffled = random.Random(0).sample(articles, len(articles))
    table = pd.DataFrame([{"id": one.id, "text": one.text} for one in articles])
    assert parts(cm.domains(iter(shuffled + markets[:1] * 20))) == expected
    assert list(parts(cm.domains(table)).values()) == list(expected.values())
    assert parts(cm.domains(articles, encoder=toy_encoder)) == expected


def test_names_and_figures_do_not_tell_a_kind():
    words = opening_words(cm.Document("In Kesmara, 12 floods hit. More floods came to Kesmara."))
    assert words == Counter(floods=2, hit=1, came=1)
    assert opening_words(cm.Document("FLOODS HIT KESMARA"))["floods"] == 1


def test_the_forms_of_a_stem_are_counted_together_under_the_commonest():
    words = WordCounts.of([Counter(floods=2, flood=1), Counter(dam=1)], "en")
    assert (words.words, words.counts.toarray().tolist()) == (["dam", "floods"], [[0, 3], [1, 0]])


def test_an_article_is_left_out_of_its_own_groups_mean_cosine():
    vectors = sparse.csr_array([[1, 0], [0.6, 0.8], [0, 1]])
    means, within = _cosines(vectors, np.array([0, 0, 1]))
    assert means == pytest.approx(np.array([[0.6, 0], [0.6, 0.8], [0.4, 0]]))
    assert within == pytest.approx([0.6, 0], abs=1e-6)


@pytest.mark.filterwarnings("ignore:These articles make only")
@given(
    st.lists(st.lists(st.sampled_from(["dam", "Oslo", "other", "goal", "7", "水"])), min_size=1),
    st.none() | st.integers(1, 5),
)
def test_every_article_stands_in_one_domain_with_a_name_of_its_own(articles, count):
    found = cm.domains([" ".join(words) for words in articles], count=count)
    assert sorted(int(id) for one in found for id in one.documents) == list(range(len(articles)))
    assert len(parts(found)) == len(found)
    sizes = [len(one.documents) for one in found]
    assert sizes == sorted(sizes, reverse=True)


def test_the_command_gives_lines_a_table_and_a_page(cli, samples, tmp_path):
    table, page = tmp_path / "domains.csv", tmp_path / "domains.html"
    inputs = samples / "quakes", samples / "markets"
    lines = cli("domains", *inputs, "--json", "--csv", table, "--html", page).rows
    assert [list(line) for line in lines] == [["name", "documents", "words", "examples"]] * 2
    rows = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    assert [(row["id"], row["domain"]) for row in rows] == [
        (id, line["name"]) for line in lines for id in line["documents"]
    ]
    assert all(line["name"] in page.read_text("utf-8") for line in lines)


def test_an_opening_stays_text_on_the_page():
    assert "<script>" not in render(cm.domains(["<script>alert(1)</script> went the page."]))


def test_workers_change_nothing_and_a_bad_line_can_be_skipped(cli, quakes, markets, tmp_path):
    path = tmp_path / "archive.jsonl"
    rows = [json.dumps({"text": f"{one.text} {n}"}) for n in "123" for one in [*quakes, *markets]]
    path.write_text("\n".join([*rows, '{"text": ']))
    assert cli("domains", path).status == 2
    alone, shared = (cli("domains", path, "--json", "--keep-going", "--jobs", n) for n in (1, 2))
    assert (alone.status, alone.rows) == (1, shared.rows)
    assert sum(len(line["documents"]) for line in alone.rows) == len(rows)


def test_training_makes_a_model_for_each_domain(cli, samples, tmp_path):
    inputs, folder = (samples / "quakes", samples / "markets"), tmp_path / "models"
    names = [line["name"] for line in cli("domains", *inputs, "--json").rows]
    trained = cli("train", *inputs, "--domains", "auto", "-o", folder, "--json").rows
    assert sorted(line["documents"] for line in trained) == [12, 30]
    assert sorted(path.stem for path in folder.iterdir()) == sorted(names)
    assert (
        cli("tag", samples / "quakes_new.txt", "-m", folder, "--json").rows[0]["model"] == names[0]
    )


@pytest.mark.parametrize("flags", ["--domains many", "--domains 0", "--domains auto --by folder"])
def test_training_refuses_domains_that_make_no_sense(cli, samples, tmp_path, flags):
    run = cli("train", samples / "quakes", "-o", tmp_path / "models", *flags.split())
    assert (run.status, "omains" in run.err) == (2, True)
