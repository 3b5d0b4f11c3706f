import pytest

import contentmodels as cm
from contentmodels.documents import day_of
from contentmodels.structure import abstract_start, find_headings
from contentmodels.summarization.sentences.readability import body_start
from contentmodels.zoning.sections import sections_of

PROSE = "The river rose through the night and covered the lower town."


def headings(text):
    document = cm.Document(text)
    return {document.sentences[i].text: kind for i, kind in find_headings(document).items()}


def test_a_title_a_section_and_a_question():
    text = f"Flood in Kesh\n\n{PROSE}\n\nRescue efforts\n{PROSE}\n\nWhat happens next?\n{PROSE}"
    kinds = {
        "Flood in Kesh": "title",
        "Rescue efforts": "section",
        "What happens next?": "question",
    }
    assert headings(text) == kinds


@pytest.mark.parametrize(
    "lines",
    [
        "Bring these:\n\nDry clothes\n\nA torch",
        "Dry clothes\n\nA torch",
        "- Dry clothes\n- A torch",
        "1. Dry clothes\n2. A torch",
    ],
)
def test_an_item_of_a_list_is_no_heading(lines):
    assert headings(f"{PROSE}\n\n{lines}\n\n{PROSE}") == {}


def test_a_closing_line_is_no_heading():
    assert headings(f"{PROSE}\n\nThe Harbour Office") == {}


def test_a_list_of_sentences_may_open_with_its_title():
    assert find_headings(cm.Document.from_sentences(["Flood in Kesh", PROSE])) == {0: "title"}


def test_summaries_and_zones_start_a_paper_at_its_abstract():
    paper = cm.Document(
        f"On floods\n\nWe thank the harbour office for its help.\n\nAbstract\n\n{PROSE}"
    )
    assert abstract_start(paper, find_headings(paper)) == 2
    assert body_start(paper) == sections_of(paper).body[0] == 3


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\r\r", "\n \t\n", "\u2029"])
def test_a_paragraph_break_in_any_line_ends(gap):
    assert cm.Document(f"{PROSE}\r\n{PROSE}{gap}{PROSE}").paragraph_starts == [0, 2]


def test_the_name_of_a_section_is_no_title(tmp_path):
    (path := tmp_path / "paper.md").write_text(f"# Introduction\n\n{PROSE}")
    assert cm.read_documents(path)[0].title is None


@pytest.mark.parametrize(
    ("date", "day"), [("2031-03-01T23:00:00-05:00", "2031-03-01"), ("2031-03", ""), (None, "")]
)
def test_an_articles_day_is_its_local_one(date, day):
    assert day_of(date) == day


def test_a_text_about_abstracts_keeps_its_opening():
    assert body_start(cm.Document(f"{PROSE} " * 4 + f"\n\nAbstract\n\n{PROSE}")) == 0


def test_an_empty_sentence_is_no_heading():
    assert find_headings(cm.Document.from_sentences(["", PROSE, "", "Abstract", PROSE])) == {
        3: "section"
    }
