import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contentmodels.english.parser.network import MAX_WORDS
from contentmodels.english.parser.words import split_words
from contentmodels.english.reading import SentenceReading
from contentmodels.errors import SettingError
from contentmodels.summarization.shortening import shorten
from contentmodels.summarization.shortening.sentence import Shortener

QUAKE = (
    "A strong earthquake struck northern Velmora on Sunday, killing at least 12 people, "
    "officials said."
)
SUBJECTS = ["the council", "the harbour master, who has run the port since 1998,", "a local firm"]
# A verb phrase, and the words that must stay with its verb.
CLAIMS = [
    ("did not sign the contract", "sign", "did not sign"),
    ("didn’t sign the contract", "sign", "didn’t sign"),
    ("never signed the contract", "signed", "never signed"),
    ("may sign the contract", "sign", "may sign"),
    ("allegedly signed the contract", "signed", "allegedly signed"),
    ("has reportedly signed the contract", "signed", "reportedly signed"),
    ("signed no contract", "signed", "no contract"),
    ("paid the alleged smuggler", "smuggler", "alleged smuggler"),
]
LEAD_INS = ["", "However, ", "After a long meeting, ", "Although talks went on all night, "]
ENDINGS = [".", " on Monday.", " (worth $2 million), officials said.", ", according to a report."]
PIECES = ["the", "dam", "burst", "not", "Ann", "said", "and", "学校", "U.S.", "5%", "’s", "--"]
PIECES += ",.\"()—'\n\t"


def words(text):
    return re.findall(r"\w+", text.lower())


def forms(sentence):
    return list(Shortener.of_each([sentence])[0].forms())


def assert_made_of(form, sentence):
    edges = [edge for span in form.spans for edge in span]
    assert edges == sorted(edges) and edges[-1] <= len(sentence)
    kept = "".join(sentence[start:end] for start, end in form.spans)
    assert "".join(kept.lower().split()) == "".join(form.text.lower().split())
    source = iter(words(sentence))
    assert all(word in source for word in words(form.text))


@pytest.mark.parametrize(
    ("sentence", "budget", "expected"),
    [
        (QUAKE, 13, QUAKE.replace(" on Sunday", "")),
        (
            "The harbour master, who has run the port since 1998, did not sign the order.",
            9,
            "The harbour master did not sign the order.",
        ),
        (
            "After a long and bitter debate, the council approved the new budget.",
            7,
            "The council approved the new budget.",
        ),
        (
            "Police said on Friday that the alleged thief may have left the country.",
            8,
            "Police said that the alleged thief may have left the country.",
        ),
        (
            "The ferry (built in 1974) will sail if the wind drops, the company said.",
            8,
            "The ferry will sail if the wind drops, the company said.",
        ),
        (
            "The old bridge — the only one on the river — collapsed on Tuesday.",
            4,
            "The old bridge collapsed.",
        ),
    ],
)
def test_whole_phrases_go_with_their_marks(sentence, budget, expected):
    short = shorten(sentence, budget)
    assert short.text == expected
    assert_made_of(short, sentence)


@pytest.mark.parametrize(
    ("sentence", "always"),
    [
        ("No one was hurt in the second blast, which shattered windows.", "in the second blast"),
        ("The ferry will sail on Monday if the wind drops, the company said.", "if the wind drops"),
        ("Prosecutors said the clerk moved the money to a private account.", "Prosecutors said"),
        ("The clerk moved the money in March, according to the indictment.", "the indictment"),
        ("The firm denied that its staff had dumped the waste.", "denied"),
        ("Officials did not say the dam was safe.", "did not say"),
        ("The mayor said she would resign at the end of the month.", "The mayor said"),
        ("A former mayor was arrested at the airport on Monday.", "former mayor"),
        ("It was the worst flood in fifty years, officials said.", "in fifty years"),
        ("In 1998, a strong earthquake destroyed the old town.", "In 1998"),
        ("The ban covers bags of 25 grams or less, the council said.", "25 grams or less"),
        ("It was the wind that brought down the crane on Monday.", "that brought down"),
        (
            "The walls cut the risk of fire by half and of floods by two-thirds, officials said.",
            "cut the risk of fire by half and of floods by two-thirds",
        ),
        ("A storm killed nine people on Monday, officials said.", "officials said"),
        ("Sales rose 5% on Monday in Europe.", "rose 5% on Monday in Europe"),
        ("Four people were killed in the crash, and two more died later.", "two more died"),
        ("Police said the clerk shot the guard on Monday.", "Police said"),
        ("After Dana Orrel resigned, she left the country.", "Dana Orrel"),
        ("The mill shut in Paris, Texas, on Monday.", "Paris, Texas"),
        ("The storm killed nearly 40 people in the north.", "nearly 40"),
        (
            '"We will rebuild the old bridge by spring," the mayor told reporters on Friday.',
            '"We will rebuild the old bridge by spring," the mayor told',
        ),
    ],
)
def test_what_the_claim_needs_is_in_every_form(sentence, always):
    assert [form.text for form in forms(sentence) if always not in form.text] == []


