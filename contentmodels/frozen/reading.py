"""A text as the domain models of formats 1 to 3 read it, with their own masks and verbs."""

from copy import copy
from functools import cached_property

from contentmodels.documents import Document
from contentmodels.english.reading import SentenceReading
from contentmodels.english.verbs import Verb
from contentmodels.frozen.masks import mask, mask_figure
from contentmodels.frozen.verbs import find_verbs


class _OldReading(SentenceReading):
    def __init__(self, text: str, tokens: list[str], language: str) -> None:
        super().__init__(text, tokens, language == "en")
        self.masked, self.pooled = mask(tokens, language), list(map(mask_figure, tokens))

    @cached_property
    def verbs(self) -> list[Verb]:
        return list(find_verbs(self.tokens)) if self.is_english else []


def read_the_old_way(document: Document) -> Document:
    readings = [_OldReading(one.text, one.tokens, document.language) for one in document.readings]
    vars(old := copy(document))["readings"] = readings
    return old
