"""One sentence and its short forms."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from contentmodels.english.cuts.grammar import Grammar
from contentmodels.english.parser.words import Word
from contentmodels.english.reading import SentenceReading, parse_together
from contentmodels.errors import check_count
from contentmodels.summarization.shortening.printing import Shortened, printed
from contentmodels.summarization.shortening.pruning import best_forms

MIN_WORDS = 3  # of a short form
PRICE = 0.35  # a phrase whose words are worth less than this each is not worth its room
_MAX_UNUSED = 5  # words of the room
_COUNT_VALUE = 1.5  # of a count, such as a toll, which the network's training pairs often drop


def _n_words(text: str) -> int:
    return len(text.split())


def _reading(text: str, language: str) -> SentenceReading:
    one_line = "".join(" " if letter.isspace() else letter for letter in text)  # offsets stay true
    return SentenceReading.of(one_line, language)


class Shortener:
    """The short forms of one sentence. With no parse, the whole sentence is the only one."""

    def __init__(self, reading: SentenceReading) -> None:
        self.text, self._reading = reading.text, reading

    @classmethod
    def of_each(cls, sentences: Sequence[str], language: str = "en") -> list["Shortener"]:
        readings = [_reading(text, language) for text in sentences]
        parse_together(readings)
        return list(map(cls, readings))

    @property
    def words(self) -> Sequence[Word]:
        return self._reading.parse.words if self._reading.parse else ()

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
        if len(self.words) <= MIN_WORDS:
            yield self.whole
            return
        parse = self._grammar.parse
        values = (parse.keep + _COUNT_VALUE * self._ends_count + bonus).tolist()
        found = best_forms(parse, parse.root, values, self._grammar.costs).values()
        longest = len(parse.words)
        for form in sorted(found, key=lambda form: (-round(form.score, 6), -len(form.kept))):
            if least <= len(form.kept) <= longest:
                longest = len(form.kept) - 1
                yield printed(self.text, parse, sorted(form.kept))

    @cached_property
    def _grammar(self) -> Grammar:
        return Grammar(self._reading)

    @cached_property
    def _ends_count(self) -> np.ndarray:
        """(words,): true at the last word of each count."""
        counts = [one for one in self._reading.quantities if one.kind == "count"]
        ends = [self._reading.characters(one)[1] for one in counts]
        return np.array([any(word.start < end <= word.end for end in ends) for word in self.words])


def shorten(sentence: str, words: int, language: str = "en") -> Shortened:
    """Delete whole phrases until a sentence has at most `words` words.

    If no faithful form is that short, the shortest is returned: check its `n_words`. A sentence
    that already fits, is not English, or is too long to parse comes back whole.
    """
    check_count("words", words)
    shortener = Shortener(_reading(sentence, language))
    return shortener.whole if len(sentence.split()) <= words else shortener.within(words)
