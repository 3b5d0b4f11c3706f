from pathlib import Path

import pytest

from contentmodels.errors import InputError
from contentmodels.io.definitions import read_definitions
from contentmodels.model.topics.descriptions import read_topics
from contentmodels.summarization.methods.guided.aspects import read_templates

INPUTS = Path(__file__).parents[1] / "inputs"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "# mine\n\naid: tents, food\ncost : $5: a lot\n"),
        ("a.md", "1. **aid:** tents, food\n2) __cost__: $5: a lot"),
        ("a.md", "* `aid` – tents, food\n• cost：$5: a lot"),
        ("a.md", "| Topic | Words |\n|---|:--|\n| **aid** | tents, food |\n| cost | $5: a lot |"),
        ("a.yaml", '---\naid: "tents, food"\n"cost": "$5: a lot"'),
        ("a.txt", "\u200baid\ttents, food\n“cost: $5: a lot”"),
        ("a.csv", '"aid: tents, food"\ncost: $5: a lot'),
        ("a.csv", 'aid,"tents, food"\n,\ncost,$5: a lot'),
        ("a.txt", "Name;Words;\naid;tents, food;\ncost;$5: a lot;"),
        ("a.csv", 'sep=,\nMy list\n,words,name\n,"tents, food",aid\n,$5: a lot,cost'),
        ("a.md", "```\naid:\u00a0tents, food\ncost: $5: a lot\n```"),
        ("a.json", '{"aid": "tents, food", "cost": "$5: a lot"}'),
        ("a.txt", '[{"name": "aid", "words": "tents, food"}, "cost: $5: a lot"]'),
    ],
)
def test_every_way_of_typing_gives_the_same(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8-sig")
    found = [(one.name, one.values) for one in read_definitions(tmp_path / name, ["words"])]
    assert found == [("aid", {"words": "tents, food"}), ("cost", {"words": "$5: a lot"})]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\nname,words\naid,tents,food", "line 4: more cells than columns"),
        ("name,wrds\naid,tents", "unknown key 'wrds'"),
        ("**: tents", "line 1: it has no name"),
        ("[" * 100_000, "JSON"),
    ],
    ids=["cells", "key", "name", "deep"],
)
def test_a_fault_is_named(tmp_path, text, message):
    (tmp_path / "a.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        read_definitions(tmp_path / "a.txt", ["words"])


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("top_bold2.md", ["Casualties", "Damage"]),
        ("top_q.txt", ["casualties", "damage", "tsunami"]),
        ("top_t1.json", ["casualties", "damage"]),
        ("top_zwnj.txt", ["خسارت\u200cها"]),
    ],
)
def test_topics_files(name, names):
    assert list(read_topics(INPUTS / name)) == names


def test_aspects_files():
    clean = read_templates(["deaths: How many people died?", "size: How strong was the quake?"])
    assert read_templates(INPUTS / "asp_num.txt") == read_templates(INPUTS / "asp_a.csv") == clean
    with pytest.raises(InputError, match="unknown key 'qestion'"):
        read_templates(INPUTS / "asp_typo.json")


def test_written_topics_are_replaced_only_until_they_are_edited(cli, quake_file, tmp_path):
    path = tmp_path / "topics.txt"
    for _ in range(2):
        assert cli("inspect", quake_file, "--write-topics", path).status == 0
    written = path.read_text()
    for edited in (written + "aid: tents\n", written.replace(": ", ": tents, ", 3)):
        path.write_text(edited)
        run = cli("inspect", quake_file, "--write-topics", path)
        assert (run.status, path.read_text()) == (2, edited)
        assert "your edits" in run.err
