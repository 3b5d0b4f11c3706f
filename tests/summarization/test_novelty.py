import json

import pytest

import contentmodels as cm
from contentmodels.copies import sentence_fingerprint
from contentmodels.summarization.methods import METHODS

LEAD = "A strong earthquake struck the port of Kesmara on Tuesday, killing at least {} people."
REST = (
    "The airport in Kesmara was closed because of cracks in its runway. "
    "Governor Ilsa Toren declared a state of emergency and asked the army for help. "
    "The new dam above the city has not been damaged by the shaking."
)
KNOWN = f"{LEAD.format(14)} {REST}"


def news(text, known=KNOWN, **options):
    return [one.text for one in cm.summarize(text, known=known, **options).sentences]


def test_fingerprints_never_change():
    """Stored briefings hold them."""
    assert (
        sentence_fingerprint("The ferry left at 9.")
        == sentence_fingerprint("THE  ferry left, at 9")
        == "933a9fb9803a"
    )


@pytest.mark.parametrize("method", sorted(METHODS.keys() - {"states"}))
def test_every_method_leaves_out_what_is_known(method):
    fresh = "Two hospital ships sailed for the stricken coast overnight."
    assert news(f"{KNOWN} {fresh}", method=method) == [fresh]
    nothing = cm.summarize(KNOWN, known=KNOWN, method=method)
    assert (nothing.new, nothing.text) == (False, "")
    assert str(nothing).startswith("Nothing new.")
    assert "fits" not in (nothing.warning or "")


@pytest.mark.parametrize(
    "changed",
    [
        LEAD.format(41),
        "The airport in Kesmara, closed because of cracks in its runway, has reopened.",
        "The new dam above the city has been damaged by the shaking.",
        "Governor Ilsa Toren declared a state of emergency and asked Tessaly for help.",
        "The death toll from the earthquake in Kesmara was lowered to 12 on Tuesday.",
    ],
)
def test_one_changed_word_can_be_the_news(changed):
    assert news(f"{changed} {REST}") == [changed]


@pytest.mark.parametrize(
    "retold",
    [
        "At least 14 people were killed when a powerful earthquake hit the port of Kesmara.",
        "Cracks in the runway closed Kesmara's airport, officials said on Wednesday.",
        LEAD.format(8),
    ],
)
def test_other_words_or_an_older_toll_are_no_news(retold):
    assert cm.summarize(f"{retold} {REST}", known=KNOWN).new is False


def test_a_toll_is_new_though_its_number_stood_for_something_else():
    known = f"{KNOWN} The epicentre was 41 miles offshore."
    assert news(f"{LEAD.format(41)} {REST}", known) == [LEAD.format(41)]


def test_another_earthquakes_higher_toll_hides_nothing():
    lead = LEAD.replace("people.", "people, the National Seismic Survey said.")
    other = lead.format(8).replace("Kesmara", "Dunvale")
    assert news(other, known=lead.format(14)) == [other]


def test_the_risen_toll_comes_before_other_news():
    others = "Two hospital ships sailed for Kesmara overnight. Schools in Kesmara will stay shut."
    toll = "The death toll from the earthquake rose to 41."
    assert news(f"{others} {toll}", sentences=1) == [toll]


def test_an_encoder_finds_a_retelling_in_other_words():
    retold = "Flights cannot land since the tarmac split open."

    def encoder(texts):
        keys = ["runway" if text == retold or "runway" in text else text for text in texts]
        return [
            [int(sentence_fingerprint(key), 16) >> bit & 1 or -1 for bit in range(48)]
            for key in keys
        ]

    assert news(f"{REST} {retold}") == [retold]
    assert news(f"{REST} {retold}", encoder=encoder) == []


def test_known_on_another_subject_changes_nothing(quakes):
    plain = cm.summarize(quakes[0])
    update = cm.summarize(quakes[0], known=["The choir will sing in the cathedral at noon."])
    assert (update.text, update.new, plain.new) == (plain.text, True, None)
    assert "new" not in plain.to_dict()


def test_the_flag_adds_to_a_clusters_known(cli, tmp_path):
    row = {"documents": [KNOWN], "known": [LEAD.format(14)]}
    (tmp_path / "a.json").write_text(json.dumps(row))
    (tmp_path / "rest.txt").write_text(REST)
    [own] = cli("summarize", tmp_path / "a.json", "--json").rows
    assert (own["new"], own["summary"]) == (True, REST)
    [both] = cli("summarize", tmp_path / "a.json", "--known", tmp_path / "rest.txt", "--json").rows
    assert (both["new"], both["sentences"]) == (False, [])
    assert cm.summarize(REST, known=tmp_path / "rest.txt").new is False


def test_another_language():
    assert news("地震造成十二人死亡。", "地震造成十人死亡。", language="zh")
    known = "Bei dem Erdbeben in der Hafenstadt starben am Dienstag 14 Menschen."
    assert news(known.replace("14", "41"), known, language="de")
    assert not news("Am Dienstag starben bei dem Erdbeben 14 Menschen.", known, language="de")


def test_one_changed_verb_in_a_version_of_a_known_article_is_news():
    old, new = (
        "Korrowin Chemicals met its unions in Orlen on Monday. The talks lasted for nine hours. "
        f"The company {verb} the wages of workers at the northern chemical plant. "
        "Both sides will meet again in the spring."
        for verb in ("raised", "lowered")
    )
    assert "lowered the wages" in cm.summarize(new, known=[old]).text
