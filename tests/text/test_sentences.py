import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contentmodels.text.languages import NAMES
from contentmodels.text.sentences import sentence_spans

CASES = Path(__file__).parent.parent / "inputs" / "sentence_splitting.jsonl"


def split(text, language="en"):
    return [" ".join(text[start:end].split()) for start, end in sentence_spans(text, language)]


@pytest.mark.parametrize("line", CASES.read_text(encoding="utf-8").splitlines())
def test_hard_cases(line):
    case = json.loads(line)
    assert split(case["text"]) == case["sentences"]


# A bar marks each boundary.
@pytest.mark.parametrize(
    "marked",
    [
        "It rained all week.| Farmers waited another day.| Nobody came.",
        "He fell ill.| Doctors flew in from Peoria, Ill. (Coast Wire) that night.",
        "The F.B.I. Director met J. A. Vantongle.| They ate.",
        "It took 20 lbs.| Ms. Tarvane timed it.",
        "``We ran,'' she said.| ``It fell.''| Then it stopped.",
        "The angle is θ; The Greeks wrote Αθήνα; Athens is ours.",
        "Yahoo! bought it.| Why?!| Nobody knows.",
        "the model fits well .| we show why .",
        "THE U.S. IN TALKS WITH DR. QUENNELL AT 9 A.M. TODAY.| NO DEAL YET.",
        "The dam held.[1][2]| The town was saved.| People cheered.",
        "Use os.path.Join or see example.org/a.Html for help.| It works.",
        "« Partez ! »| Le maire est resté.",
        "Er sagte: „Wir bleiben.“| Im 19. Jahrhundert war das anders.",
        "नदी में बाढ़ आई।| पुल बंद है।",
        "地震が起きた。|被害はない。",
        "Storm closes schools\n|Classes were cancelled across the whole county on Monday.",
        "Order two tanks\n|Replace the pipe\n|Sign the rota",
        "It was sold in the U.S.\n|Farmers were glad.\n|Prices rose.",
        "The mayor of the town of Ottermere told\nThe Courier that the number had risen to\n14.| He"
        " gave no names.",
        "A GALE WARNING IS IN FORCE FOR SKELLARN\nCOAST AND THE OUTER ISLES UNTIL LATE ON\nFRIDAY.",
        "Do this:\n|1. Drain the tank.\n|2. Clean it\nwith a brush\n|3. Refill it",
    ],
)
def test_boundaries(marked):
    assert split(marked.replace("|", "")) == [" ".join(one.split()) for one in marked.split("|")]


def assert_splits(marked, language="en"):
    wanted = [" ".join(one.split()) for one in marked.split("¦")]
    assert split(marked.replace("¦", ""), language) == wanted


@pytest.mark.parametrize("unseen", [*"\u200b\u200c\u200e\u200f\u2060\ufeff", "\u202c\u200b"])
@pytest.mark.parametrize("gap", ["{}", "{} ", " {}", "{}\n", "\n{}\n"])
def test_an_invisible_character_after_a_stop_is_a_space(unseen, gap):
    sentences = ["It froze.", "“Will it thaw?”", "Dr. Orlen thinks so."]
    assert split(unseen + gap.format(unseen).join(sentences) + unseen) == sentences


@pytest.mark.parametrize(
    "marked",
    [
        "It shut.[citation needed]¦ It reopened.[when?][a]¦ Few came.[2, 3]¦ All left.[4]:12",
        "It shut.⁵,⁶¦ Few came.",
        "It shut.†¦ Few came.[note 1]¦It rained all day.",
        "It shut.6¦ It reopened.7,8¦ “Few came.”9¦ All left (by bus).10-12",
        "It shut. [1] [2]¦ It reopened. [citation needed]¦ Few came. [3]",
        "(It shut.)[2]¦ Few came.",
        "It is hard.¦ [4] found a way.¦ Orlen et al. [5] did not.",
        "[1] Orlen on dams.¦ [2] Tarvick on weirs.",
        "It cost 3.6 Million on Sept.11 Street, near No.10 Dock and Fig.3 Lane.",
        "Version 2.10 Beta is in pack.tar.1 Now.",
        "See example.\u200borg for 3.\u200b5 more.",
        "地震が起きた。[1]¦被害はない。",
        "बाढ़ आई।[2]¦ पुल बंद है।",
    ],
)
def test_a_note_mark_stays_with_the_sentence_before_it(marked):
    assert_splits(marked)


