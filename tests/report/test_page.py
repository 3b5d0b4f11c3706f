import json
import re
import runpy
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from contentmodels.documents import Document
from contentmodels.errors import InputError
from contentmodels.evaluation.figures import Evaluation, Figure
from contentmodels.model.inspection import Inspection, StateProfile, TopicProfile
from contentmodels.model.tagging import Tagging
from contentmodels.report import render, write_html
from contentmodels.report.plots import Axis
from contentmodels.summarization import Reason, Summary, SummarySentence
from contentmodels.zoning.result import Zoning

BROWSER = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "tables" / "screenshot.py"))
MARKUP = '</title></style>"><img src=x onerror="window.ran=1"><script>window.ran=1</script>'
TEXT = f"{MARKUP} {{{{ 7 * 7 }}}} \x1b[31m\u202e {'long' * 40}"


def inspection(size, text=TEXT):
    flow = 0.6 * np.eye(size, k=1) + 0.3 / size
    states = [
        StateProfile(
            *(i, [text, "b", "c", "d"], 5, 1 / size, 1 - i / size, [0.1] * 10),
            *([((i + 1) % size, 0.6)], 0.9 if i == 0 else 0.1, [text], i == size - 1, f"{text}{i}"),
        )
        for i in range(size)
    ]
    topics = [
        TopicProfile(
            *(one.topic, text, [one.state], one.share, 0.5, one.position, one.places),
            *(one.summary_probability, [text]),
        )
        for one in [*states[-2::-1], states[-1]]
    ]
    return Inspection(
        topics, states, flow, np.full(size, 1 / size), 1 - flow.sum(axis=1), 3, {text: text}
    )


def summary(text=TEXT):
    document = Document(f"Before.\n\n{text} After.", id=text, title=text)
    chosen = SummarySentence(text, text, 1, 9, 9 + len(text), 0.5, (Reason(text, 0.25),))
    return Summary(text, text, (chosen,), text, text, text, query=text, documents=(document,))


def evaluation(text=TEXT):
    figures = [
        Figure(text, text, 0.5, 0.4, 0.6, 9),
        Figure(text, "flat", 1, 1, 1, 9),
        Figure(text, text, 0.1, -0.1, 0.3, 9, text, 0.2),
        *(Figure(text, text, 0.5, 0.4, 0.6, 9, at={text: n}) for n in (5, 500)),
    ]
    return Evaluation(text, figures, {text: text}, [text])


SUBJECTS = {
    "1 state": inspection(1),
    "10 states": inspection(10),
    "60 states": inspection(60),
    "summaries": [summary(), summary(), Summary("empty", "", (), "lead", warning="No text.")],
    "tags": Tagging(
        TEXT,
        [TEXT, "Two."],
        [3, 0],
        [0.9, 0.5],
        {0: [], 3: [TEXT]},
        [TEXT, "other"],
        [1, 0.5],
        poor_fit=True,
    ),
    "zones": Zoning(TEXT, [TEXT, "aim"], [TEXT, "Head"], [0.9, 0], [1], {TEXT: [0]}),
    "evaluation": evaluation(),
    "nothing": [],
}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("name", SUBJECTS)
def test_a_page_is_self_contained_and_text_stays_text(name, tmp_path):
    write_html(SUBJECTS[name], tmp_path / "page.html")
    html = (tmp_path / "page.html").read_text(encoding="utf-8")
    page = Page(html)
    assert not page.tags & {"script", "img", "link", "iframe"}
    assert not [key for key, _ in page.attributes if key == "src" or key.startswith("on")]
    ids = {f"#{value}" for key, value in page.attributes if key == "id"}
    assert {value for key, value in page.attributes if key == "href"} <= ids
    assert name == "nothing" or f"{MARKUP} {{{{ 7 * 7 }}}}" in page.text
    assert not re.search(r"[\x1b\u202e]|url\(|@import|\bnan\b", html)


def test_styles_do_not_reach_the_rest_of_a_notebook():
    css = re.sub(r"/\*.*?\*/", "", re.search(r"<style>(.*)</style>", render([]), re.DOTALL)[1])
    rules = [rule for rule in re.findall(r"([^{}]+)\{", css) if "@" not in rule]
    assert rules
    assert all(one.strip().startswith(".cm-report") for rule in rules for one in rule.split(","))


def test_topics_stand_in_order_with_their_flow():
    html = render(inspection(4, "a"))
    assert re.findall(r'class="cm-clip"><b>(\w+)<', html) == ["a2", "a1", "a0", "a3"]
    assert '<g class="cm-back"><title>a0 → a1: ' in html
    assert html.count('title="Makes summaries"') == 1


def test_a_chosen_sentence_is_marked_in_its_place():
    html = render(summary("It rose."))
    assert re.search(r">Before\.</p>\s*<p[^>]*><mark>.*1</span> It rose\.</mark> After\.</p>", html)
    assert "<b>0.25</b>" in html


def test_a_difference_that_may_be_zero_is_hollow():
    assert render(evaluation("a")).count('<circle class="cm-hollow"') == 1


@pytest.mark.parametrize("subject", ["text", 3, None, [summary(), evaluation()]])
def test_what_has_no_page(subject):
    with pytest.raises(InputError, match="no page"):
        render(subject)


@given(st.lists(st.floats(-1e4, 1e4), min_size=1))
def test_an_axis_holds_its_values(values):
    axis = Axis.around(values)
    assert all(-0.5 <= axis(value) <= 100.5 for value in values)
    assert 2 <= len(axis.ticks) <= 8


@pytest.mark.skipif(not BROWSER["find_browser"](), reason="needs Chromium on the PATH")
@pytest.mark.slow
def test_in_a_browser_nothing_runs_or_overflows(tmp_path):
    boxes = [
        f'<div title="{name} at {width}" style="width: {width}px">{render(subject)}</div>'
        for name, subject in SUBJECTS.items()
        for width in (320, 700, 1000)
    ]
    probe = """<script>onload = () => {
        document.querySelectorAll("details").forEach(one => one.open = true);
        const boxes = [...document.querySelectorAll("body > div")];
        const wide = boxes.filter(box => box.scrollWidth > box.clientWidth).map(box => box.title);
        document.body.textContent = JSON.stringify([boxes.length, wide, window.ran || 0]);
    }</script>"""
    page = tmp_path / "all.html"
    page.write_text(f"<!DOCTYPE html><meta charset=utf-8>{probe}{''.join(boxes)}", encoding="utf-8")
    shown = BROWSER["open_in_browser"](page, "--dump-dom")
    assert json.loads(re.search("<body>(.*)</body>", shown)[1]) == [len(boxes), [], 0]


def test_a_trained_model_and_its_results_show_in_a_notebook(samples):
    import contentmodels as cm

    articles = cm.read_documents(samples / "quakes")
    model = cm.DomainModel(states=5).fit(articles[:12])
    assert model.inspect().states[0].examples[0] in Page(model._repr_html_()).text
    for result in model.tag(articles[0]), model.summarize([articles[0]]):
        assert articles[0].sentences[-1].text in Page(result._repr_html_()).text
