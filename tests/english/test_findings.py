import random
from math import log

import pytest

from contentmodels import Document
from contentmodels.english.antecedents import Antecedents, chance
from contentmodels.english.cues.tolls import words_around
from contentmodels.english.figures.asked import figures_asked, kinds_of_answer, unit_asked
from contentmodels.english.headings import heading_name, is_heading
from contentmodels.english.negations import spelled_out
from contentmodels.english.questions import asks
from contentmodels.english.quotations import starts_in_quotation
from contentmodels.text.layout import is_list_item
from contentmodels.text.tokens import tokenize


def readings(*texts, language="en"):
    return Document.from_sentences(texts, language=language).readings


def found(text, kind):
    [reading] = readings(text)
    return {reading.text_of(one): one for one in getattr(reading, kind)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Officials in Peru met Dana Orrel on Monday.", "Peru=place, Dana Orrel=person"),
        ("French President Luc Varenne left.", "French=nationality, Luc Varenne=person"),
        (
            "Korrowin Corp. owns the Bank of Kesh.",
            "Korrowin Corp=organisation, Bank of Kesh=organisation",
        ),
        ("Then Dr. J. van Orrel spoke to the Prime Minister.", "J. van Orrel=person"),
        ("LIMA, Peru - Chile sent aid.", "LIMA=place, Peru=place, Chile=place"),
        ("Rain fell on the town of Ottermere.", "Ottermere=place"),
        ("They blamed Al- Qaeda.", "Al- Qaeda=organisation"),
        ("Theresa May met April Jones.", "Theresa May=person, April Jones=person"),
        ("It hit Virginia May 5, and Peru in June.", "Virginia=place, Peru=place"),
        ("Protesters blocked the road in Peru.", "Peru=place"),
        ("QUAKE KILLS 12 IN PERU", "PERU=place"),
        ("a quake has struck peru.", "peru=place"),
    ],
)
def test_names_and_their_kinds(text, expected):
    assert ", ".join(f"{k}={one.kind}" for k, one in found(text, "names").items()) == expected


def test_short_forms():
    names = found("Dana Orrel leads the Kesh Harbour Board.", "names")
    assert "orrel" in names["Dana Orrel"].short_forms
    assert "khb" in names["Kesh Harbour Board"].short_forms


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ('"It is safe," said Dana Orrel, the mayor.', "Dana Orrel"),
        ("Orrel, the mayor, said the town was safe.", "Orrel"),
        ("Police in Lima also said that ten died.", "Police"),
        ("Ten died, according to the health ministry.", "the health ministry"),
        ('"Nobody said so," she added.', "she"),
    ],
)
def test_speakers(text, speaker):
    assert list(found(text, "speakers")) == [speaker]


@pytest.mark.parametrize("marks", [('"', '"'), ("“", "”"), ("``", "''"), ("'", "'")])
def test_a_quotation_in_any_marks(marks):
    assert list(found("{}It isn't safe,{} he said.".format(*marks), "quotations")) == [
        "It isn't safe,"
    ]


@pytest.mark.parametrize("mark", ['"', "'", "“"])
def test_half_of_a_quotation_is_a_fragment_in_any_marks(mark):
    half, whole = readings(f"The mayor said: {mark}We have lost it all.", "We have lost it all.")
    assert half.is_fragment and not whole.is_fragment


def test_an_inch_mark_closes_no_quotation():
    assert found('The storm left 12" of snow.', "quotations") == {}
    assert list(found('It was built in 1912", he said.', "quotations")) == ["It was built in 1912"]


def test_a_single_mark_after_an_s_closes_a_quotation_if_no_other_does():
    assert list(found("He said 'no more talks' and left.", "quotations")) == ["no more talks"]
    assert list(found("He said 'the boys' hut fell,' too.", "quotations")) == [
        "the boys' hut fell,"
    ]


def test_a_count_that_looks_like_a_year_is_none():
    count, year = readings("They sold 2000 shares.", "It was razed in 1755.")
    assert (count.names_a_year, year.names_a_year) == (False, True)


def test_a_quotation_over_several_sentences():
    text = readings("Rain fell.", '"We ran.', "It was dark.", 'We hid," he said.', "Ten died.")
    assert starts_in_quotation(text) == [False, False, True, True, False]
    assert not text[1].quotations[0].is_closed and not text[3].quotations[0].is_opened


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("But he shut the old bridges.", "connective contrast, pronoun he, definite bridg"),
        ("Dana Orrel said she would stay.", ""),
        ("It is not clear whether rain fell.", ""),
        ("This was denied by Orrel.", "demonstrative , name orrel"),
    ],
)
def test_references(text, expected):
    references = found(text, "references").values()
    assert ", ".join(f"{one.form} {one.key}" for one in references) == expected


