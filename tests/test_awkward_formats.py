"""The rows of tests/inputs/README.md that are about file formats, through `summarize`."""

from pathlib import Path

import pytest

import contentmodels as cm

INPUTS = Path(__file__).parent / "inputs"
TRAM = ["A tram left the rails near Corvale depot.", "Service resumed after four hours."]


@pytest.fixture
def summarize(cli):
    return lambda name: cli("summarize", INPUTS / name, "--json", "--sentences", 100)


def texts(run):
    assert run.status == 0, run.err
    return [sentence["text"] for row in run.rows for sentence in row["sentences"]]


def read(name):
    return cm.read_documents(INPUTS / name)


def test_subtitles(summarize, tmp_path):
    subrip = (INPUTS / "subtitles.srt").read_text()
    (tmp_path / "a.vtt").write_text("WEBVTT\n\n" + subrip.replace(",", "."))
    for name in "subtitles.srt", tmp_path / "a.vtt":
        assert texts(summarize(name)) == [
            "The harbour board voted on Monday to dredge the channel at Selwick.",
            "Larger ferries will be able to dock from next spring.",
            "Fishing crews fear that silt will smother the mussel beds.",
        ]


def test_line_end_hyphens(summarize):
    assert texts(summarize("line_end_hyphens.pdf"))[1:] == [
        "It will be paid for from a long-term loan.",
        "The old reservoir needs a new spillway.",
    ]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("tm.txt", "Acme™ agreed."),
        ("euro.txt", "It cost €5 million."),
        ("l2.html", "W Łodzi wykoleił się tramwaj. Pociąg do Warszawy odjechał w środę"),
    ],
)
def test_signs_and_letters_stand(summarize, name, words):
    assert words in " ".join(texts(summarize(name)))


def test_html_in_a_cell(summarize):
    expected = ["A tram left the rails.", "Service resumed & all is well."]
    assert texts(summarize("htmlcell.csv")) == expected


@pytest.mark.parametrize(("name", "titles"), [("feed.rss", "S0 S1 S2"), ("feed.atom", "S")])
def test_feeds(summarize, name, titles):
    assert [one.title for one in read(name)] == titles.split()
    assert texts(summarize(name))[:2] == TRAM


def test_mail(summarize):
    assert read("mail.eml")[0].title == "Tram"
    assert " ".join(texts(summarize("mail.eml"))) == (
        "The café tram left the rails near Corvale depot on Monday morning, officials said today. "
        "Service resumed."
    )


def test_a_page_drawn_by_a_script(summarize):
    run = summarize("spa.html")
    assert (run.status, run.out) == (2, "")
    assert "spa.html: the page holds no article" in run.err


def test_every_sheet_is_read_or_named(summarize):
    story, mixed = summarize("x_sheets_story.xlsx"), summarize("x_sheets_mixed.xlsx")
    assert (len(story.rows), story.err) == (4, "")
    assert len(mixed.rows) == 3
    assert "passed over the text in sheet 'Feb'" in mixed.err


def test_a_merged_cell_holds_for_all_its_rows():
    assert [one.date for one in read("x_merged.xlsx")] == ["2021-04-03"] * 3


def test_scanned_pages_are_named(summarize):
    run = summarize("partscan.pdf")
    assert texts(run)
    assert "no text on pages 2, 3, 4, 5" in run.err


def test_word_as_word_shows_it():
    assert [one.text for one in read("w.docx")[0].sentences][1:7] == [
        "The tram carried twelve people.",
        "Nobody was hurt.",
        "The driver was not to blame.",
        "Visible text.",
        "It cost a lot.¹²",
        "The city paid.",
    ]


def test_dates(summarize):
    assert [one.date for one in read("dates_us.csv")] == ["2021-04-13", "2021-04-03", "2021-04-25"]
    assert "ambiguous" in summarize("yy.csv").err


def test_pandas(summarize):
    run = summarize("pandas.json")
    assert [row["id"] for row in run.rows] == ["1", "2"]
    assert texts(run)[:2] == TRAM


