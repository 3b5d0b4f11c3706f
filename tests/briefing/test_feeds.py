"""Briefings of feeds as they really come: with footers, reprints, versions and bare headlines."""

from pathlib import Path

import pytest

import contentmodels as cm
from contentmodels import report
from contentmodels.briefing import pipeline
from contentmodels.summarization.reports import Reports
from contentmodels.summarization.task import Task
from contentmodels.summarization.turns import last_days_leads

INPUTS = Path(__file__).parent.parent / "inputs"
NEWS = [
    "Orrin Mills has named Ilka Dorran as its chief financial officer. She joins the firm in May.",
    "Orrin Mills is recalling 12,000 gas valves because a seal can crack. Owners get a new one.",
    "Orrin Mills has sold its bottling plant to a cooperative. All 80 jobs there will be kept.",
]
# Nothing in its wording or layout shows this to be no news.
STOCK = (
    "The first mill was built beside the river Tarn by two brothers from Halden. "
    "Their grandchildren still sit on the board, which meets in the old weaving shed. "
    "Wool from the valley remains the heart of the business."
)
REPORT = (
    "A cyclist was badly hurt when a van hit him on Weir Street in Ostrey on Tuesday. "
    "The driver stopped at the scene. The street is closed to all traffic. "
    "Neighbours have long asked for a lower speed limit. The council will debate one in May."
)


def brief(name):
    return cm.brief(cm.read_documents(INPUTS / name))


@pytest.mark.parametrize(
    ("name", "stock"),
    [("press_releases.jsonl", "leading supplier"), ("feed_footers.rss", "appeared first on")],
)
def test_a_shared_ending_joins_no_stories(name, stock):
    stories = brief(name)
    assert len(stories) == 3
    assert stock not in str(stories)


@pytest.mark.parametrize(("count", "form"), [(2, "{0} {1}"), (3, "{0} {1}"), (3, "{1} {0}")])
def test_stock_text_in_any_wording_is_set_aside(count, form):
    stories = cm.brief([form.format(one, STOCK) for one in NEWS[:count]])
    assert [one.summary for one in stories] == NEWS[:count]


def test_a_shared_lead_is_no_stock_text():
    lead = "A ferry sank off Tarvick on Tuesday with 90 people aboard, the coastguard said."
    rest = [
        "The captain has been arrested.",
        "Divers found the wreck.",
        "Storms hamper the search.",
    ]
    [story] = cm.brief([f"{lead} {one}" for one in rest])
    assert story.summary.startswith(lead)


def test_reprints_with_stock_text_are_still_copies():
    stories = cm.brief([f"{one} {STOCK}" for one in NEWS * 2])
    assert [[one.copy_of for one in story.sources] for story in stories] == [
        [None, str(n)] for n in range(3)
    ]


def test_yesterdays_stock_text_continues_no_story():
    [story] = cm.brief([f"{NEWS[0]} {STOCK}"], known=[f"{NEWS[1]} {STOCK}"])
    assert (story.continuing, story.summary) == (False, NEWS[0])


def test_bare_headlines_are_grouped():
    stories = brief("headlines_only.rss")
    assert [one.documents for one in stories] == [["h1", "h2", "h3"], ["h4", "h5"], ["h6"]]
    assert [len(one.sentences) for one in stories] == [1, 1, 1]


def test_the_later_report_is_told_whatever_its_time_zone():
    [story] = brief("tz_mixed.rss")
    assert "12 people" in story.summary and "40" not in story.summary
    assert story.date.startswith("2021-03-02T15")


def test_a_follow_up_is_told():
    [story] = brief("follow_up.jsonl")
    assert "has died" in story.summary and "has died" in story.headline


@pytest.mark.parametrize(
    ("later", "turn"),
    [
        (REPORT.replace("stopped at the scene", "was arrested at the scene"), "arrested"),
        (REPORT.replace("is closed", "is not closed"), "not closed"),
        (f"{REPORT} The hospital announced at midnight that the cyclist had died.", "had died"),
        ("The Ostrey cyclist whom a van hit on Weir Street has woken from his coma.", "woken"),
    ],
)
def test_any_turn_of_a_later_version_is_told(later, turn):
    articles = [cm.Document(later, date="2031-03-05"), cm.Document(REPORT, date="2031-03-04")]
    [story] = cm.brief(articles, words=35)
    assert turn in story.summary


def test_a_known_story_is_marked_as_continuing(cli, tuesday, wednesday):
    stories = cm.brief(cm.read_documents(wednesday), known=cm.brief(cm.read_documents(tuesday)))
    expected = [True, True, True, False]
    assert [one.to_dict()["continuing"] for one in stories] == expected
    assert [row["continuing"] for row in report.to_rows(stories)] == expected
    assert str(stories).count(", continuing") == report.render(stories).count(">continuing<") == 3
    assert "continuing" not in cli("brief", wednesday, "--json").out