TEXT = ("Dana Orrel opened a bridge.", "Rain fell.", "Orrel crossed the bridge.", "She waved.")


def test_sources_are_earlier_sentences():
    links = Antecedents(readings(*TEXT))
    assert links.of(0) == []
    assert [link.sources for link in links.of(2)] == [(0,), (0,)]
    assert links.of(3)[0].sources[0] == 0 and links.of(3)[0].need > 0.5


def test_without_an_order_any_other_sentence_may_be_a_source():
    links = Antecedents(readings(*TEXT[::-1]), ordered=False)
    assert [link.sources for link in links.of(1)] == [(3,), (3,)]


def test_an_empty_it_is_no_pronoun():
    empty, full = readings("It is likely that prices fall.", "It fell on its side.")
    assert (empty.pronouns, full.pronouns) == (set(), {"it"})


def test_verbs():
    verbs = found("The bridge has not been mended, so ferries will run.", "verbs")
    assert {text: (one.tense, one.is_passive) for text, one in verbs.items()} == {
        "has not been mended": ("present", True),
        "will run": ("modal", False),
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The dam holds back the lake.", "holds=present"),
        ("A storm hit the coast.", "hit=past"),
        ("The damaged goods were lost.", "were lost=past"),
        ("They didn't leave, and they won't go.", "didn't leave=past, won't go=modal"),
        ("The mill — the last in town — closed on Friday.", "closed=past"),
        ("A state-owned mill has closed.", "has closed=present"),
        ("Close the valve.", "Close=present"),
        ("The rise in reports of floods", ""),
    ],
)
def test_finite_verbs_are_told_from_nouns_and_participles(text, expected):
    assert ", ".join(f"{k}={one.tense}" for k, one in found(text, "verbs").items()) == expected


def test_the_longest_connective_is_taken_and_none_inside_it():
    phrases = found("Even so, they left instead of waiting as a result.", "connectives")
    assert {text: one.opening_sense for text, one in phrases.items()} == {
        "Even so": "contrast",
        "instead of": "",
        "as a result": "consequence",
    }


def test_a_name_of_unknown_kind_may_be_a_place_unless_it_speaks():
    assert list(found("Floods reached Vantry and Peru, said Quillon.", "places")) == [
        "Peru",
        "Vantry",
    ]


def test_a_name_that_opens_its_sentence_follows_no_preposition():
    assert not found("Zorblat is where he came from", "places")


KINDS = (
    "noun_phrases",
    "names",
    "places",
    "quotations",
    "speakers",
    "pointers",
    "references",
    "connectives",
    "verbs",
)


def test_another_language_has_no_findings():
    [reading] = readings('"He was in Peru," said Dana Orrel. Ik ben \'t also zat.', language="de")
    assert not any(getattr(reading, kind) for kind in KINDS)


def test_any_tokens_give_spans_inside_the_sentence():
    pool = tokenize("Mr. Dr St A I de Al- of the The Bank President Dana Orrel NTSB Inc İ ǅ 5")
    pool += tokenize("'t hit said according to , ( ) 's & he it But this has been also") + list(
        "\"'`“—"
    )
    rng = random.Random(0)
    text = readings(*(" ".join(rng.choices(pool, k=rng.randrange(9))) for _ in range(2000)))
    links = Antecedents(text)
    for i, reading in enumerate(text):
        for kind in KINDS:
            assert all(0 <= s.start < s.end <= len(reading.tokens) for s in getattr(reading, kind))
        assert i % 20 or all(j < i for link in links.of(i) for j in link.sources)


def test_each_token_has_one_class():
    [reading] = readings("The old bridges stopped working, and Dana Orrel has closed them.")
    assert reading.classes == "djseg,cNNxeP."


def test_a_chance_is_the_logistic_of_its_cues_weights():
    assert chance({"a": log(6), "b": -log(2)}, ["a", "b", "unknown"]) == pytest.approx(3 / 4)


