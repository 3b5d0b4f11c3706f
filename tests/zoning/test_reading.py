import random

import numpy as np
import pytest

import contentmodels as cm
from contentmodels.english.citations import normal_tokens
from contentmodels.english.headings import heading_kind
from contentmodels.english.reading import SentenceReading
from contentmodels.errors import InputError
from contentmodels.zoning.features import N_MEASURES, evidence_of, first_verb
from contentmodels.zoning.sections import sections_of


def read(text, language="en"):
    return SentenceReading(text, normal_tokens(text)[0], language == "en")


def normal(text):
    return " ".join(normal_tokens(text)[0])


@pytest.mark.parametrize(
    "citation",
    [
        "Brune 1987",
        "Brune et al. 1990 , Estrey and Corvane 1993b",
        "(Brune, 2003; Estrey et al., 2004a, p. 4)",
        "(e.g., Brune & Estrey 1999)",
        "Brune (2001)",
        "[Brune et al., 2001]",
        "Brune et al. [4]",
        "[12]",
        "[3]-[5], [7]",
        "[1, 4–6]",
        "[BEC04]",
        "[@brune; @estrey]",
        r"\citep{brune}",
    ],
)
def test_every_style_of_citation_is_one_token(citation):
    assert normal(f"We follow {citation}.") == "We follow CITE ."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In June 2001, x[1] lay in [0, 1].", "In June NUM , x [ NUM ] lay in [ NUM , NUM ] ."),
        ("(see Sec. 2.1) and Eq. (4)", "( see section CREF ) and equation CREF"),
        ("Let $a + b$ cost $5 or $6.", "Let EQN cost $ NUM or $ NUM ."),
        ("It can't, and it does n't.", "It can not , and it does not ."),
        ("In Chile, 1200 died on a Boeing 1900.", "In Chile , NUM died on a Boeing NUM ."),
        ("They sold Brune 2000 boats.", "They sold Brune NUM boats ."),
        ("Brune 1990 proposes it.", "CITE proposes it ."),
        ("Smith and Jones (1992) showed it.", "CITE showed it ."),
        ("Brown, Green, and Orrel (1992; 1993) did.", "CITE did ."),
        ("Over 1900 samples were taken.", "Over NUM samples were taken ."),
        ("Green (1992) and Sag et al. agree.", "CITE agree ."),
        ("Brune's (2001) idea", "CITE 's idea"),
    ],
)
def test_other_placeholders(text, expected):
    assert normal(text) == expected


@pytest.mark.parametrize(
    ("text", "tense", "passive", "perfect"),
    [
        ("We propose a method.", "present", False, False),
        ("Brune (2001) proposed a method.", "past", False, False),
        ("The proposed method has not been widely used.", "present", True, True),
        ("The samples were taken in May.", "past", True, False),
        ("This could be improved.", "modal", True, False),
        ("A model trained on news gives the best result.", "present", False, False),
        ("Related work", "none", False, False),
    ],
)
def test_tense_and_voice(text, tense, passive, perfect):
    verb = first_verb(read(text))
    assert (verb.tense, verb.is_passive, verb.is_perfect) == (tense, passive, perfect)


def test_headings_of_plain_text():
    text = (
        "A Study of Tides\n\nA. Writer, Harbour Institute\n\nAbstract\n\nWe study tides.\n\n"
        "1. Introduction\n\nTides matter.\n\n- They flood towns\n- They move ships\n\n"
        "II. RELATED WORK\n\nOthers studied waves.\n\n2.1 The Gauge\n\nIt floats.\n\n"
        "References\n\nSome book. Another book.\n\nAppendix A\n\nHere is more."
    )
    document = cm.Document(text)
    sections = sections_of(document)
    pairs = zip(sections.body, sections.headings, strict=True)
    assert [(document.sentences[i].text, heading_kind(name)) for i, name in pairs] == [
        ("We study tides.", "abstract"),
        ("Tides matter.", "introduction"),
        ("They flood towns", "introduction"),
        ("They move ships", "introduction"),
        ("Others studied waves.", "related work"),
        ("It floats.", "topic"),
        ("Here is more.", "topic"),
    ]


def test_sections_that_do_not_fit_are_refused():
    with pytest.raises(InputError, match="`sections` must list"):
        sections_of(cm.Document("One. Two.", fields={"sections": ["Abstract"]}))


def test_any_jumble_of_a_papers_parts_can_be_read():
    parts = ["Abstract", "References", "1.", "[3]", "Brune", "et al.", "1999", "we", "is", "n't"]
    parts += [*"#()$.:²地@-", "\\("]
    chance = random.Random(0)
    for _ in range(200):
        pieces = chance.choices(parts, k=chance.randint(1, 25))
        document = cm.Document("".join(one + chance.choice(["", " ", "\n\n"]) for one in pieces))
        if document.sentences:
            evidence = evidence_of(document)
            assert evidence.body and evidence.measures.shape == (len(evidence.body), N_MEASURES)
            assert np.isfinite(evidence.measures).all()


def test_another_language_has_no_tense():
    assert first_verb(read("Was wir zeigen, will niemand wissen.", "de")).tense == "none"


@pytest.mark.parametrize(
    ("text", "agent"),
    [
        ("Then Young built a parser.", "AUTHOR"),
        ("Young children learn fast.", "nobody"),
        ("It is clear that parsers fail.", "nobody"),
        ("The US team failed.", "nobody"),
        ("Their parser failed.", "THEIR"),
    ],
)
def test_an_agent_is_what_the_shared_finders_found(text, agent):
    paper = cm.Document.from_sentences(["Young (1992) proposed a parser.", text])
    assert any(mark.startswith(f"agent={agent} ") for mark in evidence_of(paper).marks[1])
