"""What makes a sentence unfit for a summary: boilerplate, fragments, and dangling openings."""

import re
from enum import IntEnum

from contentmodels.documents import Sentence
from contentmodels.text.credits import is_credit
from contentmodels.text.datelines import dateline_of
from contentmodels.text.form import is_fragment
from contentmodels.text.form import is_sentence as is_sentence
from contentmodels.text.word_lists import WEEKDAYS, speech_verbs


class Flaw(IntEnum):
    """How badly a sentence reads out of its place, from not at all to worst."""

    NONE = 0
    DANGLING = 1  # it needs the sentence before it: "But he denied that."
    FRAGMENT = 2  # a headline, a list item, a question, or part of a longer quotation
    BOILERPLATE = 3  # no part of the article: a byline, a note to editors, a row of dots


MIN_WORDS = 5
_QUOTATION_REACH = 600  # characters

_ANNOUNCES = re.compile(  # a text or a video that follows
    r"(?:(?:The f|F)ollowing (?:is|are)|Here (?:is|are)|(?:Full t|T)ext of|Excerpts? from"
    r"|Watch (?:how|as|the|an?|why|what)) "
)
_POINTS_ASIDE = re.compile(  # to a picture, or for editors
    r"\(Eds?\b|[ (]pictured(?:[,).]| (?:here|above|below))"
    r"|[a-z](?:, (?:left|right|center),| \((?:left|right|center|[LRC])\)) "
)
_ASIDE_SIGNS = ("(", "pictured", "left,", "right,", "center,")
_LETTER = re.compile(r"[^\W\d_]")
_QUOTE = re.compile(r"""["“”„«»]|``|''""")
_QUOTED = re.compile(r"""(?:["“„«]|``).*?(?:["”“»]|'')""")
_REFERS_BACK = re.compile(
    r"""["“`'‘]*(?:he|she|it|they|his|her|its|their|him|them"""
    r"|(?:this|that)(?! (?:year|week|month|morning|paper|article|report|study)\b)|these"
    r"|those(?! who\b)|such|both|neither|another|others?|the (?:latter|former(?= (?:is|was))|other)"
    r"|but|and|or|nor|so(?! far)|yet|still|however|also|then|thus|therefore|instead|meanwhile"
    r"|moreover|furthermore|nevertheless|nonetheless|besides|otherwise|likewise|similarly|indeed"
    r"|elsewhere|separately|(?:with|without|in|under|for) (?:such(?! as| an?\b)|these)"
    r"|each(?= (?:\w+ed|was|is|has|had)\b)"
    r"|hence|consequently|later(?=,)|in (?:addition|fact|contrast|turn|response|all)(?=,)"
    r"|as a result(?=,)|for (?:example|instance)|on the other hand|at the same time|even so"
    r"|in (?:the other|another)(?=,)|a (?:similar|second|third)|(?:after|even) (?:all|then)(?=,)"
    r"|(?:many|some|most|few|all) (?:are|were|have|had|did|of them)"
    r"|since then|(?:after|before|despite|because of) (?:that|this))\b(?!-)",
    re.IGNORECASE,
)
_DANGLING_OPENING = re.compile(r"(?:He|She|They|His|Her|Their|But|And|However)\b")
_NO_VERB = re.compile(  # names joined by small words: "President of the Harbour Board."
    r"(?:[A-Z][\w.'-]*+,? )++(?:of|the|and|for|in|at) "
    r"(?:(?:[A-Z][\w.'-]*+|of|the|and|for|in|at),? ?)++"
)
_PERSONAL = re.compile(r"\b(?:[Hh]e|[Ss]he|[Tt]hey|[Hh]is|[Hh]er|him)\b")
_SPEECH = speech_verbs(without="tells adds stated reported announced")
_SAYS = re.compile(rf" (?:{'|'.join(_SPEECH)})\b")
_PARTICIPLES = ("having", "speaking", "asked", "citing", "being")
_TENSED = re.compile(  # a past form, an auxiliary, or a verb of speech
    r"\b(?:[a-z]{2,}ed|is|are|was|were|has|have|had|do|does|did|will|would|can|could|may|might|must"
    r"|should|says?|said|told|hit|put|set|cut|let|hurt|shut|beat|cost|spread|led|fled|met|won|lost"
    r"|made|took|gave|came|became|went|got|saw|ran|began|left|kept|felt|held|sent|spent|found|fell"
    r"|rose|grew|drew|flew|threw|blew|broke|spoke|drove|wrote|shook|struck|shot|sank|swept|tore"
    r"|stood|sat|lay|paid|sold|built|brought|caught|fought|sought|thought|heard|knew|meant"
    r"|remains?|includes?|comes?|follows?|means?)\b|['’](?:re|ve|ll|t)\b|[\"“]|``"
)
_PROPER = re.compile(r" [A-Z]")
_CLAUSE_WORDS = {
    "according", "after", "although", "as", "asked", "at", "because", "before", "by", "during",
    "for", "if", "in", "on", "once", "since", "though", "to", "when", "while", "with", "now",
    "last", "later", "earlier",
}  # fmt: skip


