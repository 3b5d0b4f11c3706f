"""Named and found topics, as a user meets them."""

import warnings
from dataclasses import replace

import numpy as np
import pytest
from sklearn.base import clone

import contentmodels as cm
from contentmodels import tour
from contentmodels.model.emissions.spaces import StemSpace
from contentmodels.model.topics.descriptions import read_topics
from contentmodels.model.training import training_set

NEW_QUAKE = ["casualties", "location", "damage", "witnesses", "rescue", "aftershocks", "history"]
RECIPE = "Whisk softened butter with caster sugar, fold in sifted cocoa, then bake it gently."


def topics_of(model, text):
    return [model.topics_.name_of_state(state) for state in model.predict([text])[0]]


def test_named_topics_are_learned_from_their_descriptions(topic_model, new_quake):
    tagged = topic_model.tag(new_quake)
    assert tagged.topics == NEW_QUAKE
    assert (np.array(tagged.topic_confidences) >= np.array(tagged.confidences) - 1e-6).all()
    assert str(tagged).startswith("casualties ")


def test_what_fits_no_topic_goes_to_the_insertion_state(topic_model, new_quake):
    tagged = topic_model.tag([*new_quake[:3], RECIPE, *new_quake[3:]])
    assert tagged.topics == [*NEW_QUAKE[:3], "other", *NEW_QUAKE[3:]]
    assert tagged.states[3] == topic_model.content_model_.insertion_state_


def test_named_and_found_topics_give_one_order(topic_model, quake_model, new_quake):
    named, found = (
        model.order(new_quake[::-1], method="stacked") for model in (topic_model, quake_model)
    )
    assert named.order == found.order


def test_a_short_list_leaves_the_rest_to_other(quakes, new_quake):
    named = {name: tour.TOPICS[name] for name in ("damage", "aftershocks")}
    expected = [name if name in named else "other" for name in NEW_QUAKE]
    assert topics_of(cm.ContentModel(topics=named).fit(quakes), new_quake) == expected


def labelled(document, word, label):
    return replace(document, labels=[label * (word in one.text) for one in document.sentences])


@pytest.mark.parametrize("sample", [2500, 20])
def test_corrected_tags_teach_a_topic_that_its_description_cannot(
    quakes, new_quake, monkeypatch, sample
):
    """The corrected copies come beside the originals, and count also in a sampled archive."""
    monkeypatch.setattr(training_set, "SAMPLE_DOCUMENTS", sample)
    named = {name: text for name, text in tour.TOPICS.items() if name != "aftershocks"}
    with_word = [one for one in quakes if "aftershocks" in one.text][:3]
    corrected = [labelled(one, "aftershocks", "Sequel") for one in with_word]
    model = cm.ContentModel(topics=named | {"sequel": "zzyx"}).fit([*quakes, *corrected])
    assert topics_of(model, new_quake)[5] == "sequel"


def test_labels_that_do_not_fit_are_named(quakes):
    model = cm.ContentModel(topics=tour.TOPICS)
    with pytest.warns(cm.ContentModelsWarning, match="labels name no topic.*damgae"):
        model.fit([labelled(quakes[0], "", "damgae"), *quakes[1:]])
    with pytest.raises(cm.ContentModelsError, match=r"almarrosa.txt: 1 labels for \d+ sentences"):
        model.fit([replace(quakes[0], labels=["damage"]), *quakes[1:]])


def test_a_topic_that_the_articles_lack_gets_a_warning_and_no_sentence(quakes):
    with pytest.warns(cm.ContentModelsWarning, match="hardly have the topic 'sport'") as caught:
        model = cm.ContentModel(topics=tour.TOPICS | {"sport": "football, penalties"}).fit(quakes)
    assert len(caught) == 1
    assert model.topics_.states(model.topics_.index("sport")) == []
    with pytest.raises(cm.ContentModelsError, match="none of these topics"):
        cm.ContentModel(topics={"sport": "football, penalties"}).fit(quakes)


def test_two_topics_that_are_one_get_a_warning(quakes):
    with pytest.warns(cm.ContentModelsWarning, match="'casualties' and 'deaths' cannot be told"):
        cm.ContentModel(topics=tour.TOPICS | {"deaths": "people killed"}).fit(quakes)