@pytest.mark.parametrize(
    ("sentence", "never"),
    [
        ("The singer died on Thursday, a week after a fall at her home.", "a week."),
        ("A new storm struck the coast, an area devastated by floods last year.", "devastated."),
        ("Police are looking for two men who were linked to the robbery.", "linked."),
        ("The thieves, armed with guns and posing as women, have struck again.", "and,"),
        ("Two clubs clashed this week after a row over tickets Monday angered fans.", "after."),
        ("The tests show how safe the new ferries have become.", "show the new"),
    ],
)
def test_no_phrase_is_left_unfinished(sentence, never):
    assert [form.text for form in forms(sentence) if never in form.text] == []


def test_a_and_an_still_suit_the_next_word():
    for form in forms("An old wooden bridge fell on a large empty barge on Tuesday."):
        assert not re.search(r"\b(an [wb]|a e)", form.text.lower())


@given(*map(st.sampled_from, (LEAD_INS, SUBJECTS, CLAIMS, ENDINGS)), st.integers(1, 25))
def test_a_claim_keeps_its_negation_or_hedge(lead_in, subject, claim, ending, budget):
    phrase, core, needed = claim
    sentence = f"{lead_in}{subject} {phrase}{ending}"
    sentence = sentence[0].upper() + sentence[1:]
    short = shorten(sentence, budget)
    assert_made_of(short, sentence)
    assert short.n_words <= max(budget, forms(sentence)[-1].n_words)
    assert short.text[0].isupper() and short.text.endswith(".")
    assert short.text.count("(") == short.text.count(")") and ", ," not in short.text
    assert core not in words(short.text) or needed in short.text


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " ", " "]))))
def test_any_text_gives_parts_of_itself(pieces):
    text = "".join(piece + gap for piece, gap in pieces)
    found = forms(text)
    assert found
    for form in found:
        assert_made_of(form, text)


def test_what_fits_or_cannot_be_read_comes_back_whole():
    assert shorten(QUAKE, 15).text == shorten(QUAKE, 5, language="de").text == QUAKE
    assert shorten(f" {QUAKE}\n", 15).spans == ((1, len(QUAKE) + 1),)
    endless = "the dam burst and " * MAX_WORDS + "fell."
    assert shorten(endless, 5).text == endless
    with pytest.raises(SettingError, match="words"):
        shorten(QUAKE, 0)


def test_a_parse_does_not_depend_on_the_batch():
    alone, (_, beside) = forms(QUAKE), Shortener.of_each([f"{QUAKE[:-1]}, and {QUAKE}", QUAKE])
    assert list(beside.forms()) == alone


def test_words_keep_their_own_marks():
    text = "“The workers’ U.S. office--2,000 m², 5–6 floors--isn't at Acme & Co., Dr. Li said.”"
    assert [word.text for word in split_words(SentenceReading.of(text))] == [
        *("The", "workers’", "U.S.", "office", "2,000", "m²", "5–6", "floors", "isn't", "at"),
        *("Acme", "&", "Co.", "Dr.", "Li", "said"),
    ]


@pytest.mark.parametrize(
    ("sentence", "word", "needed"),
    [
        ("Tarvick became the first northern club to win in Velmora.", "first", "northern"),
        ("The crew was fined for hiding rum on ferries into and out of Tarvick.", "into", "out of"),
        (
            "Police have detained the port's former harbour master on suspicion that he may have "
            "accepted $4,000 a month in bribes, the mayor said Friday.",
            "accepted",
            "suspicion",
        ),
        (
            "In Tarvick, fishermen make up 15% of the population -- but account for 58% of the "
            "arrests, according to the council.",
            "account",
            "account for",
        ),
    ],
)
def test_a_word_keeps_what_it_depends_on(sentence, word, needed):
    assert all(needed in form.text for form in forms(sentence) if word in form.text)


@pytest.mark.parametrize("note", ["", "¹", "[1]", "[citation needed]"])
def test_a_note_mark_does_not_cost_the_full_stop(note):
    text = f"The storm destroyed the old bridge on Monday, killing twelve people.{note}"
    assert shorten(text, 7).text == "The storm destroyed the old bridge."


@pytest.mark.parametrize("rank", ["third", "3rd", "fourth", "worst"])
def test_a_rank_keeps_its_day(rank):
    sentence = f"The city recorded its {rank} flood on Monday."
    assert shorten(sentence, 6).text == sentence
    assert "Monday" not in shorten(sentence.replace(f"its {rank}", "a large"), 6).text