def without_dateline(sentence: Sentence, source: str, index: int) -> Sentence:
    """Cut a dateline off the front of sentence `index` of `source`, keeping the offsets true."""
    if not (dateline := dateline_of(sentence.text, index)):
        return sentence
    start = sentence.start
    for word in dateline.split():
        start = source.index(word, start) + len(word)
    rest = sentence.text[len(dateline) :]
    return Sentence(rest, source.index(rest[0], start), sentence.end)


def find_flaw(text: str, length: int, opens_document: bool, language: str = "en") -> Flaw:
    """Judge a sentence of `length` words. Only English ones are checked for dangling."""
    if not _LETTER.search(text) or is_credit(text):
        return Flaw.BOILERPLATE
    if length < MIN_WORDS or is_fragment(text):
        return Flaw.FRAGMENT
    if language != "en":
        return Flaw.NONE
    if (
        _NO_VERB.fullmatch(text)
        or _ANNOUNCES.match(text)
        or _holds(text, _POINTS_ASIDE, _ASIDE_SIGNS)
    ):
        return Flaw.FRAGMENT
    refers_back = _DANGLING_OPENING.match(text) if opens_document else dangles(text)
    return Flaw.DANGLING if refers_back else Flaw.NONE


def is_caption(text: str, lead: str) -> bool:
    """Tell a picture's caption under a news lead by its plain present: "Crews search the quay"."""
    return any(day in lead for day in WEEKDAYS) and not _TENSED.search(text)


def is_within_quotation(sentence: Sentence, source: str) -> bool:
    """Tell whether the last quotation mark before a sentence in its paragraph opens one."""
    nearby = source[max(sentence.start - _QUOTATION_REACH, 0) : sentence.start]
    before = nearby.rpartition("\n\n")[2]
    marks = list(_QUOTE.finditer(before))
    if not marks or marks[-1].end() == len(before):
        return False
    closes_later = _QUOTE.search(source, sentence.end, sentence.end + _QUOTATION_REACH)
    return bool(closes_later) and before[marks[-1].end()].isalpha()


def _holds(text: str, pattern: re.Pattern[str], signs: tuple[str, ...]) -> bool:
    """Search for a pattern. Each match holds one of the `signs`, which are far quicker to find."""
    return any(map(text.__contains__, signs)) and bool(pattern.search(text))


def dangles(text: str) -> bool:
    """Tell whether an English sentence refers back to something that it does not name."""
    if _REFERS_BACK.match(text):
        return True
    narration = _QUOTED.sub("", text[:2000])
    if not _LETTER.search(narration):
        return True  # a quotation with no speaker
    pronoun = _PERSONAL.search(narration)
    if not pronoun:
        return False
    before = narration[: pronoun.start()]
    words = before.lower().split()
    if not words or (before.endswith(", ") and _SAYS.match(narration, pronoun.end())):
        return True
    if len(words) == 2 and words[1] in ("over", "about", "of", "for", "at"):
        return True  # "Anger over her death ..."
    if words[0] in _PARTICIPLES and before.endswith(", ") and before.count(",") == 1:
        return True  # "Having lost twice, they ..."
    return words[0] in _CLAUSE_WORDS and len(words) <= 4 and not _PROPER.search(before)