def test_several_domains_get_a_warning_and_one_does_not(quakes, samples):
    with warnings.catch_warnings(action="error", category=cm.ContentModelsWarning):
        cm.ContentModel(topics=tour.TOPICS).fit(quakes)
    with pytest.warns(cm.ContentModelsWarning, match="several domains.*12 speak of.*--by"):
        cm.ContentModel().fit([*quakes[:20], *cm.read_documents(samples / "markets")])


@pytest.mark.parametrize("source", ["quake_model", "paper_model", "aviation"])
def test_every_model_has_at_most_twelve_topics_that_share_out_its_states(request, source):
    model = cm.load(source) if source == "aviation" else request.getfixturevalue(source)
    shown = model.inspect()
    *found, other = shown.topics
    assert 2 <= len(found) <= 12
    assert (other.name, other.states) == ("other", [model.content_model_.insertion_state_])
    assert sorted(s for one in shown.topics for s in one.states) == list(range(len(shown.states)))
    assert sum(one.share for one in shown.topics) == pytest.approx(1)
    assert len({one.name for one in found}) == len(found)


def test_found_topics_are_named_by_kinds_of_fact_not_by_places(quake_model, quakes):
    words = {word for one in quake_model.inspect().topics[:-1] for word in one.name.split("_")}
    assert {"earthquake", "magnitude"} & words
    assert all(sum(word in one.text for one in quakes) > 1 for word in words - {"quotes"})


def test_found_topics_can_be_renamed_and_trained_on(cli, quake_file, quakes, new_quake, tmp_path):
    path, model = tmp_path / "topics.txt", cm.load(quake_file)
    assert cli("inspect", quake_file, "--write-topics", path).status == 0
    assert list(read_topics(path)) == [one.name for one in model.inspect().topics[:-1]]
    path.write_text(path.read_text().replace(f"\n{model.tag(new_quake).topics[1]}:", "\nWhere:"))
    assert topics_of(cm.ContentModel(topics=path).fit(quakes), new_quake)[1] == "Where"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_topics_file_as_people_type_it(tmp_path, encoding):
    lines = "# mine", "", "- Dégâts :  dégâts: maisons détruites ", "2. aid:rescue", "other: rest"
    text = "\r\n".join(lines)
    (tmp_path / "topics.txt").write_bytes(text.encode(encoding))
    expected = {"Dégâts": "dégâts: maisons détruites", "aid": "rescue"}
    assert read_topics(tmp_path / "topics.txt") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("aid: rescue\ndamage to houses", "line 2: 'damage to houses' has no description"),
        (": rescue", "line 1: it has no name"),
        ("aid:", "line 1: 'aid' has no description"),
        ("aid: rescue\n\nAid: help", "line 3: 'Aid' is named twice"),
        ("aid, help: rescue", "line 1: 'aid, help' cannot be a name"),
        ("# nothing", "holds no topic"),
        ("".join(f"t{n}: word\n" for n in range(51)), "line 51: past the limit"),
    ],
)
def test_a_bad_topics_file_gets_its_line_and_cause(cli, samples, tmp_path, text, message):
    (tmp_path / "topics.txt").write_text(text)
    run = cli(
        "train", samples / "quakes", "--topics", tmp_path / "topics.txt", "-o", tmp_path / "m.cm"
    )
    assert run.status == 2
    assert "topics.txt" in run.err
    assert message in run.err


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"topics": ["damage"]}, "must be a dict"),
        ({"topics": {"damage": None}}, "must be strings"),
        ({"topics": "no/such/file.txt"}, "no/such/file.txt"),
        ({"topics": tour.TOPICS, "states": 5}, "for 8 topics.*from 9"),
        ({"topics": tour.TOPICS, "preset": "paper"}, "paper preset takes no topics"),
    ],
)
def test_bad_topic_settings(quakes, settings, message):
    with pytest.raises(cm.ContentModelsError, match=message):
        cm.ContentModel(**settings).fit(quakes)


def test_a_model_keeps_its_topics_without_the_file(topic_model, new_quake, tmp_path):
    topic_model.save(tmp_path / "model.cm")
    again = cm.load(tmp_path / "model.cm")
    assert again.tag(new_quake) == topic_model.tag(new_quake)
    assert clone(again).topics == tour.TOPICS


