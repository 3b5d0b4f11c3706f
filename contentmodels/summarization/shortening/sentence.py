"""One sentence and its short forms."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from contentmodels.english.reading import SentenceReading
from contentmodels.errors import check_count
from contentmodels.summarization.events.figures import CASUALTIES, statements_in
from contentmodels.summarization.shortening.grammar import Grammar
from contentmodels.summarization.shortening.network import shipped
from contentmodels.summarization.shortening.printing import Shortened, printed
from contentmodels.summarization.shortening.pruning import Form, best_forms, cut_costs
from contentmodels.summarization.shortening.trees import Parse
from contentmodels.summarization.shortening.words import split_words
from contentmodels.text.tokens import tokenize

MAX_WORDS = 120  # the time to parse grows with the cube of the length
MIN_WORDS = 3  # of a short form
PRICE = 0.35  # a phrase whose words are worth less than this each is not worth its room
_MAX_UNUSED = 5  # words of the room
_CASUALTY_VALUE = 1.5  # of a count of casualties, which the network's training pairs often drop


def _n_words(text: str) -> int:
    return len(text.split())


class Shortener:
    """The short forms of one sentence. With no `parse`, the whole sentence is the only one."""

    def __init__(self, text: str, parse: Parse | None) -> None:
        self.text, self.words = text, parse.words if parse else ()
        self._grammar = Grammar(parse) if parse else None

    @classmethod
    def of_each(cls, sentences: Sequence[str], language: str = "en") -> list["Shortener"]:
        """Parse several sentences at once, which is quicker than one by one."""
        texts = [re.sub(r"\s", " ", text) for text in sentences]  # offsets stay true
        words = dict(enumerate(map(split_words, texts))) if language == "en" else {}
        words = {i: one for i, one in words.items() if MIN_WORDS < len(one) <= MAX_WORDS}
        parsed = shipped().parse(list(words.values())) if words else []
        parses = dict(zip(words, parsed, strict=True))
        return [cls(text, parses.get(i)) for i, text in enumerate(texts)]

    @cached_property
    def whole(self) -> Shortened:
        start = len(self.text) - len(self.text.lstrip())
        return Shortened(" ".join(self.text.split()), ((start, start + len(self.text.strip())),))

    @cached_property
    def shortest(self) -> Shortened:
        *_, last = self.forms()
        return last

    def within(
        self, limit: int, bonus: np.ndarray | float = 0.0, cost: Callable[[str], int] = _n_words
    ) -> Shortened:
        """The best form that costs at most `limit`, or the shortest if there is none.

        It uses most of the room if it can, but takes no weak phrase just to fill the rest.
        """
        room = len(self.words) * min(limit / max(cost(self.whole.text), 1), 1)  # in words
        for least in (max(round(room) - _MAX_UNUSED, MIN_WORDS), MIN_WORDS):
            for form in self.forms(bonus - PRICE, least):
                if cost(form.text) <= limit:
                    return form
        return self.shortest

    def forms(self, bonus: np.ndarray | float = 0.0, least: int = MIN_WORDS) -> Iterator[Shortened]:
        """Yield the best form of at least `least` words, then each best one that is shorter.

        A word's value is its chance of being kept plus its `bonus`: one number, or (words,).
        """
        if self._grammar is None:
            yield self.whole
            return
        parse, found = self._grammar.parse, []
        values = (parse.keep + _CASUALTY_VALUE * self._counts_casualties + bonus).tolist()
        for top in self._grammar.claims.main_clauses():
            that = parse.dependents(top, "mark") if top != parse.root else []
            for form in best_forms(parse, top, values, self._costs).values():
                found.append(Form(round(form.score, 6), tuple(sorted({*form.kept} - {*that}))))
        longest = len(parse.words)
        for form in sorted(found, key=lambda form: (-form.score, -len(form.kept))):
            if least <= len(form.kept) <= longest:
                longest = len(form.kept) - 1
                yield printed(self.text, parse, form.kept)

    @cached_property
    def _counts_casualties(self) -> np.ndarray:
        """(words,): true at the last word of each number of people who were hurt."""
        reading = SentenceReading(self.text, tokenize(self.text))
        counts = (one for kind in CASUALTIES for one in statements_in(reading, kind))
        ends = [reading.characters(one.phrase)[1] for one in counts]
        return np.array([any(word.start < end <= word.end for end in ends) for word in self.words])

    @cached_property
    def _costs(self) -> dict[int, float]:
        assert self._grammar is not None
        return cut_costs(self._grammar)


def shorten(sentence: str, words: int, language: str = "en") -> Shortened:
    """Delete whole phrases until a sentence has at most `words` words.

    If no grammatical form is that short, the shortest is returned: check its `n_words`. A sentence
    that already fits, is not English, or has over `MAX_WORDS` words comes back whole.
    """
    check_count("words", words)
    if len(sentence.split()) <= words:
        return Shortener(sentence, None).whole
    return Shortener.of_each([sentence], language)[0].within(words)
