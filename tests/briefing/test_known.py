"""The forms in which a briefing is told what its reader knows."""

import shutil
from pathlib import Path

import pytest

import contentmodels as cm
from contentmodels import report

TESTS = Path(__file__).parent.parent
STORED = TESTS / "stored" / "briefing-1"
FERRY = "The ferry crews went on strike over pay on Monday. Talks will resume on Friday."


def is_new(rows):
    return {Path(row["documents"][0]).stem.split("-")[0]: row["new"] for row in rows}


@pytest.mark.parametrize("name", ["tuesday.jsonl", "tuesday.csv"])
def test_a_stored_briefing_is_still_known(cli, wednesday, name):
    rows = cli("brief", wednesday, "--known", STORED / name, "--json").rows
    assert is_new(rows) == {"kesmara": True, "ferry": False, "museum": True, "rates": True}


def test_stored_fingerprints_still_stand_for_every_sentence(cli, tuesday):
    rows = cli("brief", tuesday, "--known", STORED / "tuesday.jsonl", "--json").rows
    assert [row["new"] for row in rows] == [False] * 4


@pytest.mark.parametrize("known", [TESTS / "inputs" / "nothing_new.csv", "empty", "other.jsonl"])
@pytest.mark.parametrize("command", ["brief", "summarize"])
def test_the_column_of_text_is_for_todays_articles(cli, tmp_path, command, known):
    (tmp_path / "empty").mkdir()
    (tmp_path / "other.jsonl").write_text('{"text": "The choir sang in the cathedral at noon."}')
    (tmp_path / "today.csv").write_text(f"id,copy,note\na,{FERRY},It came in by hand today.\n")
    flags = "--text-column", "copy", "--known", tmp_path / known, "--json"
    run = cli(command, tmp_path / "today.csv", *flags)
    assert run.status == 0
    assert "Talks will resume" in run.rows[0]["summary"]


def test_yesterdays_articles_may_have_the_same_column(cli, tmp_path):
    (tmp_path / "a.csv").write_text(f"id,copy,text\na,{FERRY},It came in by hand today.\n")
    flags = "--text-column", "copy", "--known", tmp_path / "a.csv", "--json"
    assert cli("brief", tmp_path / "a.csv", *flags).rows[0]["new"] is False


def test_a_folder_of_tables_is_known_but_for_the_one_being_written(cli, wednesday, tmp_path):
    shutil.copy(STORED / "tuesday.csv", tmp_path)
    command = "brief", wednesday, "--known", tmp_path, "--csv", tmp_path / "wednesday.csv", "--json"
    first, again = cli(*command), cli(*command)
    assert is_new(first.rows) == {"kesmara": True, "ferry": False, "museum": True, "rates": True}
    assert (again.rows, "Skipped" in again.err) == (first.rows, False)


def test_rows_of_a_briefing_are_known_even_with_nothing_new():
    first = cm.brief([FERRY])
    second = cm.brief([FERRY], known=report.to_rows(first))
    assert second[0].new is False
    assert cm.brief([FERRY], known=report.to_rows(second))[0].new


def test_a_files_name_as_a_string_is_warned_of():
    with pytest.warns(cm.ContentModelsWarning, match=r"give Path\('day.jsonl'\)"):
        cm.brief([FERRY], known="day.jsonl")