def test_a_phrase_needs_a_source_only_if_the_text_has_one():
    text = ("Korrowin Corp bought a mill.", "The mill burned.", "The sun set.", "The firm paid.")
    [mill], [sun], [firm] = map(Antecedents(readings(*text)).of, (1, 2, 3))
    assert (mill.sources, sun.sources, firm.sources) == ((0,), (), (0,))
    assert mill.need > 0.5 > sun.need


def test_an_acronym_points_to_its_full_name():
    [link] = Antecedents(readings("The Kesh Harbour Board met.", "Rain fell.", "KHB paid.")).of(2)
    assert link.sources == (0,)


def test_a_parse_is_made_only_for_english():
    [english], [german] = readings("The old dam burst."), readings("Er kam.", language="de")
    assert english.parse.words[english.parse.root].text == "burst"
    assert german.parse is None


@pytest.mark.parametrize("noun", ["pilot", "driver"])
def test_an_age_beside_a_person_is_no_toll(noun):
    [reading] = readings(f"The {noun}, 40, was killed in the crash on Monday.")
    assert [one.kind for one in reading.times] == ["age", "weekday"]
    assert 40 not in [one.value for one in reading.figures("deaths")]


@pytest.mark.parametrize(
    ("text", "count"),
    [("They can't come, and never will.", 2), ("Nothing was lost.", 1), ("A note was sent.", 0)],
)
def test_negations(text, count):
    assert len(readings(text)[0].negations) == count


def test_another_language_has_numerals_but_no_quantities():
    [english] = readings("Twelve of the 1,200 homes fell in 2019.[3, 4]")
    [german] = readings("Es fielen 12 Häuser.", language="de")
    assert ([*english.numbers.values()], [*german.numbers.values()]) == ([12, 1200], ["12"])


@pytest.mark.parametrize("denial", ["were not", "weren't", "have never been"])
def test_a_denied_toll_is_none(denial):
    denied, told = readings(f"Twelve passengers {denial} killed.", "Twelve passengers were killed.")
    assert (denied.figures("deaths"), told.figures("deaths")[0].value) == ([], 12)


@pytest.mark.parametrize(
    ("question", "kinds"),
    [
        ("How many were injured but never killed?", ("injured",)),
        ("How many were injured but weren't killed?", ("injured",)),
        ("What's the magnitude of the quake?", ("magnitude",)),
    ],
)
def test_the_figures_that_a_question_asks_for(question, kinds):
    assert figures_asked("", question) == kinds


def test_a_quantitys_unit_is_a_plural_by_the_lexicon():
    [reading] = readings("Six state news agencies named 12 gunmen and 3 Iraqis.")
    assert [one.unit for one in reading.quantities] == ["agency", "gunman", "iraqi"]


@pytest.mark.parametrize("verb", ["said", "warned"])
def test_a_name_that_speaks_is_a_persons(verb):
    assert found(f"Zorn Orrel {verb} that it would rain.", "names")["Zorn Orrel"].kind == "person"


@pytest.mark.parametrize(
    ("line", "expected"),
    [("Results.", True), ("2.1 Our parser", True), ("fresh eggs", False), ("It rained.", False)],
)
def test_headings(line, expected):
    assert is_heading(line) == expected


@pytest.mark.parametrize(
    ("question", "unit"),
    [
        ("How many new electric buses did the city buy?", "bus"),
        ("How many Afghan police officers were there?", "officer"),
        ("How much was lost in yen?", "money"),
        ("What per cent voted?", "%"),
        ("How many people died?", ""),
    ],
)
def test_a_question_names_its_unit_as_a_quantity_does(question, unit):
    assert unit_asked(question) == unit


def test_an_age_follows_a_name_or_a_noun_whatever_its_capitals():
    named, other = readings("Tom DeLay, 58, resigned.", "However, 40, not 30, is the limit.")
    assert ([one.kind for one in named.times], other.times) == (["age"], ())


def test_a_connective_before_of():
    but, result = readings("But of ten ships, two sank.", "As a result of rain, two sank.")
    assert ([one.key for one in but.references], result.references) == (["contrast"], [])


@pytest.mark.parametrize(
    ("text", "deaths"),
    [
        *[(f"{hedge} 2000 died.", [2000]) for hedge in ("About", "Almost", "An estimated")],
        *[(f"Three {noun} were killed.", [3]) for noun in ("drivers", "villagers", "crewmembers")],
        ("Three catamarans were killed.", []),
        ("Twelve soldiers guard the dead.", []),
        ("The blast killed 3 men and 2 women remain in hospital.", [3]),
        ("Twelve gunmen have killed three guards.", [3]),
    ],
)
def test_who_and_how_many_a_toll_counts(text, deaths):
    assert [one.value for one in readings(text)[0].figures("deaths")] == deaths


