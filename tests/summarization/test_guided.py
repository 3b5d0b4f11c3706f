import json
from dataclasses import replace
from pathlib import Path

import pytest

import contentmodels as cm
from contentmodels.errors import InputError, SettingError
from contentmodels.meaning.reader import Mark, Reader
from contentmodels.summarization.methods.guided.aspects import read_templates

INPUTS = Path(__file__).parents[1] / "inputs"


def test_the_template_is_filled_and_covered(floods):
    summary = cm.summarize(floods[0], method="guided")
    slots = {one.aspect: one for one in summary.aspects}
    assert list(slots) == ["what", "when", "where", "why", "casualties", "damage", "response"]
    assert "Harnwick" in slots["where"].found
    for slot in slots.values():
        assert slot.in_summary and slot.sentence in summary.text
        assert all(found in slot.sentence for found in slot.found)


def test_it_names_what_it_could_not_fill_or_fit(samples):
    text = (samples / "quakes_new.txt").read_text(encoding="utf-8")
    row = cm.summarize(text, category="disaster", sentences=1).to_dict()
    assert row["unfilled"] == ["why"]
    assert {one["aspect"] for one in row["aspects"] if not one["in_summary"]} == {
        "damage",
        "response",
    }


@pytest.mark.parametrize(
    "content",
    [
        "# mine\nsupplies: Who got bottled water?\nzeppelins\n",
        json.dumps([{"name": "supplies", "cues": ["bottled water"]}, "zeppelins"]),
        json.dumps({"supplies": ["bottled water"], "zeppelins": "Did airships fly?"}),
        json.dumps(
            {
                "Other": [{"name": "x"}],
                "Disasters": [{"name": "supplies", "question": "Bottled?"}, {"name": "zeppelins"}],
            }
        ),
    ],
)
def test_a_users_own_aspects(content, floods, tmp_path):
    (tmp_path / "aspects.txt").write_text(content, encoding="utf-16")
    summary = cm.summarize(floods[0], aspects=tmp_path / "aspects.txt")
    assert [one.aspect for one in summary.aspects if one.in_summary] == ["supplies"]
    assert summary.unfilled == ("zeppelins",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[{"name": ', "line 1: not valid JSON"),
        ("[]", "from 1 to 100 aspects"),
        ("[3]", "entry 1: it has no name"),
        ('[{"name": "a", "cues": [1]}]', "list of strings"),
        ('[{"name": "a", "finds": "colour"}]', "Choose from"),
    ],
)
def test_a_bad_aspect_file(content, message, tmp_path):
    (tmp_path / "aspects.json").write_text(content)
    with pytest.raises(InputError, match=message):
        read_templates(tmp_path / "aspects.json")


def test_categories(floods):
    names = ["Accidents and Natural Disasters", "attack", "health", "resources", "Trials"]
    assert len({read_templates().find(name) for name in names} - {None}) == 5
    with pytest.raises(SettingError, match="Unknown category 'sport'"):
        cm.summarize(floods[0], category="sport")
    guessed = cm.summarize(replace(floods[0], category=None), method="guided")
    assert "'disasters and accidents' was assumed" in guessed.warning


QUAKE = [
    "A 6.4-magnitude earthquake struck Selwick on Monday at a depth of 12 km.",
    "It injured 140 people and left 3,000 people homeless.",
    "At least 27 people were killed, including four children, and nine are missing.",
    "The quake destroyed 310 houses and two schools.",
    "Repairs will cost $10 million, and 45 engineers have come to help.",
    "In 1931 a magnitude 7.8 quake killed 9,000 people there.",
]


@pytest.mark.parametrize(
    ("aspect", "value"),
    [
        ("deaths", 27),
        ("deathToll", 27),
        ("fatalities: Number of lives lost", 27),
        ("a: How many people died?", 27),
        ("casualties", 27),
        ("casualties: How many people were hurt?", 140),
        ("victims: Who was killed or injured?", None),
        ("injured: How many were hurt but not killed?", 140),
        ("wounded", 140),
        ("missing", 9),
        ("displaced", 3000),
        ("magnitude", 6.4),
        ("size: How strong was the earthquake?", 6.4),
        ({"name": "size", "cues": ["magnitude"]}, 6.4),
        ("depth", 12),
        ("homes: How many homes were destroyed?", 310),
        ("cost: What will repairs cost?", 10_000_000),
        ("helpers: How many engineers came?", 45),
        ("cause of death: Why were people killed?", None),
        ("where", None),
    ],
)
def test_a_slot_gives_its_figure_as_a_number(aspect, value):
    (slot,) = cm.summarize([QUAKE], aspects=[aspect]).to_dict()["aspects"]
    assert slot["value"] == value
    assert slot["found"] and all(found in slot["sentence"] for found in slot["found"])


def test_an_empty_cell_is_better_than_a_wrong_one():
    no_toll = [one for one in QUAKE if "27" not in one]
    summary = cm.summarize([no_toll], aspects=["deaths", "casualties"])
    assert summary.unfilled == ("deaths",)
    assert [(one.found, one.value) for one in summary.aspects] == [(("injured 140 people",), None)]


@pytest.mark.parametrize(
    "text",
    [
        "Fighting in Orlen killed dozens of people on Monday.",
        "Fighting in Orlen killed dozens on Monday. Four people died at the bridge.",
        "Fighting in Orlen killed six soldiers on Monday. Ten rebels died as well.",
    ],
)
def test_a_vague_or_partial_toll_has_no_value(text):
    (slot,) = cm.summarize(text, aspects=["deaths"]).aspects
    assert slot.found and slot.value is None


ATTACK = [
    "A car bomb exploded outside a police station in Karvan on Friday, killing nine officers.",
    "On Saturday the Northern Front claimed responsibility for the attack.",
    "Among the victims was Captain Ilsa Korrowin.",
    "The blast broke 60 windows and damaged 14 shops, Tam Orrel said.",
    "Dana Voss and Piet Aldous will lead the inquiry.",
]


def cells(aspects, text=(ATTACK,), **options):
    filled = cm.summarize(list(text), aspects=aspects, **options).aspects
    return {one.aspect: (*one.found, one.value) for one in filled}


@pytest.mark.parametrize(
    ("question", "cell"),
    [
        ("Who claimed responsibility?", ("Northern Front", None)),
        ("Who was a victim?", ("Ilsa Korrowin", None)),
        ("Where did the bomb explode?", ("Karvan", None)),
        ("When did the bomb explode?", ("Friday", None)),
        ("How many shops were damaged?", ("14 shops", 14)),
        ("Who will lead the inquiry?", (ATTACK[4], None)),
        ("Who broke the windows?", (ATTACK[3], None)),
        ("Did airships fly?", None),
    ],
)
def test_a_cell_holds_the_one_thing_asked_for_or_the_sentence_or_nothing(question, cell):
    assert cells({"a": question}).get("a") == cell


def test_lost_jobs_are_no_casualties():
    summary = cm.summarize("The merger killed 500 jobs, a union said.", category="accidents")
    assert "casualties" in summary.unfilled


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("lakh_crore.jsonl", [250_000, 300_000, 120_000, 4_500_000_000]),
        ("number_phrases.jsonl", [250_000, 1_500_000, 1200, 24]),
    ],
)
def test_a_number_is_taken_whole(name, values):
    rows = cm.read_documents(INPUTS / name)
    summaries = cm.summarize_each(rows, aspects=INPUTS / "count_aspects.txt")
    assert [one.value for summary in summaries for one in summary.aspects] == values


