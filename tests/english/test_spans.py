import random

import pytest

from contentmodels import Document
from contentmodels.english.parser.words import split_words
from contentmodels.english.reading import SentenceReading
from contentmodels.english.spans import Span


def wording(text):
    reading = Document.from_sentences([text]).readings[0]
    return [reading.text_of(Span(i, i + 1)) for i in range(len(reading.tokens))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It's 5.4 km.", ["It", "'s", "5.4", "km", "."]),
        ("``No,'' -- she’s “out”", ["``", "No", ",", "''", "--", "she", "’s", "“", "out", "”"]),
        ("The reser-\nvoir ﬁlled", ["The", "reser- voir", "ﬁlled"]),
        ("Cafe\u0301 so\u00adlo… no", ["Cafe\u0301", "so\u00adlo", "…", "…", "…", "no"]),
    ],
)
def test_a_span_gives_the_sentences_own_wording(text, expected):
    assert wording(text) == expected


def test_offsets_never_go_back_or_leave_the_text():
    rng = random.Random(0)
    for _ in range(300):
        text = "".join(rng.choices("ab1 .,'`-’“—…½é\u0301\u200b中\n", k=20))
        reading = Document.from_sentences([text]).readings[0]
        assert len(reading.offsets) == len(reading.tokens)
        assert reading.offsets == sorted(reading.offsets)
        assert all(0 <= start <= end <= len(reading.text) for start, end in reading.offsets)


def test_a_plurals_apostrophe_stays_with_its_word_inside_a_quotation():
    words = split_words(
        SentenceReading.of("He said 'the workers' pay is late' and 'no more talks' on Monday.")
    )
    assert [word.text for word in words if word.text[-2:] in ("s'", "ks")] == ["workers'", "talks"]