def test_a_rare_noun_for_a_person_explains_a_pronoun():
    [reading] = readings("The villager said he was safe.")
    assert "pronoun" not in [one.form for one in reading.references]


@pytest.mark.parametrize("text", ["We met Theresa May in May.", "A note from April Jones came."])
def test_no_name_overlaps_a_time(text):
    [reading] = readings(text)
    assert reading.names and reading.times
    assert not any(name.overlaps(time) for name in reading.names for time in reading.times)


def test_says_is_a_verb():
    assert list(found("The mayor says the bridge is safe.", "verbs")) == ["says", "is"]


def test_a_negation_in_capitals():
    assert len(readings("WE CAN'T GO.")[0].negations) == 1


def test_an_acronym_finds_a_name_with_a_capital_inside():
    text = readings("McKinsey Global Institute wrote it.", "Rain fell.", "MGI denied the rest.")
    assert Antecedents(text).of(2)[0].sources == (0,)


def test_contractions_are_spelled_out():
    assert spelled_out(tokenize("We can't, wo n't, shan't and didn’t.")) == tokenize(
        "We can not, will not, shall not and did not."
    )


@pytest.mark.parametrize(
    ("text", "is_guess"),
    [("A storm on May 3 killed 40 people.", False), ("A storm could kill 40 people.", True)],
)
def test_a_toll_is_a_guess_by_its_verb(text, is_guess):
    [reading] = readings(text)
    assert words_around(reading, reading.figures("deaths")[0])["a guess"] == is_guess


@pytest.mark.parametrize("end", [".[1]", ".¹", ".[citation needed]"])
def test_a_note_mark_makes_no_fragment_and_no_heading(end):
    [reading] = readings(f"The dam failed in the night{end}")
    assert not (reading.is_fragment or is_heading(reading.text))


@pytest.mark.parametrize("text", ["Kesh releases version 4.2", "Did it fail?[1]", "It failed ..."])
def test_what_is_no_statement(text):
    assert readings(text)[0].is_fragment


def test_a_typed_question_may_lack_its_mark():
    typed = readings("how deep is it", "Why did it fail.", "When I pay, my card is refused.")
    assert list(map(asks, typed)) == [True, True, False]


@pytest.mark.parametrize("denial", ["didn't", "wouldn't", "won't"])
def test_a_contracted_auxiliary_is_one_to_every_finder(denial):
    [reading] = readings(f"Brown {denial} comment.")
    assert (reading.classes[:2], [one.key for one in reading.names]) == ("Nx", ["brown"])


def test_a_noun_in_est_may_be_counted_and_a_superlative_not():
    test, largest = readings("They won the second test.", "It is the second largest.")
    assert ([one.values for one in test.times], largest.times) == ([{"test": 2}], ())
    assert readings("He fell in the third round.")[0].times[0].values == {"round": 3}


@pytest.mark.parametrize(
    ("plural", "one"),
    [("heroes", "hero"), ("movies", "movie"), ("viruses", "virus"), ("cities", "city")],
)
def test_a_singular_is_a_known_word(plural, one):
    assert readings(f"Three {plural} were lost.")[0].quantities[0].unit == one


def test_every_number_word_and_currency_sign_has_the_class_of_numbers():
    assert readings("ten eleven hundred ¥ €")[0].classes == "00000"


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("It was shown [12, p. 45].", []),
        ("Figure 2 has 9 dots.", [9]),
        ("It is in [0, 1].", [0, 1]),
    ],
)
def test_a_citation_or_a_cross_reference_is_no_quantity(text, values):
    assert [one.value for one in readings(text)[0].quantities] == values


def test_a_cross_reference_is_no_time_unless_it_opens_its_sentence():
    table, chapter = readings("In Table 3 we list the costs.", "Chapter 3: the flood.")
    assert (table.times, chapter.times[0].values) == ((), {"chapter": 3})


@pytest.mark.parametrize("marker", ["B)", "b.", "ii)", "[2]", "2:", "2.", "▪ Second,"])
def test_a_lists_item_and_its_step_agree(marker):
    line = f"{marker} mix the flour."
    assert is_list_item(line) and readings(line)[0].times[0].values == {"step": 2}


