"""From the words that are kept to a sentence, with the marks that it still needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from contentmodels.english.cues import shortening as cues
from contentmodels.english.parser.marks import closers, openers, separator
from contentmodels.english.parser.trees import Parse
from contentmodels.text.marks import final_mark

# A phrase in one of these relations owns the commas around it.
_SET_OFF = ("acl", "advcl", "appos", "conj", "npadvmod", "parataxis", "relcl")
_SET_OFF_IN_FRONT = ("advcl", "advmod", "ccomp", "intj", "npadvmod", "parataxis", "prep")

Spans = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Shortened:
    """`text` is the `spans` of the sentence, joined, with a capital as its first letter."""

    text: str
    spans: Spans

    @property
    def n_words(self) -> int:
        """The runs of characters between white space: what a word budget counts."""
        return len(self.text.split())

    def __str__(self) -> str:
        return self.text


def printed(sentence: str, parse: Parse, kept: Sequence[int]) -> Shortened:
    """Print the `kept` words, which are in order. Marks between adjacent words stay."""
    words = parse.words
    pieces = openers(words[kept[0]]) if kept[0] else [range(words[0].start)]
    for i, following in pairwise([*kept, len(words)]):
        word = words[i]
        pieces.append(range(word.start, word.end))
        if following == i + 1:
            pieces.append(range(word.end, word.end + len(word.after)))
        elif following == len(words):
            pieces += closers(word) + ([] if word.text.endswith(".") else _stop(sentence))
        else:
            marks = closers(word) + _separator_at_cut(parse, kept, i, following)
            pieces += sorted(marks, key=lambda mark: mark.start) + openers(words[following])
    spans = _merged(sentence, pieces)
    text = "".join(
        (" " if place and sentence[start] not in ",;:.!?" and _opens(sentence, start) else "")
        + sentence[start:end]
        for place, (start, end) in enumerate(spans)
    )
    first = words[kept[0]].text
    if kept[0] and first.partition("-")[0].islower():
        text = text.replace(first, first[0].upper() + first[1:], 1)
    return Shortened(" ".join(text.split()), spans)


def _opens(sentence: str, start: int) -> bool:
    """Tell a word, a dash or an opening mark from a closing mark that follows a comma."""
    return sentence[start - 1] not in ",;:.!?" or sentence[start].isalnum()


def _stop(sentence: str) -> list[range]:
    mark = final_mark(sentence)
    return [range(mark, mark + 1)] if mark >= 0 else []


def _separator_at_cut(parse: Parse, kept: Sequence[int], left: int, right: int) -> list[range]:
    """The comma or dash, if any, of a phrase that now ends at `left` or starts at `right`."""
    words = parse.words
    for i in kept:
        phrase, head, relation = parse.phrases[i], parse.heads[i], parse.relations[i]
        first, last = words[phrase[0]], words[phrase[-1]]
        opening, closing = separator(first.before), separator(last.after)
        if head not in kept or (left in phrase) == (right in phrase):
            continue
        is_free = relation == "prep" and first.plain in cues.FREE_PREPOSITIONS
        is_aside = i > head and (relation in _SET_OFF or is_free)
        if right in phrase and opening and is_aside and not _lost_its_reason(parse, i, left):
            start = first.start - len(first.before)
            return [range(start + opening.start(), start + opening.end())]
        is_closed = relation in _SET_OFF_IN_FRONT if i < head else opening and relation != "conj"
        if left in phrase and closing and is_closed:
            return [range(last.end + closing.start(), last.end + closing.end())]
    return []


def _lost_its_reason(parse: Parse, i: int, left: int) -> bool:
    """Tell whether the comma before a phrase only closed an aside that is now deleted."""
    first = parse.phrases[i][0]
    is_second_predicate = parse.relations[first] == "conj" and parse.heads_clause(first)
    goes_on = is_second_predicate or parse.relations[first] in ("cc", "aux", "auxpass")
    runs_on = parse.relations[i] == "npadvmod" or goes_on
    return runs_on and separator(parse.words[left].after) is not None


def _merged(sentence: str, pieces: Sequence[range]) -> Spans:
    spans: list[tuple[int, int]] = []
    for piece in filter(None, pieces):
        if spans and not sentence[spans[-1][1] : piece.start].strip():
            spans[-1] = (spans[-1][0], piece.stop)
        else:
            spans.append((piece.start, piece.stop))
    return tuple(spans)
