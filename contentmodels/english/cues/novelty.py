"""The words that make a retold sentence news, and those that do not."""

from contentmodels.english.word_lists import words

# One such word can be the whole news, in a sentence that is otherwise yesterday's.
TURNS = words(
    "acquitted approved arrested banned cancelled captured charged closed contained convicted "
    "denied died dropped ended escaped extinguished failed fired found freed indicted lifted lost "
    "postponed recovered rejected released reopened rescued resigned restored resumed sentenced "
    "settled signed surrendered suspended withdrew won"
)
USUAL_SOURCES = words("officials authorities")
