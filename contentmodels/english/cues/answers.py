"""The words that count towards a sentence as the answer to "Why?"."""

from contentmodels.english.word_lists import words

CAUSES = words(
    "because due cause causes caused blame blamed result results resulted reason reasons "
    "triggered sparked prompted faulty"
)
