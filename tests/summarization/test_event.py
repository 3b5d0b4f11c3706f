import pytest

import contentmodels as cm
from contentmodels.summarization.task import Task

LEAD = "A strong earthquake struck the port of Selwick on Monday, officials said."
FILLER = [
    "Rescuers searched the ruins of the old fish market through the night.",
    "The harbour bridge was closed while engineers checked its piers.",
    "Schools across the district will stay shut until the end of the week.",
]
OLD_QUAKE = ["In 1931 a far stronger quake levelled the town.", "More than 9,000 people died then."]


def article(*sentences, date=None):
    return cm.Document.from_sentences(sentences, date=date)


def latest(item, kind="deaths"):
    found = Task.of(item).event.latest(kind)
    return found and found.value


@pytest.mark.parametrize(
    ("sentences", "toll"),
    [
        (["At least 12 people were killed.", "A quake in 1931 killed 9,000 people."], 12),
        (["A quake in 1931 killed 9,000 people."], None),
        (["Last year a tremor nearby left 40 dead."], None),
        ([FILLER[0], *OLD_QUAKE], None),
        (["On Friday, a fire in Orlen killed 6 people."], None),
        (["It killed 12 people, the worst toll since 1931."], 12),
        (["It killed 12 people.", "Nine people died in Orlen alone."], 12),
        (["It killed eight people.", *FILLER, "By night the toll had risen to 16."], 16),
        (["It killed more than 200 people.", "Police counted 208 dead."], 208),
        (["Police initially said 30 people had died.", "They now count 21 dead."], 21),
        (["More than 90 people died in the Selwick earthquake."], 90),
        (["It killed or injured 100 people."], None),
        (["At least 10 people died.", "Police said nine sailors were killed."], 10),
        (["Three people died in Orlen, and two were killed in Selwick."], 5),
        (["It came two days after a storm killed 18 people."], None),
        (["A second shock could kill 500 people."], None),
    ],
)
def test_the_toll_of_one_article(sentences, toll):
    assert latest(article(LEAD, *sentences)) == toll


@pytest.mark.parametrize(
    ("sentences", "toll"),
    [
        (["An inquiry opened on Monday into the 2019 ferry fire.", "The 2019 fire killed 14."], 14),
        (["Ilsa Korrowin, a painter, was killed on Monday in a crash."], 1),
        (["A bus crashed on Monday.", "All but one of the 20 passengers were killed."], 19),
    ],
)
def test_tolls_that_are_told_another_way(sentences, toll):
    assert latest(article(*sentences)) == toll


def test_a_revised_magnitude_stands_and_an_aftershock_does_not():
    sentences = [
        "A magnitude-6.9 earthquake struck Selwick on Monday.",
        "The survey later revised the magnitude to 6.5.",
        "A 4.2-magnitude aftershock followed.",
    ]
    assert latest(article(*sentences), "magnitude") == 6.5


def reports(*tolls, dated=True):
    days = [f"2021-03-0{n + 1}" if dated else None for n in range(len(tolls))]
    parts = zip(tolls, FILLER, days, strict=False)
    return cm.Cluster(tuple(article(toll, other, date=day) for toll, other, day in parts))


EARLY = "An earthquake struck Selwick on Monday, killing at least eight people, police said."
LATER = "The death toll from the earthquake in Selwick rose to 16 on Tuesday."


@pytest.mark.parametrize("budget", [{"words": 100}, {"words": 30}, {"sentences": 3}])
@pytest.mark.parametrize("method", ["coverage", "learned", "guided", "lexrank", "mead", "classy"])
def test_a_summary_never_gives_an_outdated_toll_beside_the_latest(method, budget):
    text = cm.summarize(reports(EARLY, LATER), method=method, **budget).text
    assert "eight" not in text
    assert "16" in text or method not in ("coverage", "learned", "guided")


