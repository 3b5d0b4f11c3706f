from pathlib import Path

import pytest

import contentmodels as cm

INPUTS = Path(__file__).parent / "inputs"
STORY = "The ferry to Orlen will run twice a day from April. Fares stay as they are."
PROFILE = "Lindow Marine runs nine ships. It employs 400 people on three islands."


def story_of(document):
    return " ".join(
        s.text for i, s in enumerate(document.sentences) if i not in document.boilerplate
    )


@pytest.mark.parametrize(
    "opening",
    [
        "Having problems seeing this message? Open it in a browser.",
        "EMBARGOED: NOT FOR USE BEFORE 09:00 ON 2 MAY",
        "News release\n\nFor immediate publication",
        "By Orla Penn",
        "ORLEN, Oct. 9 (Wire)",
        "FILE PHOTO: A ferry leaves the quay at Orlen in a gale, watched by two boys.",
    ],
)
def test_an_opening(opening):
    assert story_of(cm.Document(f"{opening}\n\n{STORY}")) == STORY


@pytest.mark.parametrize(
    "closing",
    [
        "You get this newsletter because you joined our list. Click here to unsubscribe.",
        "To opt out of future mailings, change your preferences.\n\n© 2030 Lindow Marine",
        "This entry first appeared on Island Notes.",
        "Continue reading on Island Notes.",
        "Orla Penn and Jon Haddow contributed to this report.",
        f"About Lindow Marine\n\n{PROFILE}",
        f"ABOUT LINDOW MARINE\n{PROFILE}",
        f"Notes to editors:\n\n{PROFILE}\n\nPress contacts\n\nOrla Penn\n\n555-0100",
        "Cautionary Note on Forward-Looking Information\n\nPlans can change. Fuel may cost more.",
        f"Safe Harbor Notice\n\n{PROFILE}",
    ],
)
def test_a_closing(closing):
    assert story_of(cm.Document(f"{STORY}\n\n{closing}")) == STORY


@pytest.mark.parametrize(
    "text",
    [
        f"Orla Penn: We are glad. Update: {STORY}",
        f"{STORY} About 300 islanders had signed a petition.",
        f"{STORY} The post of harbour master is still vacant.",
        f"{STORY} Lindow was fined for making it hard to unsubscribe, a court said.",
        f"{STORY}\n\nAbout the timetable\n\n{PROFILE}",
        f"{STORY}\n\nPhoto: Orla Penn\n\n{PROFILE}",
        f"About Lindow Marine\n\n{PROFILE}",
        f"{STORY}\n\nAbout Lindow Marine\n\n" + f"{PROFILE} " * 5,
    ],
)
def test_the_story_itself_is_kept(text):
    document = cm.Document(text)
    assert not any(document.sentences[i].text.endswith(".") for i in document.boilerplate)


def test_other_languages_and_empty_texts_have_none():
    assert not cm.Document(f"{STORY} All rights reserved.", language="de").boilerplate
    assert not cm.Document("").boilerplate


def test_the_text_stays_in_the_document():
    (release,) = cm.read_documents(INPUTS / "press_release.txt")
    assert release.text == (INPUTS / "press_release.txt").read_text()
    assert sorted(release.boilerplate) == [0, 1, *range(6, 14)]


def summary_of(name, **options):
    return [one.text for one in cm.summarize(cm.read_documents(INPUTS / name), **options).sentences]


def test_a_press_release_is_summarised_by_its_news():
    first, *rest = summary_of("press_release.txt")
    assert first.startswith("Verrin Group is recalling")
    assert len(rest) == 2
    assert {one.split()[1] for one in rest} < {"will", "injuries", "valves"}


def test_a_newsletter_is_summarised_by_its_story(tmp_path):
    header, _, body = (INPUTS / "newsletter_footer.eml").read_text().partition("\n\n")
    page = "".join(f"<tr><td>{part}</td></tr>" for part in body.split("\n\n"))
    (tmp_path / "a.eml").write_text(f"{header.replace('plain', 'html')}\n\n<table>{page}</table>")
    for name in "newsletter_footer.eml", tmp_path / "a.eml":
        assert summary_of(name) == [
            "The cottage hospital at Arnwell will reopen its maternity ward in June.",
            "Six midwives have been hired.",
        ]


def test_no_summary_holds_the_trailer_of_a_feed():
    summaries = cm.summarize_each(cm.read_documents(INPUTS / "feed_footers.rss"))
    assert ["appeared first" in one.text for one in summaries] == [False] * 3