@pytest.mark.parametrize(
    ("question", "kinds"),
    [
        *[(f"What {rest}?", {"figure"}) for rest in ("did it cost", "is the death toll")],
        ("Who paid?", {"name"}),
        ("How do I pay?", set()),
    ],
)
def test_the_kind_of_answer(question, kinds):
    assert kinds_of_answer(question) == kinds


@pytest.mark.parametrize("number", ["1.", "1)", "(1)", "2:", "IV.", "1.2.3", "## 2"])
def test_a_headings_number_is_no_part_of_its_name(number):
    assert heading_name(f"{number} Methods") == "methods"


def test_a_number_that_names_a_thing_is_no_year():
    texts = ["Resolution No. 1973 passed.", "COVID-2019 spread.", "It ended in mid-2019."]
    assert [one.names_a_year for one in readings(*texts)] == [False, False, True]


@pytest.mark.parametrize(
    ("text", "scale", "value"),
    [
        ("He retired on day twenty-one.", "minutes elapsed", 21 * 24 * 60),
        ("He retired on lap two hundred.", "lap", 200),
        ("It began at eleven forty-five p.m.", "hour", 23.75),
    ],
)
def test_a_time_takes_its_number_whole(text, scale, value):
    [reading] = readings(text)
    assert ([one.values[scale] for one in reading.times], reading.quantities) == ([value], ())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The crew work nights.", "The crew | nights"),
        (
            "A magnitude 5.9 quake hit the old town's harbour.",
            "A magnitude 5.9 quake | the old town | 's harbour",
        ),
        (
            "A state-run agency saw 50 badly hurt children.",
            "A state-run agency | 50 badly hurt children",
        ),
        ("They met 82 passengers -- 51 were pilots.", "They | 82 passengers | pilots"),
        ("This was denied after the attack.", "This | the attack"),
    ],
)
def test_noun_phrases(text, expected):
    assert " | ".join(found(text, "noun_phrases")) == expected


@pytest.mark.parametrize(
    "subject", ["the firm", "witnesses", "the Peruvian military", "the report"]
)
def test_a_speaker_is_a_noun_phrase(subject):
    assert list(found(f"Ten died, {subject} said.", "speakers")) == [subject]


def test_a_toll_counts_the_head_of_its_phrase():
    [reading] = readings("Divers rescued 50 critically injured children and 105 adults.")
    assert [one.value for one in reading.figures("rescued")] == [155]


@pytest.mark.parametrize(
    "text",
    [
        "It fell.[4]:12",
        'He called it "unsafe."6',
        "See http://kesh.example/2019/7 now.",
        "So $x = 12$ holds.",
        "It is No. 4.",
    ],
)
def test_a_label_is_no_quantity_time_or_denial(text):
    [reading] = readings(text)
    assert not (reading.quantities or reading.times or reading.negations)


@pytest.mark.parametrize(
    ("written", "values"),
    [
        *[(one, [2020, 3, 12]) for one in ("12.03.2020", "2020-03-12", "2020/3/12")],
        ("3/13/2020", [2020, 3, 13]),
        ("3/4/2020", [2020]),
        ("2020-13-45", [2020]),
    ],
)
def test_a_date_in_figures_is_read_as_in_a_table(written, values):
    assert [*readings(f"It fell on {written} at last.")[0].times[0].values.values()] == values


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Twelve homes fell on Monday.", "12 homes fell yesterday.", True),
        ("It was built in 2019.", "It was built in 2021.", False),
        ("Dozens fled.", "Hundreds fled.", False),
    ],
)
def test_the_values_of_two_wordings(one, other, is_same):
    first, second = readings(one, other)
    assert (first.values == second.values) == is_same


@pytest.mark.parametrize("bracket", "([")
def test_an_unclosed_bracket_makes_a_fragment(bracket):
    assert readings(f"The mill {bracket}built in 1990 fell down.")[0].is_fragment


def test_a_number_in_a_name_counts_nothing():
    [reading] = readings("The Group of Five met in Thousand Oaks with two banks.")
    assert [one.value for one in reading.quantities] == [2]


def test_a_quakes_bare_decimal_is_a_magnitude_to_every_finder():
    [reading] = readings("A 6.1 quake hit on Monday, killing 12 people.")
    assert [one.unit for one in reading.quantities] == ["magnitude", "person"]
    assert [one.value for one in reading.figures("magnitude")] == [6.1]


def test_a_plural_with_no_ending_explains_they():
    assert readings("Forty cattle fled before they drowned.")[0].references == []