@pytest.mark.parametrize("method", ["coverage", "lexrank"])
def test_a_question_about_the_toll_gets_the_latest(method):
    query = "How many people were killed?"
    assert (
        cm.summarize(reports(EARLY, LATER), query=query, method=method, sentences=1).text == LATER
    )


def test_the_only_answer_comes_even_with_an_old_toll_and_then_alone():
    text = cm.summarize(reports(EARLY, LATER), query="What did police say?", words=100).text
    assert "eight" in text and "16" not in text


def test_two_leads_on_one_piece_of_news_are_a_repeat():
    leads = [
        "Mayor Korrowin resigned on Monday over the cost of the new harbour wall.",
        "After weeks of protest in Selwick, Mayor Korrowin gave up her office on Monday.",
    ]
    summary = cm.summarize(reports(*leads, LATER), words=50)
    assert sum(lead in summary.text for lead in leads) == 1


def test_a_rival_count_conflicts_and_the_count_of_one_place_does_not():
    counts = ["Police counted 15 dead.", "A charity said nine people died.", "Four died in Orlen."]
    event = Task.of(article(LEAD, *counts)).event
    assert event.conflict(1, 2) and not event.conflict(1, 3)


def test_the_latest_toll_is_kept_whatever_else_its_sentence_counts():
    toll = "The death toll in Selwick rose to 16, with 5 people missing."
    missing = "Police in Selwick now list 20 people as missing after the quake."
    text = cm.summarize(reports(EARLY, toll, missing), words=60).text
    assert toll in text and missing not in text


def test_within_a_day_the_missing_go_with_the_higher_toll():
    later = "The death toll in Selwick rose to 16, with 5 people missing."
    earlier = "A quake in Selwick left eight people dead and 50 missing."
    assert latest(reports(later, earlier, dated=False), "missing") == 5


def test_without_dates_the_higher_toll_is_the_later():
    assert latest(reports(LATER, EARLY, dated=False)) == 16


def test_a_toll_falls_only_as_a_running_total():
    assert latest(reports(EARLY, "Police in Selwick lowered the death toll to five.")) == 5
    assert latest(reports(EARLY, "A wall in Selwick killed two people, police said.")) == 8


def test_the_tolls_of_two_events_do_not_conflict():
    other = "A bus crashed near Orlen on Friday, killing 30 people, police said."
    text = cm.summarize(reports(EARLY, other), words=100).text
    assert "eight" in text and "30" in text


def test_the_day_of_a_report_is_not_the_day_of_its_event():
    later = "The earthquake in Selwick killed 16 people, police said on Tuesday."
    assert Task.of(reports(EARLY, later)).event.is_outdated(0)


def test_the_main_event_and_its_toll_are_kept():
    toll = "Doctors at the county infirmary have so far counted 31 people dead there."
    summary = cm.summarize(article(LEAD, *FILLER, toll), sentences=2)
    assert summary.text == f"{LEAD} {toll}"


def test_background_does_not_stand_in_for_a_main_event_that_does_not_fit():
    assert cm.summarize(article(LEAD, FILLER[0], *OLD_QUAKE), words=10).text == ""


def test_an_old_toll_is_background():
    task = Task.of(article(LEAD, FILLER[0], *OLD_QUAKE))
    assert [task.event.is_background(i) for i in range(4)] == [False, False, True, True]


def test_a_word_of_tolls_with_no_figure_is_no_background():
    task = Task.of(article(LEAD, FILLER[0], OLD_QUAKE[0], "The toll road was closed."))
    assert not task.event.is_background(3)


def test_a_text_that_is_not_news_has_no_main_event_or_background():
    event = Task.of(article("The bridge is made of stone.", "It was built in 1931.")).event
    assert not event.main_sentences and not event.is_background(1)


def test_dates_compare_across_time_zones():
    early = article("A ferry sank off Orlen, leaving 40 missing.", date="2021-03-02T18:00:00+07:00")
    late = article("A ferry sank off Orlen, leaving 12 missing.", date="2021-03-02T15:00:00-05:00")
    assert latest(cm.Cluster((late, early)), "missing") == 12
