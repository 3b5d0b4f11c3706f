import csv
import json
import re
import shutil
from pathlib import Path

import pytest

import contentmodels as cm
from contentmodels import report


def names(row):
    return sorted(Path(id).stem for id in row["documents"])


def story_on(subject, rows):
    return next(row for row in rows if Path(row["documents"][0]).stem.startswith(subject))


def test_stories_come_largest_first_with_every_article_once(cli, tuesday):
    run = cli("brief", tuesday, "--json")
    assert (run.status, run.err) == (0, "")
    assert [names(row) for row in run.rows] == [
        ["kesmara-courier", "kesmara-reprint", "kesmara-wire"],
        ["dunvale-post", "dunvale-wire"],
        ["ferry-wire"],
        ["museum-post"],
    ]
    first = run.rows[0]
    assert {"id", "documents", "headline", "summary", "sentences"} <= first.keys()
    assert not {"new", "days"} & first.keys()
    assert first["headline"] == "Earthquake kills 14 in Kesmara"
    assert [one["copy_of"] for one in first["sources"]] == [None, first["documents"][2], None]
    texts = {one.id: one.text for one in cm.read_documents(tuesday)}
    for sentence in first["sentences"]:
        assert texts[sentence["document"]][sentence["start"] : sentence["end"]] == sentence["text"]
        assert sentence["date"] == "2031-03-04"


def test_the_library_gives_what_the_command_prints(cli, tuesday):
    stories = cm.brief(cm.read_documents(tuesday), words=40)
    assert [one.to_dict() for one in stories] == cli("brief", tuesday, "--words", 40, "--json").rows
    assert str(stories).split() == cli("brief", tuesday, "--words", 40).out.split()
    assert all(hasattr(stories[0], key) for key in stories[0].to_dict())
    assert all(0 < len(one.summary.split()) <= 40 for one in stories)


@pytest.mark.parametrize("form", ["articles", "briefing"])
def test_tomorrow_tells_only_what_has_changed(cli, tuesday, wednesday, tmp_path, form):
    (tmp_path / "tuesday.json").write_text(cli("brief", tuesday, "--json").out)
    known = tuesday if form == "articles" else tmp_path / "tuesday.json"
    rows = cli("brief", wednesday, "--known", known, "--json").rows
    quake, ferry = story_on("kesmara", rows), story_on("ferry", rows)
    assert quake["new"] and "rose to 41" in quake["sentences"][0]["text"]
    assert "reopened" in quake["summary"]
    assert not re.search("6.4|1987|emergency", quake["summary"])
    assert (ferry["new"], ferry["summary"]) == (False, "")
    assert ferry["headline"] == "Islands cut off by ferry strike"
    assert story_on("rates", rows)["new"]
    assert "Nothing new." in cli("brief", wednesday, "--known", known).out


def test_a_briefing_knows_its_own_articles_again_under_any_name(tuesday):
    texts = [one.text for one in cm.read_documents(tuesday)]
    first = cm.brief(texts)
    for known in (first, [json.loads(json.dumps(one.to_dict())) for one in first]):
        assert [one.new for one in cm.brief(texts[::-1], known=known)] == [False] * 4
    assert all(one.new for one in cm.brief(texts, known=[]))


def test_a_briefing_among_the_articles_is_skipped(cli, tuesday, tmp_path):
    (tmp_path / "in").mkdir()
    shutil.copy(tuesday / "ferry-wire.txt", tmp_path / "in")
    before = cli("brief", tmp_path / "in", "--json")
    (tmp_path / "in" / "briefing.json").write_text(before.out)
    after = cli("brief", tmp_path / "in", "--json")
    assert after.rows == before.rows
    assert "earlier briefing" in after.err


def test_timeline(cli, samples, tmp_path):
    (tmp_path / "undated.txt").write_text("The choir will sing in the cathedral at noon.")
    run = cli("brief", samples / "news", tmp_path, "--timeline", "--json")
    first, second = run.rows[0]["days"]
    assert (first["date"], second["date"]) == ("2031-03-04", "2031-03-05")
    assert "at least 14" in first["summary"] and "rose to 41" in second["summary"]
    assert story_on("undated", run.rows)["days"] == []
    assert "leaves out 1 article with no date" in run.err


def test_a_title_with_an_overtaken_figure_is_no_headline(samples):
    story = cm.brief(cm.read_documents(samples / "news"))[0]
    assert "41" in story.summary and "14" not in story.summary + story.headline


