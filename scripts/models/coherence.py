"""Rebuild the weights behind `coherence`, from real texts that are damaged here. Two minutes.

No rating plays a part. Run it again after the cue network has changed. The texts are those of the
development splits, because the network is too sure of the ones that it learned from.
"""

import string
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

import contentmodels as cm
from contentmodels.english.cues.word_order import fit_association
from contentmodels.io.modelfile import write_state
from contentmodels.learners import Linear
from contentmodels.ordering.coherence import features, rating
from contentmodels.ordering.evidence.network import CueNetwork
from contentmodels.ordering.shipped import shipped_network
from contentmodels.text.languages import stop_words
from scripts import tables
from scripts.corpora.cues import HELD_OUT, training_texts

MOST_TEXTS = 50  # of each development split
MOST_SENTENCES = 8000  # of each training corpus, for the word classes
# The odds of each fault before a sentence is read. They set the scale, and are a choice.
FAULT_ODDS = {
    rating.REPEAT: 0.1,
    rating.EMPTY: 0.02,
    rating.NONSENSE: 0.1,
    rating.JUMP: 0.15,
    rating.NEW_SUBJECT: 0.1,
    rating.JUMP_BY_WORDS: 0.2,
    rating.DANGLING: 0.15,
}

Texts = list[str]


def real_texts(data: Path) -> Iterator[Texts]:
    paths = [*sorted(data.glob("ordering/*/dev.jsonl")), data / "topics/newsdiscourse/dev.jsonl"]
    for path in [*paths, *(data / corpus / "train.jsonl" for corpus in HELD_OUT)]:
        for document in cm.read_documents(path)[:MOST_TEXTS]:
            if len(document.sentences) > 3:
                yield [sentence.text.lower() for sentence in document.sentences]


def garbled(sentence: str, other: str, random: Random) -> str:
    """Shuffle the words, invent them, lose some, or run into the middle of another sentence."""
    words, others = sentence.rstrip(".").split() or ["the"], other.rstrip(".").split() or ["the"]
    cut, other_cut = random.randint(1, len(words)), random.randrange(len(others))
    invented = ["".join(random.choices(string.ascii_lowercase, k=len(word))) for word in words]
    damaged = random.choice(
        [
            random.sample(words, len(words)),
            [
                new if random.random() < 0.8 else old
                for old, new in zip(words, invented, strict=True)
            ],
            [word for word in words if word not in stop_words()],
            [word for word in words if random.random() < 0.6],
            words[: (cut + 1) // 2] + others[other_cut:],
            words[: (cut + 1) // 2],
        ]
    )
    return " ".join(damaged) + "."


def repeated(earlier: str, sentence: str, random: Random) -> str:
    """Say it again whole, in fewer words, or as part of the new sentence; or stutter."""
    old, new = earlier.split(), sentence.split()
    half = len(new) // 2
    return " ".join(
        random.choice(
            [
                old,
                [word for word in old if random.random() < 0.75],
                new[:half] + old[len(old) // 3 :],
                old[: len(old) // 3 + 1] + new[half:],
                new[:half] * 2 + new[half:],
                new[:half] + new[: half // 2 + 1] + new[half:],
            ]
        )
    )


def hollow(sentence: str) -> str:
    return " ".join([word for word in sentence.split() if word in stop_words()][:6]) + "."


def examples(
    texts: list[Texts], association: np.ndarray, network: CueNetwork
) -> Iterator[tuple[str, features.Features, int, bool]]:
    """Yield (fault, the features of a text, one of its sentences, whether that has the fault)."""
    random, read = Random(0), cm.Document.from_sentences
    for whole in texts:
        n = random.randint(2, min(features.WINDOW, len(whole) - 1))
        sound, at = whole[:n], random.randrange(1, n)
        stranger = random.choice(random.choice(texts))
        for fault, measure, damaged in (
            (
                rating.REPEAT,
                features.repetition,
                repeated(random.choice(sound[:at]), sound[at], random),
            ),
            (rating.NEW_SUBJECT, features.subject, stranger),
            (rating.EMPTY, features.emptiness, hollow(sound[at])),
            (
                rating.NONSENSE,
                lambda text: features.nonsense(text, association),
                garbled(sound[at], stranger, random),
            ),
        ):
            found = measure(read(sound))
            yield from ((fault, found, t, False) for t in range(fault == rating.NEW_SUBJECT, n))
            yield fault, measure(read([*sound[:at], damaged])), at, True

        # Each order is a list of indices into the text; -1 is a sentence of another text.
        start = random.randint(1, len(whole) - n)
        orders = [
            list(range(n)),
            list(range(start, start + n)),
            [0, *sorted(random.sample(range(1, len(whole)), n - 1))],
            random.sample(range(len(whole)), n),
            random.choice([random.sample(range(n), n), [*range(at), -1, *range(at + 1, n)]]),
        ]
        for order in orders:
            found = features.connection(read([[*whole, stranger][i] for i in order]), network)
            yield rating.DANGLING, found, 0, order[0] != 0
            by_words = features.shared_words(read([[*whole, stranger][i] for i in order]))
            for t in range(1, n):
                jumps = order[t] != order[t - 1] + 1 or order[t - 1] == -1
                yield rating.JUMP, found, t, jumps
                yield rating.JUMP_BY_WORDS, by_words, t, jumps


def word_associations(data: Path) -> np.ndarray:
    return fit_association(
        [token.lower() for token in tokens]
        for _, documents in training_texts(data)
        for tokens in [row for one in documents[:1000] for row in one.tokens][:MOST_SENTENCES]
    )


def fit(data: Path, association: np.ndarray, network: CueNetwork) -> rating.FaultModel:
    rows, weights = defaultdict(list), {}
    for fault, found, t, has_it in examples(list(real_texts(data)), association, network):
        rows[fault].append(({name: values[t] for name, values in found.items()}, has_it))
    for fault, labelled in rows.items():
        x = np.array([list(row.values()) for row, _ in labelled], float)
        scaler, learner = StandardScaler(), LogisticRegression(class_weight="balanced")
        learner.fit(scaler.fit_transform(x), [has_it for _, has_it in labelled])
        linear = Linear.from_sklearn(learner, scaler)
        weights[fault] = dict(zip(labelled[0][0], linear.weights.round(4).tolist(), strict=True))
        weights[fault]["bias"] = round(linear.bias[0] + np.log(FAULT_ODDS[fault]), 4)
    return rating.FaultModel(association, weights)


def main() -> None:
    parser = tables.parser(__doc__)
    about = "keep the shipped associations of word classes, which do not depend on the network"
    parser.add_argument("--keep-words", action="store_true", help=about)
    given = parser.parse_args()
    words = (
        rating.shipped_faults().association if given.keep_words else word_associations(given.data)
    )
    model = fit(given.data, words, shipped_network())
    write_state(rating.WEIGHTS_FILE, "coherence", model.to_state())


if __name__ == "__main__":
    main()