def test_a_reader_marks_the_words_or_leaves_the_cell_empty():
    answers = {"Who will lead the inquiry?": "Dana Voss", "How many windows broke?": "60"}
    aspects = ["lead: Who will lead the inquiry?", "n: How many windows broke?", "deaths"]
    aspects.append("group: Who claimed responsibility?")
    assert cells(aspects, reader=lambda question, passage: answers.get(question)) == {
        "lead": ("Dana Voss", None),
        "n": ("60", 60),
        "deaths": ("killing nine officers", 9),
    }


def test_a_reader_gets_the_best_few_sentences_of_a_long_text_in_order():
    padding = [f"Council meeting {n} discussed the harbour budget at length." for n in range(90)]
    passages = []
    text = [ATTACK[0], *padding, ATTACK[4]]
    cells(["a: Who will lead the inquiry?"], [text], reader=lambda _, one: passages.append(one))
    (passage,) = passages
    assert passage.startswith(ATTACK[0]) and passage.endswith(ATTACK[4])
    assert len(passage.split()) <= 120


def test_words_that_are_marked_twice_go_to_the_surer_aspect():
    class Marking(Reader):
        def mark(self, question, passage):
            start = passage.index("Karvan")
            return Mark(start, start + 6, margin=len(question))

    aspects = ["short: Who bombed?", "long: Where did the bomb explode?"]
    assert cells(aspects, reader=Marking(None)) == {"long": ("Karvan", None)}


def test_a_reader_must_give_words_of_the_passage():
    with pytest.raises(SettingError, match="words of the passage"):
        cells(["a: Who bombed?"], reader=lambda question, passage: "Zeppelin")
    with pytest.raises(SettingError, match="no use for reader"):
        cm.summarize(ATTACK[0], method="lead", reader=str)
