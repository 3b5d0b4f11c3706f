"""Each row of tests/inputs/README.md, through `contentmodels summarize`."""

import math
import os
import subprocess
import sys
from pathlib import Path

import pytest

INPUTS = Path(__file__).parent / "inputs"
REFUSED = {"blank.txt", "broken_line.jsonl", "spa.html"}
NO_SINGLE_TEXTS = ("README", "top_", "asp_", "count_aspects", "nothing_new", "help_centre")
NAMES = {path.name for path in INPUTS.glob("[a-z]*") if not path.name.startswith(NO_SINGLE_TEXTS)}
READABLE = sorted(NAMES - REFUSED)


@pytest.fixture
def summarize(cli):
    return lambda name, *flags: cli("summarize", INPUTS / name, "--json", *flags)


def texts(run):
    assert run.status == 0, run.err
    return [sentence["text"] for row in run.rows for sentence in row["sentences"]]


@pytest.fixture
def everything(summarize):
    return lambda name: texts(summarize(name, "--sentences", 100))


@pytest.mark.parametrize("name", READABLE)
def test_every_file(summarize, name):
    run = summarize(name)
    assert texts(run)
    assert run.out == summarize(name).out
    for row in run.rows:
        places = [sentence["index"] for sentence in row["sentences"]]
        assert places == sorted(places)
        assert all(math.isfinite(sentence["score"]) for sentence in row["sentences"])
    assert all(text == " ".join(text.split()) for text in texts(run))


def test_blank(summarize, tmp_path):
    (tmp_path / "blank.txt").touch()
    for run in summarize("blank.txt"), summarize(tmp_path / "blank.txt"):
        assert (run.status, run.out) == (2, "")
        assert "blank.txt: holds no text" in run.err


def test_broken_line(summarize):
    run = summarize("broken_line.jsonl")
    assert run.status == 2
    assert "broken_line.jsonl, line 3: not valid JSON" in run.err
    assert "delete this line" in run.err


@pytest.mark.parametrize("flags", [(), ("--sentences", 5)])
def test_one_sentence(summarize, flags):
    assert texts(summarize("one_sentence.txt", *flags)) == [
        (INPUTS / "one_sentence.txt").read_text()
    ]


@pytest.mark.filterwarnings("error")
def test_stop_words_only(summarize):
    run = summarize("stop_words_only.txt", "--sentences", 2)
    assert [any(map(str.isalpha, text)) for text in texts(run)] == [True, True]
    assert "Warning" not in run.err


def test_ties_go_to_the_earlier_sentence_under_any_hash_seed(summarize):
    run = summarize("no_shared_words.txt", "--sentences", 2, "--method", "lexrank")
    assert [text.split()[0] for text in texts(run)] == ["Copper", "Seven"]
    run = summarize("no_shared_words.txt", "--sentences", 2)
    assert len(texts(run)) == 2
    command = [sys.executable, "-m", "contentmodels", "summarize", INPUTS / "no_shared_words.txt"]
    for seed in "012":
        settings = os.environ | {"PYTHONHASHSEED": seed}
        again = subprocess.check_output([*command, "--json", "--sentences", "2"], env=settings)
        assert again.decode().splitlines() == run.out.splitlines()


def test_repeated_sentences(summarize, everything):
    assert len(set(texts(summarize("repeated_sentences.txt", "--sentences", 3)))) == 3
    found = everything("repeated_sentences.txt")
    assert (len(found), " ".join(found).count("burst its banks")) == (5, 1)


@pytest.mark.parametrize(
    ("name", "headlines", "starts"),
    [
        (
            "abbreviations_quotes.txt",
            [],
            ["Dr. Ilsabet", "“Is the gas", "Lt. Col.", '"We found', "Repairs"],
        ),
        ("all_caps_wire.txt", [], ["A GALE", "WINDS", "SMALL", "THE NEXT"]),
        ("missing_spaces.txt", [], ["The night market", "Stallholders", "Permits", "Questions"]),
        (
            "notepad_utf16.txt",
            [],
            ["The café on Lindow Street reopened after the flood.", "Its", "Regular"],
        ),
        ("windows_1252.txt", [], ["The village", "Organisers", "The money"]),
        ("semicolon.csv", [], ["A tram", "Service", "The driver", "Inspectors"]),
        (
            "german.txt",
            [],
            ["Am 3. Oktober überflutete", "Der Schaden", "„Wann", "Mehrere Straßen"],
        ),
        ("chinese.txt", [], ["青岚县", "地震造成", "救援队长", "当地学校", "县政府"]),
        (
            "wrapped_bom_crlf.txt",
            ["Quake shakes the Verrin valley"],
            ["An earthquake", "The tremor", "Nobody", "Engineers"],
        ),
        (
            "news_page.html",
            ["New bridge opens at last"],
            ["The Quillmoor", "Builders", "The town’s", "Cyclists"],
        ),
    ],
)
def test_all_the_sentences(everything, name, headlines, starts):
    found = [text for text in everything(name) if text not in headlines]
    assert [text[: len(start)] for text, start in zip(found, starts, strict=True)] == starts


