import subprocess
import sys

import pytest

HEAVY = {
    "sklearn",
    "hmmlearn",
    "gensim",
    "numba",
    "lightgbm",
    "joblib",
    "jinja2",
    "scipy.optimize",
    "narwhals",
    "pandas",
    "pyarrow",
    "scipy.stats",
    "scipy.linalg",
}


@pytest.mark.parametrize("flags", [[], ["--method", "lsa"], ["--method", "textrank"]])
def test_one_text_with_no_model_imports_nothing_heavy(samples, flags):
    """Beyond what typer and scipy.sparse import themselves, which is more in older releases."""
    script = (
        "import atexit, sys, scipy.sparse, typer; theirs = set(sys.modules); "
        "from contentmodels.cli import main; "
        "atexit.register(lambda: print(*set(sys.modules) - theirs)); main()"
    )
    command = [sys.executable, "-c", script, "summarize", samples / "quakes_new.txt", *flags]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    *summary, modules = done.stdout.splitlines()
    assert len(summary) == 3
    assert not HEAVY & set(modules.split())


def test_json_keys(cli, samples):
    row = cli("summarize", samples / "flood_cluster.jsonl", "--json").rows[0]
    assert {"id", "summary", "sentences", "method"} <= row.keys()
    assert list(row["sentences"][0]) == [
        "text",
        "document",
        "index",
        "start",
        "end",
        "score",
        "reasons",
        "date",
    ]
    assert list(row["sentences"][0]["reasons"][0]) == ["name", "value"]


def test_together(cli, samples):
    (row,) = cli("summarize", samples / "quakes", "--together", "--words", 60, "--json").rows
    assert row["method"] == "coverage" and 0 < len(row["summary"].split()) <= 60
    (row,) = cli("summarize", samples / "news", "--together", "--words", 100, "--json").rows
    assert len({one["document"] for one in row["sentences"]}) > 1


def test_train_then_summarize_and_evaluate(cli, samples, tmp_path):
    clusters, weights = samples / "flood_cluster.jsonl", tmp_path / "own.cm"
    assert cli("train-summarizer", clusters, "--method", "fastsum", "-o", weights).status == 0
    assert cli("summarize", clusters, "--weights", weights, "--json").rows[0]["method"] == "fastsum"
    run = cli("evaluate", "summaries", clusters, "--weights", weights, "--method", "lead", "--json")
    assert {row["method"] for row in run.rows} == {"chance", "lead", "fastsum", "oracle"}
    assert {"method", "metric", "value", "low", "high", "n"} <= run.rows[0].keys()
    assert "were fitted on" in run.err


def test_usage_errors(cli, samples):
    for flags in (
        ["--method", "states"],
        ["--bias", 2],
        ["--aspects", "absent.json"],
        ["--weights", "absent.cm"],
    ):
        run = cli("summarize", samples / "quakes_new.txt", *flags)
        assert (run.status, run.out) == (2, "") and run.err.startswith("error: ")