def test_with_no_title_the_headline_is_the_shortened_lead():
    lead = (
        "A fire destroyed the old grain market in Tarvin on Sunday, forcing traders to set up "
        "their stalls in the street."
    )
    [story] = cm.brief([lead])
    assert story.headline.startswith("A fire destroyed the old grain market")
    assert len(story.headline.split()) <= 12


def test_by_a_column_on_both_commands(cli, tuesday, tmp_path):
    texts = [one.text for one in cm.read_documents(tuesday)]
    desks = ["World news"] * 2 + ["Home"] + ["world news"] * 3 + [""]
    with (tmp_path / "a.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", "desk"), *zip(texts, desks, strict=True)])
    run = cli("brief", tmp_path / "a.csv", "--by", "desk", "--json")
    found = [(row["id"], len(row["documents"])) for row in run.rows]
    assert found == [("World news", 5), ("Home", 1), ("story-1", 1)]
    rows = cli("summarize", tmp_path / "a.csv", "--by", "desk", "--json").rows
    assert [row["id"] for row in rows] == ["World news", "Home"]
    with pytest.warns(cm.ContentModelsWarning, match="no value for 'desk'"):
        summaries = list(cm.summarize_each(cm.read_documents(tmp_path / "a.csv"), by="desk"))
    assert [one.to_dict() for one in summaries] == rows
    wrong = cli("brief", tmp_path / "a.csv", "--by", "topic")
    assert wrong.status == 2 and "Choose from: desk, folder" in wrong.err
    assert cli("summarize", tmp_path / "a.csv", "--by", "desk", "--together").status == 2


def test_by_folder(cli, samples):
    for command in ("brief", "summarize"):
        rows = cli(command, samples / "news", "--by", "folder", "--json").rows
        assert [row["id"] for row in rows] == ["2031-03-04", "2031-03-05"]


def test_together_warns_of_several_stories_only(cli, tuesday):
    assert "Use `brief`" in cli("summarize", tuesday, "--together").err
    assert "Use `brief`" in cm.summarize(cm.read_documents(tuesday)).warning
    assert "`brief`" not in cli("summarize", *tuesday.glob("kesmara*"), "--together").err
    assert "`brief`" not in cli("summarize", tuesday, "--together", "-q", "ferry strike").err


def test_each_story_goes_to_its_domain(quake_model, samples, wednesday):
    markets = cm.DomainModel().fit(cm.read_documents(samples / "markets"))
    models = cm.ModelSet({"quakes": quake_model, "markets": markets})
    stories = cm.brief(cm.read_documents(wednesday), model=models)
    chosen = {Path(one.documents[0]).stem: one.model for one in stories}
    assert (chosen["kesmara-courier"], chosen["rates-wire"]) == ("quakes", "markets")


def test_bad_and_empty_items(cli, tmp_path):
    rows = ['{"id": "a", "text": "The choir sang at noon today."}', "{", '{"id": "b", "text": "?"}']
    (tmp_path / "a.jsonl").write_text("\n".join(rows))
    assert cli("brief", tmp_path / "a.jsonl").status == 2
    run = cli("brief", tmp_path / "a.jsonl", "--keep-going", "--json")
    assert (run.status, "error" in run.rows[0], run.rows[1]["documents"]) == (1, True, ["a"])
    assert "no text: b" in run.err
    with pytest.raises(cm.ContentModelsError, match="nothing to brief"):
        cm.brief([])


def test_the_page_links_each_sentence_to_its_place(cli, samples, tmp_path):
    run = cli("brief", samples / "news", "--timeline", "--json", "--html", tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(ids)
    links = re.findall(r'class="cm-quote" href="#([^"]+)"[^>]*>([^<]*)', page)
    assert len(links) >= sum(len(row["sentences"]) for row in run.rows)
    assert all(f'<mark id="{target}">{text}</mark>' in page for target, text in links)


@pytest.mark.parametrize(
    ("url", "linked"), [("https://a.example/b", True), ("javascript:x", False)]
)
def test_what_an_article_holds_stays_text(url, linked):
    text = "The <script> tag was banned by the school board today."
    article = cm.Document(text, id="<i>", title='"><b>School board bans tag', fields={"URL": url})
    page = report.render(cm.brief([article]))
    assert not re.search("<script>|<i>|<b>School", page)
    assert (f'href="{url}"' in page) == linked


def test_a_briefing_refuses_to_score_every_sentence():
    with pytest.raises(cm.ContentModelsError, match="Use `summarize`"):
        cm.brief(["The ferry sank off Tarvick on Monday."], all_sentences=True)