# A line break stands for the start or end of a sentence.
@pytest.mark.parametrize(
    ("name", "wanted", "unwanted"),
    [
        ("abbreviations_quotes.txt", ["she asked.\n", 'alive."\n'], []),
        ("missing_spaces.txt", ["www.example.org/permits", "market.desk@example.org"], []),
        ("digit_runs.txt", ["\nThe auditors found no missing payments.\n"], []),
        ("notepad_utf16.txt", ["€8,000"], ["\0", "\ufeff"]),
        ("windows_1252.txt", ["fête", "£4,200", "“a triumph”", "hall’s"], ["\ufffd"]),
        ("chinese.txt", ["5.2", "。”\n", "公布安排\n"], []),
        (
            "semicolon.csv",
            ['\nThe driver said "nobody panicked"; passengers agreed.\n'],
            ["T-1", "2021", "Text"],
        ),
        (
            "wrapped_bom_crlf.txt",
            [
                "\nThe tremor, which measured 5.4, cracked walls in three villages and cut power "
                "to about 2,000 homes.\n"
            ],
            ["\ufeff", "\r"],
        ),
        (
            "news_page.html",
            [
                "\nThe Quillmoor footbridge opened on Wednesday, two years later than planned.\n",
                "\nBuilders from Harl & Tove lifted the last span into place overnight.\n",
            ],
            [
                "cookies",
                "Subscribe",
                "trackView",
                "font-family",
                "advert",
                "Most read",
                "rights reserved",
                "&amp;",
                "<",
            ],
        ),
        (
            "meeting_notes.md",
            [
                "\nThe committee approved the new irrigation plan on Tuesday.\n",
                "\nOrder two rainwater tanks for the north plots\n",
                "\nReplace the cracked pipe behind the tool shed\n",
                "\nAsk every member to sign the watering rota\n",
            ],
            ["#", "**", "](", "draft:", "valve_open"],
        ),
    ],
)
def test_wording(everything, name, wanted, unwanted):
    found = "\n".join(["", *everything(name), ""])
    assert [piece for piece in wanted + unwanted if piece in found] == wanted


def test_a_row_with_no_text_gets_a_warning(summarize):
    (empty,) = [row for row in summarize("semicolon.csv").rows if row["id"] == "T-103"]
    assert empty["sentences"] == []
    assert empty["warning"]


def test_word_limits(summarize):
    assert 0 < len(" ".join(texts(summarize("limits_and_query.txt", "--words", 25))).split()) <= 25
    run = summarize("limits_and_query.txt", "--words", 3)
    assert len(" ".join(texts(run)).split()) <= 3
    assert "no sentence fits" in run.err.lower()
    assert summarize("limits_and_query.txt", "--sentences", 0).status == 2
    assert summarize("limits_and_query.txt", "--words", -5).status == 2


@pytest.mark.parametrize(
    ("name", "query", "start"),
    [
        ("limits_and_query.txt", "insurance claims", "Insurance"),
        ("chinese.txt", "学校", "当地学校"),
    ],
)
def test_a_query(summarize, name, query, start):
    (text,) = texts(summarize(name, "--query", query, "--sentences", 1))
    assert text.startswith(start)


def test_a_query_that_matches_nothing(summarize):
    assert "match" in summarize("limits_and_query.txt", "--query", "zeppelin").err


@pytest.mark.parametrize(
    ("name", "language", "starts"),
    [
        ("zero_width.txt", "en", "The orchard|Growers|The cider|Prices|A relief"),
        ("citation_marks.txt", "en", "The Orlen|Its nine|Tarvick|The line|Walkers|A trust|Guided"),
        ("russian_abbreviations.txt", "ru", "Новая|Проф. Ветлугина|Ремонт|Читальный"),
        ("greek.txt", "el", "Το πλοίο|Πότε θα ξεκινήσουν τα δρομολόγια;|Η εταιρεία|Οι επιβάτες"),
        ("greek.txt", "en", "Το πλοίο|Πότε θα ξεκινήσουν τα δρομολόγια;|Η εταιρεία|Οι επιβάτες"),
        ("run_in_list.txt", "en", "The inspection|The fire|Two alarms|The stairs|The owner"),
    ],
)
def test_where_sentences_start(summarize, name, language, starts):
    found, wanted = (
        texts(summarize(name, "--sentences", 100, "--language", language)),
        starts.split("|"),
    )
    assert [text[: len(start)] for text, start in zip(found, wanted, strict=True)] == wanted


def test_note_marks_stay_and_list_markers_go(everything):
    notes = [text.rpartition(".")[2] for text in everything("citation_marks.txt")]
    assert notes == ["[1]", "[2][3]", "", "[citation needed]", "⁵", "6", ""]
    items = everything("run_in_list.txt")
    assert items[0] == "The inspection found three faults:"
    assert not any(map(str.isdigit, "".join(items)))


@pytest.mark.parametrize(
    ("name", "flags", "most_words"),
    [
        ("unpunctuated_transcript.txt", (), 80),
        ("unpunctuated_transcript.txt", ("--words", 40), 40),
        ("thai.txt", ("--sentences", 1), 1),
    ],
)
def test_text_with_no_sentence_marks(summarize, name, flags, most_words):
    run, whole = summarize(name, *flags), (INPUTS / name).read_text(encoding="utf-8").strip()
    assert 0 < len(" ".join(texts(run)).split()) <= most_words
    assert all(f" {text} " in f" {whole} " for text in texts(run))
    assert run.err.count("no sentence marks") == 1


def test_a_query_finds_a_word_that_is_broken_across_lines(summarize):
    run = summarize("hyphenated_lines.txt", "--query", "reservoir", "--sentences", 1)
    assert texts(run)[0].startswith("Engineers told")
    assert run.err == ""


def test_rouge_scores_any_script(cli):
    path = INPUTS / "rouge_scripts.jsonl"
    run = cli("evaluate", "summaries", path, "--sentences", 1, "--method", "lead", "--json")
    scores = {
        row["method"]: row["value"]
        for row in run.rows
        if row["metric"] == "rouge1_f" and "against" not in row
    }
    assert (scores["lead"], scores["oracle"]) == (1, 1)