def test_an_outline_has_the_sentences_asked_for_in_the_usual_order(cli, topic_model, tmp_path):
    for sentences in (1, 3, 20):
        assert sum(part.sentences for part in topic_model.outline(sentences).outline) == sentences
    topic_model.save(tmp_path / "model.cm")
    [row] = cli("outline", "-m", tmp_path / "model.cm", "--sentences", 16, "--json").rows
    assert [part["topic"] for part in row["outline"] if part["topic"] != "tsunami"] == NEW_QUAKE
    assert all(part["example"] for part in row["outline"])


@pytest.fixture(scope="module")
def encoder_file(quakes, toy_encoder, tmp_path_factory):
    path = tmp_path_factory.mktemp("encoder") / "model.cm"
    cm.DomainModel(topics=tour.TOPICS, encoder=toy_encoder).fit(quakes).save(path)
    return path


def test_a_model_with_an_encoder_needs_that_encoder(encoder_file, toy_encoder, new_quake):
    assert cm.load(encoder_file, encoder=toy_encoder).tag(new_quake).topics[:3] == NEW_QUAKE[:3]
    assert cm.load(encoder_file).inspect().settings["encoder"] == "a function"
    with pytest.raises(cm.ContentModelsError, match="Pass the same function"):
        cm.load(encoder_file).tag(new_quake)
    with pytest.raises(cm.ContentModelsError, match="not the encoder"):
        cm.load(encoder_file, encoder=lambda texts: np.ones((len(texts), 3)))


def test_an_encoder_that_the_model_never_had_gets_a_warning(quake_file, toy_encoder):
    with pytest.warns(cm.ContentModelsWarning, match="trained without an encoder"):
        cm.load(quake_file, encoder=toy_encoder)


def test_a_real_encoder_understands_a_description_in_other_words(
    cli, real_encoder, samples, tmp_path
):
    named = tour.TOPICS | {"damage": "wrecked dwellings and ruined infrastructure"}
    (tmp_path / "topics.txt").write_text(
        "".join(f"{k}: {v}\n" for k, v in named.items()).replace("damage:", "ruin:")
    )
    options = "--topics", tmp_path / "topics.txt", "--encoder", real_encoder
    assert cli("train", samples / "quakes", *options, "-o", tmp_path / "m.cm").status == 0
    [row] = cli("tag", samples / "quakes_new.txt", "-m", tmp_path / "m.cm", "--json").rows
    assert row["topics"][:3] == ["casualties", "location", "ruin"]


def test_the_demo_has_the_samples_and_shows_their_topics(samples, quakes, new_quake):
    assert read_topics(samples / "quake_topics.txt") == tour.TOPICS
    texts = [" ".join(one.text.split()) for one in quakes]
    assert tour.REPORTS.read_text(encoding="utf-8").splitlines() == [*texts, " ".join(new_quake)]
    assert "Missing: damage" in "\n".join(tour.tour())


def test_the_general_model_has_no_outline():
    with pytest.raises(cm.ContentModelsError, match="knows no topics"):
        cm.outline("general")


def test_the_general_model_warns_that_its_topics_mean_little(new_quake):
    assert "Train a model" in cm.tag(new_quake, model="general").warning


def test_a_description_of_the_past_asks_for_dated_sentences(quakes):
    text = cm.Document.from_sentences(
        ["Houses fell on Monday.", "Houses fell last year.", "Houses fell in May."]
    )

    def closeness(description):
        described = cm.Document.from_sentences([description])
        space = StemSpace.fit(quakes, np.arange(len(quakes)), described)
        return space.vectors([text]) @ space.seeds(described)[0]

    assert (closeness("earlier events") > 0).tolist() == [False, True, True]
    assert not closeness("other events").any()


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_no_day_or_verb_of_speech_describes_a_topic(preset):
    things = ["dam", "mill", "bridge", "school", "harbour", "church", "road", "farm"]
    texts = [
        f"A storm damaged the {one} and {other} yesterday. Officials warned residents to leave "
        f"the {other} district. Repairs to the {one} will cost millions."
        for one in things
        for other in things[:5]
    ]
    topics = cm.ContentModel(preset, states=4).fit(texts).topics_
    described = " ".join(topics.descriptions)
    assert "storm" in described and "yesterday" not in described and "warned" not in described