def test_a_days_work_does_not_grow_with_the_timeline(monkeypatch):
    sizes, summary = [], pipeline._summary

    def counted(summarize, plan, places, known=None):
        sizes.append(len(known or ()))
        return summary(summarize, plan, places, known)

    monkeypatch.setattr(pipeline, "_summary", counted)
    monkeypatch.setattr(pipeline, "_LATEST_ARTICLES", 2)
    texts = [*NEWS, REPORT, STOCK, f"{NEWS[0]} The mayor of Ostrey sent her best wishes."]
    articles = [
        cm.Document(text, date=f"2031-03-0{day}", fields={"desk": "home"})
        for day, text in enumerate(texts, 1)
    ]
    [story] = cm.brief(articles, by="desk", timeline=True)
    assert max(sizes) == 3
    assert story.days[-1].summary == "The mayor of Ostrey sent her best wishes."


def test_a_story_is_told_from_one_article(tuesday):
    [story] = cm.brief([one for one in cm.read_documents(tuesday) if "kesmara" in one.id])
    assert len(story.citations) == 1
    assert "killed at least 14" in story.summary or "killing at least 14" in story.summary


def test_a_story_is_told_from_the_top_but_for_its_latest_toll():
    lead = "A ferry sank off Tarvick on {}, the coastguard said."
    deep = "Divers from the naval base at Halden reached the wreck of the ferry at dawn."
    toll = "The death toll from the sinking rose to 41."
    texts = [
        f"{lead.format('Tuesday')} At least 14 people were killed. {REPORT} {deep}",
        f"{lead.format('Tuesday night')} {' '.join(NEWS)} {deep} {toll}",
    ]
    articles = [cm.Document(text, fields={"desk": "home"}) for text in texts]
    [story] = cm.brief(articles, by="desk", words=50)
    assert deep in cm.summarize(articles, words=50).text
    assert deep not in story.summary and toll in story.summary


@pytest.mark.parametrize(
    ("titles", "headline"),
    [
        (["Weir Street cyclist", "Van hits cyclist"], "Van hits cyclist"),
        (["Van hits 3 cyclists in Ostrey", "URGENT Cyclist hurt by Ana Reyes"], "Cyclist hurt"),
        (["VAN HITS CYCLIST IN OSTREY", "Van hits cyclist | The Gazette"], "Van hits cyclist"),
    ],
)
def test_the_headline_is_a_title_that_states_the_news(titles, headline):
    [story] = cm.brief(
        [
            cm.Document(f"{REPORT} {one}", title=title)
            for one, title in zip(NEWS, titles, strict=False)
        ]
    )
    assert story.headline == headline


@pytest.mark.parametrize(
    ("days", "is_news", "is_told"), [(3, False, True), (4, False, False), (4, True, True)]
)
def test_the_last_day_is_essential_only_to_a_short_story_or_a_briefing(days, is_news, is_told):
    articles = [
        cm.Document(text, date=f"2031-03-0{day}")
        for day, text in enumerate([REPORT, *NEWS][:days], 1)
    ]
    task = Task.of(cm.Cluster(articles))
    turns = last_days_leads(task.candidates, task.readability, is_one_event=True, is_news=is_news)
    assert turns == ([[task.candidates.document_starts[-1]]] if is_told else [])


def test_a_story_opens_with_a_news_lead_and_not_with_a_later_anecdote():
    texts = [
        "A flood swept away the Tarn bridge at Ostrey on Monday, the police said. "
        "The bridge carried the coast road over the river.",
        "The Tarn bridge at Ostrey collapsed in a flood on Monday and cut the coast road. "
        "Nobody was on the bridge when it collapsed.",
        "For thirty years, Ansa Merrin has walked over the Tarn bridge at Ostrey to her bakery. "
        "Now she must take the ferry. The bridge fell in a flood.",
    ]
    articles = [
        cm.Document(text, date=f"2031-03-0{day}")
        for text, day in zip(texts, (4, 4, 5), strict=True)
    ]
    assert "on Monday" in cm.summarize(Reports(articles)).sentences[0].text


@pytest.mark.parametrize(
    ("ending", "is_kept"),
    [("Floods", True), ("Monday", True), ("Storm Zed", True), ("Ilsa Korrowin", False)],
)
def test_only_an_author_is_cut_from_the_end_of_a_title(ending, is_kept):
    text = "Floods destroyed the old harbour bridge on Sunday, the council said."
    [story] = cm.brief([cm.Document(text, title=f"Harbour bridge destroyed by {ending}")])
    assert story.headline == "Harbour bridge destroyed" + f" by {ending}" * is_kept


def test_a_title_may_give_in_digits_what_the_summary_gives_in_words():
    text = "A van hit twelve cyclists on Weir Street on Sunday, the council said."
    [story] = cm.brief([cm.Document(text, title="Van hits 12 cyclists")])
    assert story.headline == "Van hits 12 cyclists"
