"""Our own lists of English words that signal discourse structure."""

from contentmodels.english.connectives import USUAL_SENSE
from contentmodels.english.word_lists import speech_verbs

_REPORTING_VERBS = speech_verbs(without="tells adds noted wrote asked recalled replied")
_KINDS = {
    "pronoun": "he she it they his her its their him them",
    "speaker": "i we my our me us",
    "hearer": "you your",
    "pointer": "this that these those such there here",
    "definite": "the",
    "indefinite": "a an some many most one another other each every all both several no",
    "question": "what who why how which",
    "preposition": "in on at of to from during between through under over about into among",
    "auxiliary": "am is are was were has have had do does did will would can could may might "
    "must shall should",
    "negation": "not never",
    "report": " ".join(("according", *_REPORTING_VERBS)),
}
WORD_KIND = {word: kind for kind, words in _KINDS.items() for word in words.split()}
FUNCTION_WORDS = {*WORD_KIND, *(phrase for phrase in USUAL_SENSE if " " not in phrase)}
