import pytest

import contentmodels as cm
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.task import Task

BODY = "The harbour wall gave way in two places overnight."


@pytest.mark.parametrize(
    "dateline",
    [
        "HARNWICK, Verrin (AP) -- ",
        "HARNWICK _ ",
        "PORT  ELLIN,\tMarch 3 (Wire)— ",
        "(CNN) -- ",
        "OSTREY, March 4, 2031 /PRNewswire/ -- ",
        "OSTREY--(BUSINESS WIRE)--",
        "HARNWICK, March 3 (wire) -- ",
        "Harnwick (Reuters) - ",
        "HARNWICK, March 3 (Wire)\n\n",
        "By Ilsa Korrowin\n\nEditor's note: This story has been updated twice today.\n\n",
    ],
)
def test_datelines_and_bylines_are_cut_with_true_offsets(dateline):
    text = dateline + BODY
    (sentence,) = cm.summarize(text).sentences
    assert sentence.text == text[sentence.start : sentence.end] == BODY


@pytest.mark.parametrize(
    "text",
    [
        "NASA - America's space agency - said the launch was off.",
        "The World Health Organization (WHO) - Geneva's largest employer - is moving.",
        "WARNING - DO NOT ENTER THE HARBOUR TONIGHT.",
        "By Monday the river had fallen by a foot.",
    ],
)
def test_what_only_looks_like_a_dateline_is_kept(text):
    assert cm.summarize(f"{text}\n\n{BODY}").text == f"{text} {BODY}"


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        (BODY, Flaw.NONE),
        ("But the wall was never repaired at all.", Flaw.DANGLING),
        ("He had warned the council in May.", Flaw.DANGLING),
        ("The wall was old and badly built, she said.", Flaw.DANGLING),
        ('"We never saw the wave coming at all."', Flaw.DANGLING),
        ('"We never saw the wave coming at all.', Flaw.FRAGMENT),
        ("Harbour wall gives way in storm", Flaw.FRAGMENT),
        ("Ilsa Korrowin contributed to this report.", Flaw.BOILERPLATE),
        ("(STORY CAN END HERE. OPTIONAL MATERIAL FOLLOWS.)", Flaw.BOILERPLATE),
        ("The council plans three stories of flats on the quay.", Flaw.NONE),
        ("Anger over her plan grew all week.", Flaw.DANGLING),
        ("Having lost the wall, they built a dam.", Flaw.DANGLING),
        (". . . . .", Flaw.BOILERPLATE),
    ],
)
def test_flaws(text, flaw):
    earlier = [
        "A storm struck the port of Harnwick on Monday.",
        "Boats sank, Mayor Ilsa Korrowin and engineer Tom Vane said.",
    ]
    assert Task.of(cm.Document.from_sentences([*earlier, text])).flaw(2) == flaw


def test_a_summary_does_not_open_on_a_dangling_pronoun():
    sentences = ["Mayor Korrowin spoke in the town hall.", f"She said that {BODY.lower()}", BODY]
    assert cm.summarize([sentences], method="mead", sentences=1).sentences[0].index != 1


def test_the_only_answer_to_a_query_brings_its_support():
    sentences = [
        BODY,
        "Mayor Korrowin spoke in the town hall.",
        "She promised new insurance rules.",
    ]
    summary = cm.summarize([sentences], query="insurance", sentences=2)
    assert [one.index for one in summary.sentences] == [1, 2]


def test_a_retelling_is_passed_over_but_not_lost():
    sentences = [
        BODY,
        "Overnight the harbour wall gave way in two places, police said.",
        "Repairs will take the whole summer.",
    ]
    assert "Repairs" in cm.summarize([sentences], method="lexrank", sentences=2).text
    assert len(cm.summarize([sentences], method="lexrank", sentences=3).sentences) == 3


def test_the_middle_of_a_quotation_is_passed_over():
    quotation = '"We ran. The harbour wall just gave way under us. It was dark," a cook said.'
    text = f"{BODY} {quotation} Repairs will take the whole summer."
    assert "under us" not in cm.summarize(text, method="mead", sentences=2).text


@pytest.mark.parametrize(
    ("second", "is_kept"),
    [
        ("Workers repair the harbour wall in Harnwick on Monday.", False),
        ("Workers repaired the quay in Harnwick by evening.", True),
    ],
)
def test_a_caption_under_the_lead_is_passed_over(second, is_kept):
    text = f"A storm struck the port on Monday. {second} The ferry will not sail this week."
    assert (second in cm.summarize(text, sentences=2).text) == is_kept


def test_two_openings_that_share_only_their_subjects_name_do_not_repeat():
    texts = [
        ["Harnwick Harbour Board dismissed its treasurer yesterday.", "Auditors found gaps."],
        ["Harnwick Harbour Board will dredge the northern channel.", "Work starts in May."],
        *(["Harnwick Harbour Board met."] for _ in range(6)),
    ]
    task = Task.of(cm.Cluster(tuple(map(cm.Document.from_sentences, texts))))
    assert task.similarity.cosines(0)[2] < 0.15  # though they share half of their terms
    assert task.similarity.redundancy_with(0)[2] == pytest.approx(3 / 6 - 0.11)


@pytest.mark.parametrize("verb", ["planned", "plans", "won"])
def test_a_subject_before_an_aside_is_no_dateline(verb):
    text = f"KESA - The agency that runs it - {verb} a launch."
    assert cm.summarize([[text]]).text == text
