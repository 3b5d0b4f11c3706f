"""The commands around a domain model, as a user runs them."""

import json
import os
import signal
import subprocess
import sys

import pytest

import contentmodels as cm

COMMAND = [sys.executable, "-m", "contentmodels"]


@pytest.fixture
def lines(new_quake, tmp_path):
    path = tmp_path / "lines.txt"
    path.write_text("\n".join(new_quake[::-1]))
    return path


@pytest.mark.slow
def test_train_equals_the_library_in_another_process(samples, quake_file, tmp_path):
    command = [*COMMAND, "train", samples / "quakes", "-o", tmp_path / "new" / "q.cm"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert (done.returncode, done.stdout) == (0, b"")
    assert (tmp_path / "new" / "q.cm").read_bytes() == quake_file.read_bytes()


def test_order_with_pins_alternatives_and_reasons(cli, lines, quake_file, new_quake):
    assert cli("order", lines, "--lines", "-m", quake_file).out.splitlines() == new_quake
    flags = "--first", 5, "--before", "0:1", "--top", 3, "--explain", "--json"
    row = cli("order", lines, "--lines", "-m", quake_file, *flags).rows[0]
    assert row["order"] == row["alternatives"][0]["order"] == [5, 6, 4, 3, 2, 0, 1]
    assert len(row["explanations"]) == 7


def test_score_insert_and_inspect(cli, lines, quake_file, samples, new_quake):
    rows = cli("score", lines, samples / "quakes_new.txt", "-m", quake_file, "--json").rows
    assert rows[0]["score"] == pytest.approx(1 - rows[1]["score"], abs=1e-5)
    assert rows[0]["log_probability"] < rows[1]["log_probability"]
    late = "--sentence", "A quake in the region in 1921 killed 40 people."
    [inserted] = cli("insert", samples / "quakes_new.txt", "-m", quake_file, *late, "--json").rows
    assert inserted["position"] >= 6
    [inspected] = cli("inspect", quake_file, "--json").rows
    assert sum(state["size"] for state in inspected["states"]) > 200


def test_every_shipped_model_is_listed_and_opens(cli):
    rows = cli("models", "--json").rows
    assert {"general", "aviation"} <= {row["name"] for row in rows}
    assert [cm.load(row["name"]).kind for row in rows] == [row["kind"] for row in rows]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no text"),
        ('{"text": "One. Two."}\n{"text', "line 2"),
        ('{"text": "A. B."}', "Too few"),
    ],
)
def test_a_failed_train_leaves_the_earlier_model(cli, tmp_path, content, message):
    (tmp_path / "rows.jsonl").write_text(content)
    (tmp_path / "model.cm").write_text("earlier")
    run = cli("train", tmp_path / "rows.jsonl", "-o", tmp_path / "model.cm")
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err
    assert (tmp_path / "model.cm").read_text() == "earlier"


def test_train_can_skip_a_bad_row(cli, quakes, tmp_path):
    rows = [json.dumps({"text": document.text}) for document in quakes[:6]]
    (tmp_path / "rows.jsonl").write_text("\n".join([*rows, "{oops"]))
    run = cli("train", tmp_path / "rows.jsonl", "-o", tmp_path / "model.cm", "--keep-going")
    assert run.status == 1
    assert "line 7" in run.err
    assert cm.load(tmp_path / "model.cm").trained_on_["documents"] == 6


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-m", "absent.cm"], "no such model"),
        (["--method", "best"], "Choose from"),
        (["--before", "1-2"], "colon"),
        (["--first", 0, "--last", 0], "contradict"),
        (["--language", "de"], "language"),
        (["--jobs", 0], "jobs"),
    ],
)
def test_usage_errors(cli, lines, flags, message):
    run = cli("order", lines, "--lines", *flags)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize("command", ["train", "train-zones", "tag", "insert"])
def test_a_missing_flag_is_named(cli, lines, command):
    run = cli(command, lines)
    assert (run.status, "Missing option" in run.err) == (2, True)


def test_control_characters_never_reach_the_terminal(cli, tmp_path):
    sentences = ["Red \x1b[31m alert.", "Bell \x07 and \x9b too."]
    (tmp_path / "rows.jsonl").write_text(json.dumps({"sentences": sentences}))
    plain, as_json = (cli("order", tmp_path / "rows.jsonl", *more) for more in ([], ["--json"]))
    assert not set("\x1b\x07\x9b") & set(plain.out + as_json.out)
    assert sorted(as_json.rows[0]["sentences"]) == sorted(sentences)


@pytest.mark.parametrize("stop", ["interrupt", "close"])
@pytest.mark.slow
def test_ctrl_c_and_a_closed_pipe_end_quietly(quakes, tmp_path, stop):
    (tmp_path / "rows.jsonl").write_text((json.dumps({"text": quakes[0].text}) + "\n") * 5000)
    command = [*COMMAND, "summarize", tmp_path / "rows.jsonl", "--json"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        process.stdout.readline()
        if stop == "interrupt":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == (130 if stop == "interrupt" else 141)


def test_help_imports_no_numerical_library():
    probe = "import sys, contentmodels.cli as c; c.build_app(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", probe]).strip() == b"False"
