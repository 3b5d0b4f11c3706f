"""`--csv` and its library form."""

import csv
import json
import shutil

import pytest

import contentmodels as cm
from contentmodels.io.spreadsheet import LONGEST_CELL, csv_line
from contentmodels.report import to_rows, write_csv

QUAKE = "A strong earthquake struck Velmora on Monday. It killed 1,200 people and hurt many more."
FERRY = "The ferry left the harbour late on a calm day."


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, strict=True))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.csv"


def test_cells_stay_what_they_were():
    cells = ["=1+1", " @a", "+b", "-c", -3, 0.5, None, True, 'é;"x"\r\ny\x00']
    expected = '"\'=1+1","\' @a","\'+b","\'-c",-3,0.5,,TRUE,"é;""x""\ny\ufffd"'
    assert csv_line(cells) == expected


def test_a_cell_is_cut_to_what_excel_holds():
    assert len(csv_line(["a" * LONGEST_CELL])) == LONGEST_CELL + 2
    with pytest.warns(cm.ContentModelsWarning, match="is cut"):
        cell = csv_line(["a" + "😀" * LONGEST_CELL])[1:-1]
    assert len(cell.encode("utf-16-le")) <= 2 * LONGEST_CELL
    assert cell.endswith("😀…")


def test_a_users_text_is_marked_as_text_in_the_file_and_left_alone_in_rows(out):
    summary = cm.summarize(cm.Document("=SUM(A1) was typed in Zürich.", id="@me"))
    write_csv(summary, out)
    assert out.read_bytes().decode() == (
        '\ufeff"id","summary","method","warning","error"\r\n'
        '"\'@me","\'=SUM(A1) was typed in Zürich.","learned",,\r\n'
    )
    assert to_rows(summary)[0]["summary"] == summary.text


@pytest.mark.parametrize("shorten", [False, True])
def test_each_aspect_has_a_column_and_a_figure_also_its_number(shorten):
    rows = to_rows(cm.summarize_each(["", FERRY, QUAKE], category="disasters", shorten=shorten))
    assert list(rows[0])[3:-2] == [
        *("what", "when", "where", "why", "casualties", "casualties_value", "damage", "response")
    ]
    assert [row["casualties_value"] for row in rows] == [None, None, 1200]
    assert (rows[1]["when"], rows[2]["when"]) == ("", "Monday")


def test_an_aspect_with_a_columns_name_takes_nothing_from_it(out):
    aspects = [{"name": name, "question": "When did it happen?"} for name in ("id", "error", "=x")]
    write_csv(cm.summarize(cm.Document(QUAKE, id="a"), aspects=aspects), out)
    [row] = read(out)
    assert [row[name] for name in ("id", "error")] == ["a", ""]
    assert [row[name] for name in ("id_", "error_", "'=x")] == ["Monday"] * 3


def test_each_of_a_models_topics_has_a_column(quake_model, new_quake):
    tags = quake_model.tag(new_quake[:2])
    [row], names = to_rows(tags), [topic.name for topic in quake_model.inspect().topics]
    assert sorted(filter(None, (row[name] for name in names))) in (
        sorted(new_quake[:2]),
        [" ".join(new_quake[:2])],
    )
    assert new_quake[0] in row[tags.topics[0]]
    assert [row[f"{name}_share"] for name in names] == [tags.topics.count(n) / 2 for n in names]


@pytest.mark.parametrize(
    ("command", "columns"),
    [
        ("summarize -q killed -m MODEL", "summary topics query answered"),
        ("order --top 2", "text order score order_2 score_2"),
        ("insert --sentence Help.", "position confidence text"),
        ("score", "score coherence log_probability weakest_sentence"),
        ("check -m MODEL", "findings"),
        ("zones --summary", "model"),
        ("zones", "sentence_count background_share"),
        ("discourse-features", "text"),
    ],
)
def test_every_command_with_results_writes_them(cli, command, columns, samples, quake_file, out):
    words = [quake_file if word == "MODEL" else word for word in command.split()]
    run = cli(*words, samples / "quakes_new.txt", "--csv", out)
    assert run.status == 0, run.err
    row = read(out)[0]
    assert row["id"] == str(samples / "quakes_new.txt")
    assert all(row[name] for name in columns.split())
    assert not any(cell.startswith(("{", "[")) for cell in row.values())


def test_a_briefing_has_a_row_a_story_and_can_be_given_as_known(cli, samples, out):
    stories = cli("brief", samples / "news", "--timeline", "--json", "--csv", out).rows
    rows = read(out)
    assert [(row["headline"], row["summary"], row["sources"].split("\n")) for row in rows] == [
        (story["headline"], story["summary"], story["documents"]) for story in stories
    ]
    assert rows[0]["timeline"].startswith(rows[0]["first_day"])
    assert "fingerprints" not in rows[0]
    assert cm.summarize(stories[0]["summary"], known=out).new is False


@pytest.mark.slow
def test_a_bad_item_keeps_its_row_on_any_number_of_workers(cli, tmp_path, out):
    lines = [json.dumps({"id": n, "text": f"The ferry took {n} people."}) for n in range(70)]
    (rows := tmp_path / "rows.jsonl").write_text("\n".join(["{", *lines]))
    command = "summarize", rows, "--method", "lead", "--csv", out
    assert cli(*command, "--keep-going").status == 1
    written = out.read_bytes()
    bad, *good = read(out)
    assert ("line 1" in bad["error"], bad["summary"]) == (True, "")
    assert [row["id"] for row in good] == list(map(str, range(70)))
    assert (cli(*command).status, out.read_bytes()) == (2, written)
    out.unlink()
    assert (cli(*command, "--keep-going", "--jobs", 2).status, out.read_bytes()) == (1, written)


def test_only_our_own_earlier_table_is_replaced(cli, samples, tmp_path, out):
    shutil.copy(samples / "quakes_new.txt", tmp_path)
    for _ in range(2):
        run = cli("summarize", tmp_path, "--csv", out)
        assert (run.status, len(read(out))) == (0, 1)
    assert "a table of results that contentmodels wrote" in run.err
    assert "also an input" in cli("summarize", out, "--csv", out).err
    out.write_bytes(edited := out.read_bytes().replace(b'"', b""))  # as Excel would save it
    assert "also an input" in cli("summarize", tmp_path, "--csv", out).err
    assert "would be lost" in cli("summarize", samples / "quakes_new.txt", "--csv", out).err
    assert out.read_bytes() == edited


def test_what_is_no_result_is_refused(out):
    with pytest.raises(cm.ContentModelsError, match="cannot be made of a str"):
        write_csv(["text"], out)
    assert not out.exists()
    assert to_rows([]) == []
