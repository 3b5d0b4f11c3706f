"""The closed classes of English words: the one list of each.

Stored models have weights for some of these words, by their place in a list or as a class. Never
reorder a list or add to one that a model was fitted on; add a new name.
"""

from contentmodels.text.calendar_words import CALENDAR as CALENDAR
from contentmodels.text.calendar_words import MONTHS as MONTHS
from contentmodels.text.calendar_words import SHORT_MONTHS as SHORT_MONTHS
from contentmodels.text.calendar_words import WEEKDAYS as WEEKDAYS


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SPEECH_VERBS = (
    *("said", "says", "say", "told", "tells", "added", "adds", "stated", "reported", "noted"),
    *("wrote", "asked", "explained", "announced", "recalled", "replied"),
)
RARER_SPEECH_VERBS = ("continued", "declared", "warned", "argued", "insisted", "claimed")
MODALS = words("can could may might must shall should will would 'll 'd")
PRESENT_AUXILIARIES = words("am is are has have do does 'm 're 've")
PAST_AUXILIARIES = words("was were had did")
AUXILIARIES = MODALS | PRESENT_AUXILIARIES | PAST_AUXILIARIES
# After a singular, these are in the past: "a quake hit".
UNCHANGED_PASTS = words("beat burst cast cost cut hit hurt let put quit read set shut split spread")
DETERMINERS = words(
    "the a an this these those its their our his her my your some any each every no many several "
    "all both such most more"
)
PREPOSITIONS = words(
    "of in on at to for with by from as into about between through over under after before "
    "during without within among against than like"
)
ADVERBS = words(
    "not also then now often always never still just only first already thus therefore here "
    "further even well sometimes later soon again however"
)
# Each pronoun of the third person, with its subject form.
PRONOUNS = {
    **dict.fromkeys(("he", "him", "his"), "he"),
    **dict.fromkeys(("she", "her"), "she"),
    **dict.fromkeys(("they", "them", "their"), "they"),
    **dict.fromkeys(("it", "its"), "it"),
}
