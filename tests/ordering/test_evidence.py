import numpy as np
import pytest

import contentmodels as cm
from contentmodels import Document
from contentmodels.ordering.baselines import BigramBaseline, LapataBaseline
from contentmodels.ordering.evidence import chronology, inputs, roles, word_meaning
from contentmodels.ordering.evidence.stack import fit_weights
from contentmodels.ordering.shipped import shipped_network


@pytest.mark.parametrize(
    ("link", "first", "second"),
    [
        ("short form → name", "They met Ada Korrow there.", "Later Korrow left."),
        ("short form → name", "Ask the Port Safety Board.", "But the PSB refused."),
        ("indefinite → definite", "They built a bridge.", "Floods took the bridge."),
        ("late → subject", "All through that long night they watched the dam.", "The dam held."),
        ("compound → term", "An earthquake struck.", "The quake was mild."),
        ("sure antecedent → pronoun", "Mrs Ada Korrow runs the port.", "She said so."),
        ("antecedent → pronoun", "Engineers checked the wall.", "They found a crack."),
        ("term → demonstrative", "It offered a price of $9.", "That price was too low."),
        ("attributed quotation → bare quotation", '"We won," Korrow said.', '"It was hard."'),
        ("ends inside → starts inside", '"The wall held.', 'We were lucky," Korrow said.'),
    ],
)
def test_a_link_points_from_the_introduction_to_the_later_mention(link, first, second):
    found = roles.pair_cues(Document.from_sentences([first, second]))
    column = found[..., list(roles.FAMILIES).index(link)]
    assert column[0, 1] == pytest.approx(np.log(2))
    assert column[1, 0] == 0


def test_dates_and_times_are_compared():
    sentences = ["At 1:30 p.m. in March 1999.", "In 1987.", "No."]
    found = chronology.pair_cues(Document.from_sentences(sentences))
    named = dict(zip(chronology.FAMILIES, found[0, 1].tolist(), strict=True))
    assert {name: sign for name, sign in named.items() if sign} == {"later date": -1, "later": -1}
    assert (found[1, 0] == -found[0, 1]).all()
    assert not found[2].any()


def test_the_network_does_not_see_the_given_order(new_quake):
    def logits(sentences):
        found = shipped_network().inputs.cues(Document.from_sentences(sentences))
        return shipped_network().judge(found, {}, {})[0]

    forward = logits(new_quake)
    assert logits(new_quake[::-1])[::-1, ::-1] == pytest.approx(forward, abs=1e-4)
    assert forward == pytest.approx(-forward.T)


def test_phrases_count_only_where_no_domain_does(quake_model):
    known = inputs.Inputs(phrases=("die", "the break"))
    text = Document.from_sentences(["She died.", "He scored after the break."])
    evidence = {"position": quake_model.domain.orderer.terms["position"].observe(text)}
    found = known.cues(text)
    assert not known.arrays(found, evidence, {"position": 1.0})[0][:, -2:].any()
    assert known.arrays(found, {}, {})[0][:, -2:].tolist() == [[1, 0], [0, 1]]


def test_stack_weights_are_the_log_odds_of_being_right():
    right = np.array([[0.0, 1.0], [-1.0, 0.0]])
    weights = fit_weights([{"cue": right}] * 3 + [{"cue": -right}], {"cue": 0}, precision=0)
    assert weights == pytest.approx({"cue": np.log(3)}, abs=1e-3)


def test_a_stored_model_ignores_inputs_that_were_added_later(quake_file, new_quake, monkeypatch):
    before = cm.load(quake_file).order(new_quake, explain=True)
    group = inputs.CueGroup(
        {"rhyme": "sound"}, lambda text: np.ones((len(text.tokens),) * 2 + (1,))
    )
    monkeypatch.setitem(inputs.PAIR_CUES, "rhyme", group)
    monkeypatch.setitem(inputs.TERM_INPUTS, "metre", inputs.TermInput(1, 2, True))
    assert cm.load(quake_file).order(new_quake, explain=True) == before

    wider = inputs.Inputs(pair_cues=tuple(inputs.PAIR_CUES), terms=tuple(inputs.TERM_INPUTS))
    _, sentences, pairs = wider.arrays(wider.cues(Document.from_sentences(new_quake)), {}, {})
    assert (sentences.shape[-1], pairs.shape[-1]) == wider.widths
    assert "sound" in wider.cue_families


def test_bigram_baseline_by_hand():
    model = BigramBaseline.fit([Document.from_sentences(["x y.", "z x."])] * 2)
    objective = model.objective(Document.from_sentences(["x y.", "z x."]))
    # 8 bigrams over 5 items: z has the smoothed share 3/13, and follows y both times.
    assert objective.steps[0, 1] == pytest.approx(np.log((2 + 10 * 3 / 13) / (2 + 10)))


def test_lapata_baseline_by_hand():
    model = LapataBaseline.fit([Document.from_sentences(["fire.", "smoke."])] * 2)
    objective = model.objective(Document.from_sentences(["fire.", "smoke."]))
    assert objective.steps[0, 1] == pytest.approx(np.log((2 + 1000 * 3 / 8) / (2 + 1000)))
    assert objective.steps[1, 0] == pytest.approx(np.log(3 / 8))


def test_an_encoder_is_one_more_term_that_is_weighted_and_stored(quakes, new_quake, tmp_path):
    """This encoder knows each sentence's place, so its term should earn the most weight."""
    place = {s.text: i for one in quakes for i, s in enumerate(one.sentences)}
    place |= {text: -i for i, text in enumerate(new_quake, -6)}

    def encoder(texts):
        return np.array([[place.get(text, 3) - 3, 4, len(text) % 2] for text in texts], float)

    cm.DomainModel(encoder=encoder).fit(quakes).save(tmp_path / "model.cm")
    model = cm.load(tmp_path / "model.cm", encoder=encoder)
    weights = model.domain.orderer.stack.term_weights
    assert weights["meaning"] > max(weights["states"], weights["position"])
    reasons = model.order(new_quake, first=0, explain=True).explanations[0].reasons
    assert {one["name"]: one["value"] for one in reasons}["meaning"] < -0.2  # it says "last"


def test_the_word_vectors_that_stored_networks_have_weights_on_are_unchanged():
    found = word_meaning.sentence_cues(Document("bridge collapsed"))[0, [0, 1, 40, 95]]
    assert found == pytest.approx([0.348, -0.244, 0.244, 0.07], abs=1e-3)


def test_the_networks_give_together_what_they_give_one_by_one(quakes, monkeypatch):
    shipped = cm.load("general").domain.orderer.stack.network
    cues = shipped.inputs.cues(quakes[0])
    together = shipped.judge(cues, {}, {})
    monkeypatch.setattr("contentmodels.ordering.evidence.network._FEW_SENTENCES", 0)
    assert together == pytest.approx(shipped.judge(cues, {}, {}), abs=1e-4)