@pytest.mark.parametrize("language", ["en", "de", "el", "other"])
@pytest.mark.parametrize(
    "marked",
    [
        "Πότε φεύγει;¦ Αύριο.¦ «Γιατί;» ρώτησε.¦ Πού πάει\u037e¦ Στη Σύρο.",
        "ዝናብ ዘነበ።¦ መንገዱ ተዘጋ።",
        "မိုးရွာသည်။¦ လမ်းပိတ်သည်။",
        "ភ្លៀងធ្លាក់។¦ ផ្លូវបិទ។",
        "Անձրև եկավ։¦ Ճանապարհը փակ է:¦ Մենք սպասում ենք:",
        "بارش ہوئی۔¦ سڑک بند ہے؟¦ ہاں۔",
        'उसने कहा, "बाढ़ आई।"¦ पुल बंद है |¦ लोग रुके हैं।',
        "雨が降った．¦震度は５．２だ．¦「行く。」と言った。",
    ],
)
def test_a_script_s_own_stop_ends_a_sentence_under_any_setting(marked, language):
    assert_splits(marked, language)


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("ru", "Акад. А. Б. Лунин живёт на ул. Мира.¦ Дом стоил 5 млн руб.¦ Ремонт не нужен."),
        ("ru", "В 1990 г. Лунин уехал в г. Тверь (см. рис. 3).¦ Я писал им.¦ Они молчат."),
        ("uk", "Проф. Коваль живе на вул. Зеленій у м. Львові.¦ Він лікар."),
        ("bg", "Доц. Петров живее на ул. Шипка в гр. Русе.¦ Той е лекар."),
        ("ru", "Мэр помог им.¦ Иван мыл пол.¦ Школа им. А. Грина и парк им. Баумана открыты."),
        ("pt", "Ela não quis ir.¦ Maria tem um dom.¦ Pedro viu a Ir. Dulce."),
        ("bg", "Срокът е до май.¦ Иванов ще помогне."),
        ("uk", "Школа ім. Франка в смт. Ворзель дала грн. 500 і 3 тис. книг.¦ Це мало."),
        ("hi", "डा. शर्मा ने स्व. वर्मा के नाम पर रु. 500 दिए।¦ श्री. राव आए।"),
        ("sr", "Проф. Илић живи у ул. Липа.¦ Он је лекар."),
        ("sr", "Prof. Ilić i dr. Perić su stigli.¦ Kiša pada."),
        ("pl", "Inż. Nowak mieszka przy ul. Długiej, tzn. blisko.¦ Ks. Lis przyjdzie o godz. 8."),
        ("cs", "Ing. Novák a MUDr. Malá přijeli např. vlakem.¦ Viz str. 5 nahoře."),
        ("sk", "Ing. Kováč a Mgr. Malá prišli.¦ Pršalo."),
        ("de", "Hr. Lenz zahlte 3 Mio. Euro (Abb. 2).¦ Er ging weg.¦ Polizisten kamen."),
        ("nl", "Daar woont dhr. De Wit met mevr. Bos.¦ Hij is arts.¦ Het regent."),
        ("sv", "Vi ses kl. 8 hos bl.a. Eva, sa hon.¦ Polisen vet det.¦ Regnet föll."),
        ("da", "Hr. Holm kom kl. 8 med bl.a. Eva.¦ Han skyndte sig.¦ Regnen faldt."),
        ("no", "Prof. Berg kom kl. 8 med f.eks. Eva.¦ Han visste det.¦ Regnet falt."),
        ("fi", "Paikalla oli toim. Virtanen ja esim. Liisa.¦ Satoi."),
        ("hu", "A Szt. Anna téren kb. 20 ember várta II. Bélát.¦ Esett."),
        ("fr", "M. Roux et Me. Blanc vivent bd. Carnot.¦ Il y est.¦ Paul lit le chap. 3 ce soir."),
        ("es", "Dña. Inés y el Lic. Mora viven en la Avda. Sur, núm. 4.¦ Llueve."),
        ("es", "EE. UU. usa vías de 1435 mm.¦ Hay redes de unos 60 Hz.¦ Pocas fallan."),
        ("hu", "Özv. Tóthné jött.¦ Esett."),
        ("de", "Sie wohnt Lindenstr. 5 in Bonn.¦ Das gehört dir.¦ Anna weiß es."),
        ("hi", "ए. पी. जे. वर्मा आए.¦ बारिश हुई है.¦ लोग रुके."),
        ("ca", "La Sra. Puig i l'Excma. Roca viuen a la pl. Major.¦ Plou."),
        ("pt", "O Eng. Lima mora na Av. Brasil com a Profa. Dias.¦ Chove."),
        ("it", "L'avv. Neri e l'on. Bassi vedono la dott.ssa Riva.¦ Piove."),
        ("ro", "Dl. Pop stă pe str. Morii nr. 4.¦ Plouă."),
        ("el", "Ο κ. Λάμπρου και ο καθ. Νίκας ήρθαν.¦ Ποιος είδε το NATO;¦ Κανείς."),
        ("tr", "Doç. Dr. Kaya, Çınar Cad. No. 4 adresinde.¦ Geldin mi sen.¦ Yağmur yağdı."),
        ("lt", "Doc. Jonaitis gyvena Vilniaus g. 5 name.¦ Lyja."),
        ("id", "Bpk. Budi tinggal di Jl. Mawar.¦ Hujan turun."),
        ("vi", "PGS. TS. Lan sống ở Huế.¦ Trời mưa."),
        ("hi", "डॉ. शर्मा और प्रो. वर्मा आए।¦ बारिश हुई।"),
        ("ar", "وصل د. سامي أمس.¦ هطل المطر."),
        ("ko", "비가 왔다.¦ 길이 막혔다."),
    ],
)
def test_abbreviations_of_other_languages(language, marked):
    assert_splits(marked, language)


