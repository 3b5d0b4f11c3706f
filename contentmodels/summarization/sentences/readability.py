"""How each candidate reads out of its place, judged in its document and whatever the query."""

from collections.abc import Callable, Collection
from functools import cached_property
from itertools import starmap

import numpy as np

from contentmodels.documents import Document, body_indices
from contentmodels.english.cues.summaries import caption_cues, may_be_caption
from contentmodels.english.quotations import starts_in_quotation
from contentmodels.structure import abstract_start, find_headings
from contentmodels.summarization.learning.editor import editor
from contentmodels.summarization.sentences.candidates import Candidates
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.sentences.needs import CONTEXT, Need, Needs
from contentmodels.text.datelines import is_dateline
from contentmodels.text.form import MIN_WORDS
from contentmodels.text.marks import is_finished
from contentmodels.text.tokens import is_word

_DANGLES = 0.8  # the total rate of unmet needs, above which a reader is likelier confused than not
_UNSHOWN = 0.6  # of a need's rate counts towards that, if nothing in the sentence shows the need
_CAPTION_REACH = 3  # sentences from the top; no labelled caption stands lower
_OPENING = 5  # sentences, of which another must name a day
_SURE_CAPTION = 1.0  # the log odds asked of a first sentence, which it would cost most to lose
_MAX_FRONT_MATTER = 6  # lines of headline, byline and dateline


class Readability:
    """A sentence is judged when it is first asked about."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        self._forms: dict[int, Flaw] = {}

    def form(self, i: int) -> Flaw:
        """What is wrong with sentence i, whichever others stand beside it."""
        if i not in self._forms:
            self._forms[i] = self._find_form(i)
        return self._forms[i]

    @cached_property
    def forms(self) -> np.ndarray:
        return np.array(list(map(self.form, range(len(self._candidates)))))

    def flaw(self, i: int) -> Flaw:
        """What is wrong with sentence i for a reader who has seen only its document's opening."""
        opening = i - int(self.position[i])
        return self.form(i) or (Flaw.DANGLING if self.dangles(i, [opening]) else Flaw.NONE)

    def dangles(self, i: int, chosen: Collection[int]) -> bool:
        """Tell whether sentence i is to be passed over."""
        reading = self._candidates.readings[i]
        share = 1 if reading.opens_quoted and reading.lacks_speaker else _UNSHOWN
        rates = (
            one.rate * (share if one.form in CONTEXT else 1) for one in self._missed(i, chosen)
        )
        return sum(rates) > _DANGLES

    def needed(self, i: int, chosen: Collection[int] = ()) -> list[int]:
        """The earlier sentences that sentence i needs beside the chosen ones, likeliest first."""
        found: list[int] = []
        while self.dangles(i, [*chosen, *found]):
            found.append(self.needs.likeliest_source(self._missed(i, [*chosen, *found])))
        return [j for j in found if self.form(j) != Flaw.BOILERPLATE]

    def _missed(self, i: int, chosen: Collection[int]) -> list[Need]:
        """The unmet needs. What a text opens with is its subject, so "the dam" may pass."""
        opening, unmet = i - self.position[i], self.needs.unmet(i, chosen)
        return [one for one in unmet if one.form != "definite" or opening not in one.sources]

    @cached_property
    def needs(self) -> Needs:
        return Needs(self._candidates, self.position)

    @cached_property
    def front_matter(self) -> np.ndarray:
        """(documents,): how many headlines and bylines stand before each document's body."""
        runs = zip(
            self._candidates.document_starts.tolist(), self._candidates.documents, strict=True
        )
        return np.array(list(starmap(self._count_front_matter, runs)), int)

    @cached_property
    def position(self) -> np.ndarray:
        """Each sentence's place in its document, not counting headlines and bylines at the top."""
        return np.maximum(self._candidates.index - self.front_matter[self._candidates.source], 0)

    @property
    def opening(self) -> int:
        """The first sentence of the first document's body."""
        return int(self.front_matter[self._candidates.source[0]])

    def is_front_matter(self, i: int) -> bool:
        return bool(self._candidates.index[i] < self.front_matter[self._candidates.source[i]])

    def _count_front_matter(self, first: int, document: Document) -> int:
        """The body starts with the first whole sentence that is no heading and no boilerplate."""
        headings = find_headings(document)
        top = abstract_start(document, headings)
        for i, sentence in enumerate(document.sentences[top : top + _MAX_FRONT_MATTER], top):
            is_text = is_finished(sentence.text) and headings.get(i) in (None, "question")
            if is_text and self.form(first + i) != Flaw.BOILERPLATE:
                return i
        return 0

    def _find_form(self, i: int) -> Flaw:
        candidates = self._candidates
        text, tokens = candidates.sentences[i].text, candidates.tokens[i]
        if i not in self._body or not any(map(str.isalpha, text)) or is_dateline(text):
            return Flaw.BOILERPLATE
        is_short = sum(map(is_word, tokens[: 3 * MIN_WORDS])) < MIN_WORDS
        is_part = is_short or candidates.readings[i].is_fragment or self._in_quotation[i]
        return Flaw.FRAGMENT if is_part or self._is_caption(i) else Flaw.NONE

    def _is_caption(self, i: int) -> bool:
        candidates = self._candidates
        if (index := int(candidates.index[i])) >= _CAPTION_REACH:
            return False
        size = candidates.document_sizes[candidates.source[i]]
        opening = candidates.readings[i - index : i - index + min(_OPENING, size)]
        if not may_be_caption(opening, index):
            return False
        cues = np.array(list(caption_cues(opening, index).values()), float)
        return bool(editor().captions.predict(cues)[0] > (0 if index else _SURE_CAPTION))

    @cached_property
    def _body(self) -> set[int]:
        """The sentences that are neither boilerplate nor part of a marked-up heading."""
        runs = zip(
            self._candidates.document_starts.tolist(), self._candidates.documents, strict=True
        )
        return {
            first + i
            for first, document in runs
            for i in set(body_indices(document)) - document.boilerplate
        }

    @cached_property
    def _in_quotation(self) -> list[bool]:
        return [
            is_in
            for one in self._candidates.documents
            for is_in in starts_in_quotation(one.readings)
        ]


def prose_of(article: Document) -> Callable[[int], bool]:
    """A test that tells a sentence from a byline, a caption or a credit, which papers change."""
    readability = Readability(Candidates([article]))
    return lambda i: readability.form(i) == Flaw.NONE


def body_start(article: Document) -> int:
    """The first sentence under its headline and byline."""
    return int(Readability(Candidates([article])).front_matter[0])
