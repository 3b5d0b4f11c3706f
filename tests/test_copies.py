import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import contentmodels as cm
from contentmodels import copies
from contentmodels.frozen.fingerprints import letters_fingerprints
from contentmodels.summarization.sentences.readability import prose_of


def test_stored_fingerprints_never_change():
    text = cm.Document("The ferry  left, at 9.")
    assert copies.fingerprints([text]).tolist() == [zlib.crc32(b"Theferryleft,at9.")]
    assert letters_fingerprints([text]) == [zlib.crc32(b"theferryleftat9")]
    moved = copies.sentence_fingerprint("At 9 the ferry left.", any_order=True)
    assert moved == copies.sentence_fingerprint("9 at ferry left the")


@given(st.lists(st.sets(st.integers(0, 20), min_size=1, max_size=8), min_size=1, max_size=8))
def test_groups_of_duplicates_against_brute_force(texts):
    documents = [cm.Document.from_sentences(f"Line {n}." for n in one) for one in texts]
    shares = np.array([[len(a & b) / min(len(a), len(b)) for b in texts] for a in texts])
    connected = np.linalg.matrix_power((shares >= 0.3).astype(float), len(texts)) > 0
    groups = copies.duplicate_groups(documents)
    assert ((groups[:, None] == groups) == connected).all()


@pytest.mark.parametrize(
    ("before", "after", "is_copy"),
    [
        ("two hundred people on Monday", "two thousand people on Monday", False),
        ("dozens of people on Monday", "thousands of people on Monday", False),
        ("12 people in 1998", "12 people in 1999", False),
        ("12 people who can return", "12 people who can't return", False),
        ("a family that supports the dam", "a family that blocks the dam", False),
        ("12 people on Monday", "12 people on Tuesday", True),
    ],
)
def test_a_version_with_another_figure_or_claim_is_no_copy(before, after, is_copy):
    text = (
        "The river burst its banks above the old harbour town. The flood that swept the lower "
        "valley farms and villages displaced {}, the regional governor told reporters. Roads to "
        "the coast are still closed to all traffic."
    )
    versions = [cm.Document(text.format(one)) for one in (before, after)]
    assert copies.find_originals(versions, prose_of) == [0, 0 if is_copy else 1]


def test_a_changed_toll_in_chinese_numerals_says_more():
    three, nine = (
        cm.Document(f"地震星期二袭击了沿海城市并且造成{toll}人死亡。", language="zh")
        for toll in "三九"
    )
    assert copies.says_more(nine, 0, three)


def test_a_version_may_have_every_sentence_edited():
    told = ["A strong quake struck the coast on Monday", "Twelve people were killed in the town"]
    earlier, later = (cm.Document(end.join([*told, ""])) for end in (". ", ", officials said. "))
    other = cm.Document("The mill was sold to a rival in May.")
    assert copies.earlier_versions([later, other], [earlier]) == [[0], []]


def test_versions_and_groups_agree_whichever_text_is_the_shorter():
    told = [f"Report number {n} came in from the northern coast at {n} sharp." for n in range(6)]
    whole, cut = cm.Document.from_sentences(told), cm.Document(told[0])
    other = cm.Document("The council voted on the budget after a long debate.")
    assert copies.earlier_versions([cut, whole], [whole, other, cut]) == [[0, 2], [0, 2]]
    assert copies.duplicate_groups([whole, other, cut]).tolist() == [0, 1, 0]
    stored = cm.Document("", fields={"fingerprints": " ".join(copies.sentence_fingerprints(whole))})
    assert copies.earlier_versions([cut, other], [stored]) == [[0], []]