@pytest.mark.parametrize("language", NAMES)
def test_every_language_splits(language):
    assert_splits("Prof. Orlen zorbed.¦ Tarvick quilled.", language)


def test_english_loads_no_list_of_another_language():
    program = (
        "import sys; from contentmodels.text.sentences import sentence_spans as split;"
        "split('It rained. Dr. Orlen left.'); assert not {'yasbd', 'sacremoses'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    "text",
    [
        "Faults: 1. Doors stuck. 2. Lamps failed. We left.",
        "Faults: 1) Doors stuck. 2) Lamps failed. We left.",
        "Faults: (a) Doors stuck. (b) Lamps failed. We left.",
        "Faults:\n1. Doors stuck. 2. Lamps\nfailed. We left.",
    ],
)
@pytest.mark.parametrize("language", ["en", "de"])
def test_a_run_in_list_loses_its_markers(text, language):
    assert split(text, language) == ["Faults:", "Doors stuck.", "Lamps failed.", "We left."]


def test_the_items_of_a_run_in_list_need_no_full_stops():
    assert split("Bring: 1. Two tanks 2. A pipe") == ["Bring:", "Two tanks", "A pipe"]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "The score was 1.¦ Then it was 2.¦ Then it rained."),
        ("en", "See Fig. 1.¦ It is red.¦ See Fig. 2.¦ It is blue."),
        ("en", "We aim: (1) to drain it, and (2) to clean it."),
        ("de", "Termine: 1. Mai und 2. Juni."),
        ("de", "Sieger: 1. FC Orlen aus der 2. Liga."),
    ],
)
def test_other_numbers_are_no_list_markers(language, marked):
    assert_splits(marked, language)


def test_a_number_may_open_a_sentence_of_a_lower_case_text():
    assert_splits("( 2 ) they differ .¦ we show why .")


def test_bullets_and_ornaments_are_left_out():
    text = "Needed:\n- two tanks\n  for the plots\n• a pipe\n\n* * *\n\nThat is all."
    assert split(text) == ["Needed:", "two tanks for the plots", "a pipe", "That is all."]


def test_language_tells_an_ordinal_from_an_end():
    text = "Sie wurde 2. Siegerin. Es waren 14. Die Feier begann."
    assert split(text, "de") == ["Sie wurde 2. Siegerin.", "Es waren 14.", "Die Feier begann."]


@pytest.mark.parametrize(
    "unit",
    [
        *("a.", ". ", ".", "!?", "1.", "." + " " * 999, "aa.Bb", "\r"),
        *(".[1]", ". [1] ", ".[", "\u200b", ".\u200b", ": 1. A 2. B", "a.1,", "α; ", "。¹"),
    ],
)
def test_long_runs_do_not_stall_it(unit):
    assert split(unit * (200_000 // len(unit)) + "\n\nIt ended.")[-1] == "It ended."


@given(
    st.lists(
        st.sampled_from(
            [
                *".!?\"“”»)'\n\r\t。…-•\0",
                " ",
                " ",
                "Dr",
                "a",
                "The",
                "3",
                "字",
                "[1]",
                "\u200b",
                ";",
                "Ω",
            ]
        )
    )
)
def test_spans_are_ordered_trimmed_and_lose_no_letter(pieces):
    text = "".join(pieces)
    spans = sentence_spans(text)
    assert all(one[1] <= other[0] for one, other in pairwise(spans))
    assert all(text[a:b] == text[a:b].strip() != "" for a, b in spans)
    kept = "".join(text[a:b] for a, b in spans)
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))


PIECES = [
    *("the dam", "Kesh", "Mr.", "Gen.", "Corp.", "etc.", "Ill.", "ill.", "U.S.", "fell.", "Orrel."),
    *('fell."', "fell.''", '"The', "``The", "The", "A", "I", "A.", "2.", "1999.", "no.", "Fig."),
    *("[1]", "fell.[2]", "fell.3", "...", "why?", "(see", "it.)", ")", "”", "p.m.", "Monday", "\n"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_the_plain_ends_are_those_that_punkt_would_find(pieces):
    text = " ".join(pieces)
    with mock.patch("contentmodels.text.sentences._plain_ends", return_value=()):
        by_punkt = sentence_spans(text)
    assert sentence_spans(text) == by_punkt


@pytest.mark.parametrize("note", ["", "[1]"])
def test_a_note_mark_does_not_part_a_wrapped_sentence(note):
    text = f"The dam was opened in the spring by Governor\nDana Orrel and her whole cabinet.{note}"
    assert len(sentence_spans(text)) == 1
