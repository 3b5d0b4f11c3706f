"""Our own lists of the words by which papers tell whose work is meant, and what is thought of it.

The classes follow the agents, actions and formulaic expressions of Teufel and Moens (2002).
"""

from functools import cache

from contentmodels.english.citations import PLACEHOLDERS
from contentmodels.english.reading import SentenceReading
from contentmodels.text import languages

_BY_FORM = {
    "WE": "we i us",
    "OUR": "our my ours",
    "HERE": "here",
    "NOT": "without little only",
    "EARLIER": "previous previously earlier prior past existing recent recently traditional "
    "traditionally conventional standard original originally early",
    "USUALLY": "often usually typically generally commonly widely many most common popular "
    "increasingly known",
    "NEXT": "next below following finally first then remainder rest",
    "NEW": "new novel",
    "THAN": "than unlike instead rather",
    "MAY": "may might could would should perhaps possibly",
    "WILL": "will shall",
    "FUTURE": "future further",
    "BY": "by",
}
_BY_STEM = {
    "PAPER": "paper article study report thesis survey",
    "PART": "section subsection chapter appendix",
    "FIGURE": "figure table equation example",
    "WORK": "work approach method technique algorithm model system framework theory account "
    "analysis formalism scheme strategy solution treatment architecture mechanism research",
    "PEOPLE": "author researcher colleague",
    "GOAL": "aim goal purpose objective focus contribution intend seek attempt",
    "PRESENT": "present propose introduce describe develop offer",
    "DISCUSS": "discuss review outline summarize summarise sketch explain illustrate conclude "
    "organize organise turn begin",
    "STUDY": "investigate examine explore address consider analyze analyse",
    "ARGUE": "argue claim suggest note observe point assume believe hypothesize",
    "SHOW": "show shown demonstrate find found reveal indicate confirm prove",
    "USE": "use employ apply utilize utilise implement",
    "FOLLOW": "follow adopt borrow inspire base build built extend extension adapt modify "
    "variant version motivate",
    "SIMILAR": "similar similarly like resemble analogous same agree spirit",
    "DIFFER": "differ different difference contrast compare comparison alternative distinguish",
    "FAIL": "fail failure lack suffer ignore neglect overlook unable inadequate insufficient "
    "incorrect wrong poor inefficient expensive impractical unclear problematic impossible "
    "unsatisfactory inappropriate hoc",
    "PROBLEM": "problem difficulty difficult drawback disadvantage limitation shortcoming "
    "weakness challenge hard restrict",
    "BETTER": "better improve outperform advantage superior overcome avoid solve simpler faster "
    "achieve efficient effective",
    "NEED": "need require must necessary important crucial essential",
    "RESULT": "result experiment experimental evaluate evaluation accuracy performance test",
    "THANK": "thank grateful acknowledge grant",
}

AGENTS = frozenset({"WE", "OUR", "THEY", "THEIR", "IT", "THIS", "SUCH", "CITE", "AUTHOR", "PEOPLE"})
CLASSES = frozenset({*_BY_FORM, *_BY_STEM, *PLACEHOLDERS, *AGENTS, "BUT"})
FORM_CLASS = {word: name for name, words in _BY_FORM.items() for word in words.split()}
_CONTRASTS = ("Comparison.Concession", "Comparison.Contrast")


def found_classes(reading: SentenceReading, authors: set[str]) -> dict[int, str]:
    """The class of each token that has one as a finding, by its place. A name has no other."""
    found = {one.start: "BUT" for one in reading.connectives if one.sense in _CONTRASTS}
    found |= {one.start: "NOT" for one in reading.negations}
    for one in reading.pointers:
        if one.form == "pronoun":
            of_people = "THEIR" if reading.classes[one.start] == "Q" else "THEY"
            found[one.start] = "IT" if one.key == "it" else of_people
        elif one.form == "demonstrative":
            found[one.start] = "SUCH" if reading.lower[one.start] in ("such", "those") else "THIS"
    for at, token in enumerate(reading.tokens):
        if reading.classes[at] == "N" and (token in authors or token.lower() in FORM_CLASS):
            found[at] = "AUTHOR" if token in authors else token  # "US" is not "us"
    return found


@cache
def stem_classes() -> dict[str, str]:
    return {
        stem: name for name, words in _BY_STEM.items() for stem in languages.stems(words.split())
    }