@pytest.mark.parametrize("name", ["textcomma.txt", "bracket.txt"])
def test_prose_that_starts_like_data(name):
    (document,) = read(name)
    words = [word for sentence in document.sentences for word in sentence.text.split()]
    assert words == (INPUTS / name).read_text().split()


def test_a_heading_of_two_sentences_stays_out_of_summaries(cli, tmp_path):
    heading = "The tram left the rails at Corvale. Service has resumed at the depot."
    (tmp_path / "a.md").write_text(f"# {heading}\n\n{' '.join(TRAM)}\n")
    assert texts(cli("summarize", tmp_path / "a.md", "--json", "--sentences", 2)) == TRAM


@pytest.mark.parametrize(
    ("name", "sentences"),
    [
        (
            "meeting_speakers.vtt",
            "Orla Venn: The roof survey found that the beams over the north hall are rotten.|"
            "Tam Brisco: Replacing them will cost about ninety thousand pounds.|"
            "Orla Venn: Then the hall stays shut until the work is done.",
        ),
        (
            "sound_cues.srt",
            "The fire began in the boiler room shortly after midnight.|"
            "Forty guests were led out by the night porter.",
        ),
        (
            "lost.srt",
            "Save it in C:\\new\\Notes first.|Trim the clip from 00:01:10.00 to 00:02:15.20 now.|"
            "The total is 300",
        ),
        ("roll3.vtt", "the council met on Monday and approved the new harbour bridge."),
        (
            "reply_quoted.eml",
            "The open day has moved to 19 April because the hall is being rewired.|"
            "Please tell the stallholders today.",
        ),
        (
            "flowed_delsp.eml",
            "The council approved the new harbour bridge on Monday.|It opens in May.",
        ),
        ("declared_latin1.eml", "Sì, è così."),
        ("fwd.eml", "FYI|The dam failed on Monday.|Forty died."),
        ("sigmid.eml", "FYI, see below.|The dam at Harnwick failed on Monday.|Forty people died."),
        ("two.mbox", "The café opens on Monday.|The café opens on Monday."),
        ("media.rss", "The council approved the bridge."),
    ],
)
def test_what_is_read(name, sentences):
    assert "|".join(one.text for document in read(name) for one in document.sentences) == sentences


def test_titles_ids_and_dates(tmp_path):
    assert read("rawsub.eml")[0].title == "Séisme à Nice"
    assert [one.title for one in read("two.mbox")] == ["One", "Two"]
    assert all(one.text == one.title for one in read("headlines_only.rss"))
    assert [one.id for one in read("named_range.parquet")] == ["101", "102", "103"]
    assert read("period.parquet")[0].date == "2024-03-04"
    (tmp_path / "a.md").write_text("---\ntitle: null\ndate: ~\n---\n# Tram\n\nIt left the rails.")
    assert (read(tmp_path / "a.md")[0].title, read(tmp_path / "a.md")[0].date) == ("Tram", None)


def test_a_query_beside_a_text(cli, tmp_path):
    pandas = pytest.importorskip("pandas", reason="needs pandas, from the dev extra")
    table = pandas.read_json(INPUTS / "query_column.jsonl", lines=True).rename(columns=str.title)
    table.to_csv(tmp_path / "a.csv", index=False)
    for path in INPUTS / "query_column.jsonl", tmp_path / "a.csv":
        assert texts(cli("summarize", path, "--json", "--sentences", 1)) == ["The dog weighs 5 kg."]
    assert [one.text for one in cm.summarize_each(table, sentences=1)] == ["The dog weighs 5 kg."]
    assert cm.summarize(table, sentences=1).text == "The dog weighs 5 kg."


def test_a_name_that_is_split_after_its_hyphen(cli):
    assert len(texts(cli("summarize", INPUTS / "split_name.txt", "--json", "--sentences", 2))) == 2


def test_the_later_report_is_told_whatever_its_time_zone(cli):
    (story,) = cli("brief", INPUTS / "tz_mixed.rss", "--json").rows
    assert "12 people" in story["summary"] and "40 people" not in story["summary"]
