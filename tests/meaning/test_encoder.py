import pickle

import numpy as np
import pytest

import contentmodels as cm
from contentmodels.meaning import encoder as module
from contentmodels.meaning.encoder import Encoder, TrainedEncoder


def test_each_sentence_is_encoded_once_and_has_length_one():
    asked = []

    def lengths(sentences):
        asked.extend(sentences)
        return [[len(sentence), 4] for sentence in sentences]

    encoder = Encoder.of(lengths)
    assert encoder.vectors(["abc", "", "abc"]) == pytest.approx(
        np.array([[0.6, 0.8], [0, 1], [0.6, 0.8]])
    )
    encoder.vectors(["abc", "x"])
    assert sorted(asked) == ["", "abc", "x"]
    assert encoder.vectors([]).shape == (0, 2)


def test_the_cache_is_bounded(toy_encoder, monkeypatch):
    monkeypatch.setattr(module, "_CACHED_SENTENCES", 3)
    encoder = Encoder.of(toy_encoder)
    assert len(encoder.vectors(list("abcdefg"))) == 7
    assert len(encoder._known) == 3


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (3, "not int"),
        (lambda sentences: np.ones(4), "one row"),
        (lambda sentences: np.full((len(sentences), 2), np.nan), "finite"),
        ("./no/such", "no such folder"),
        ("tests/mistyped", "no such folder"),
    ],
)
def test_a_bad_encoder_is_named(given, message, monkeypatch, samples):
    monkeypatch.chdir(samples.parent.parent)
    with pytest.raises(cm.ContentModelsError, match=message):
        Encoder.of(given).vectors(["One."])


def test_a_stored_encoder_takes_only_its_like(toy_encoder):
    stored = TrainedEncoder.from_state(TrainedEncoder.of(toy_encoder).to_state())
    with pytest.raises(cm.ContentModelsError, match="Pass the same function"):
        stored.vectors(["One."])
    with pytest.raises(cm.ContentModelsError, match="not the encoder that the model"):
        stored.use(lambda sentences: -toy_encoder(sentences))
    stored.use(toy_encoder)
    assert (stored.vectors(["One."]) == Encoder.of(toy_encoder).vectors(["One."])).all()


def test_only_a_name_from_the_user_may_download(toy_encoder, monkeypatch):
    downloads = []

    def opened(self, name, local_files_only, trust_remote_code):
        assert not trust_remote_code
        if local_files_only and not downloads:
            raise OSError("It is not here.")
        downloads.append(not local_files_only)
        return toy_encoder

    monkeypatch.setattr(Encoder, "_open", opened)
    state = TrainedEncoder.of("some-owner/some-encoder").to_state()
    sent = pickle.dumps(TrainedEncoder.from_state(state).open())
    assert downloads == [True, False]
    downloads.clear()
    for stored in (TrainedEncoder.from_state(state), pickle.loads(sent)):
        with pytest.raises(cm.ContentModelsError):
            stored.vectors(["One."])
    assert not downloads


def test_a_real_encoder_knows_synonyms_and_is_found_again(real_encoder):
    trained = TrainedEncoder.of(real_encoder)
    hurt, wounded, bank = trained.vectors(["Ten were hurt.", "Ten got wounded.", "Banks shut."])
    assert hurt @ wounded > 0.6 > hurt @ bank
    again = TrainedEncoder.from_state(trained.to_state())
    assert again.vectors(["Ten were hurt."])[0] == pytest.approx(hurt, abs=1e-4)
    absent = TrainedEncoder.from_state(trained.to_state() | {"name": "nobody/no-such-encoder"})
    with pytest.raises(cm.ContentModelsError, match=r"not on this machine.*--encoder"):
        absent.vectors(["One."])


class Prompted:
    """It gives the length of a text with its prompt, as a SentenceTransformer would add it."""

    def __init__(self, query):
        self.prompts, self.calls = {"query": query, "document": ""}, 0

    def encode(self, texts, prompt=""):
        self.calls += 1
        return [[len(prompt + text), 4] for text in texts]

    def encode_query(self, texts):
        return self.encode(texts, self.prompts["query"])

    encode_document = encode


@pytest.mark.parametrize(("prompt", "first", "calls"), [("q: ", 0.6, 2), ("", 0, 1)])
def test_a_query_gets_its_prompt_and_no_prompt_costs_nothing(prompt, first, calls):
    model = Prompted(prompt)
    encoder = Encoder.of(model)
    assert encoder.vectors([""])[0, 0] == 0
    assert encoder.vectors([""], "query")[0, 0] == pytest.approx(first)
    assert model.calls == calls


@pytest.mark.slow
def test_a_truncated_object_from_a_relative_folder_loads_again(
    real_encoder, quakes, new_quake, tmp_path, monkeypatch
):
    from sentence_transformers import SentenceTransformer

    monkeypatch.chdir(tmp_path)
    SentenceTransformer(real_encoder).save("mini")
    model = cm.DomainModel(encoder=SentenceTransformer("mini", truncate_dim=64)).fit(quakes[:8])
    model.save("quakes.cm")
    monkeypatch.chdir(tmp_path.parent)
    again = cm.load(tmp_path / "quakes.cm")
    assert again.score(new_quake) == pytest.approx(model.score(new_quake), rel=1e-3)
