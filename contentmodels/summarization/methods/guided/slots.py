"""Find the sentences that fill each aspect, and the words in them that say what was asked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

from contentmodels.english.figures.asked import MONEY
from contentmodels.english.figures.quantities import Quantity
from contentmodels.english.figures.times import Time
from contentmodels.english.figures.tolls import Statement
from contentmodels.english.names import Name
from contentmodels.english.questions import things_of_kind
from contentmodels.english.reading import SentenceReading
from contentmodels.english.spans import Span
from contentmodels.meaning.reader import Reader
from contentmodels.meaning.word_vectors import word_vectors
from contentmodels.summarization.events.article import SURE
from contentmodels.summarization.methods.guided.aspects import Aspect
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.task import Task
from contentmodels.text import languages
from contentmodels.text.tokens import is_word, tokenize

MAX_FILLERS = 30  # sentences kept for each aspect
_MAX_FOUND = 3
_BESIDE = 2  # tokens
_SYNONYM = 0.55  # the least cosine of two units that count the same thing: "home" and "house"
PASSAGE_WORDS = 120  # of the best sentences, that a reader is given


@dataclass(frozen=True)
class Filler:
    """What a sentence says of an aspect, in its own words, and as a number if it is one.

    `margin` is how sure a reader was of the words; None if no reader marked them.
    """

    found: tuple[str, ...]
    value: int | float | None = None
    margin: float | None = None


Fillers = dict[int, Filler]  # by sentence, best first


def fill(
    task: Task, template: Sequence[Aspect], salient: list[int], reader: Reader | None
) -> list[Fillers]:
    """The fillers of each aspect. Words that a reader marks for several go to the surest."""
    slots = [_fillers(task, aspect, salient, reader) for aspect in template]
    marked = [one for slot in slots for one in slot.values() if one.margin is not None]
    surest = {one.found: one.margin for one in sorted(marked, key=lambda one: one.margin or 0)}
    return [
        {i: one for i, one in slot.items() if one.margin in (None, surest.get(one.found))}
        for slot in slots
    ]


def _fillers(task: Task, aspect: Aspect, salient: list[int], reader: Reader | None) -> Fillers:
    if aspect.counts and task.language == "en":
        return _by_event(task, aspect.counts)
    if aspect.is_asked:
        relevance = task.relevance_to(aspect.question)
        ranked = relevance.ranked
        # Of rival answers take the earliest, since a report states a fact before it discusses it.
        answers = sorted((i for i in ranked if relevance.answers[i]), key=task.position.__getitem__)
        fillers = {i: _answer(task, i, aspect) for i in answers[:1]}
        best = list(dict.fromkeys([*ranked[:1], *salient[:1], *ranked, *salient]))
    else:
        fillers = dict(islice(_by_cues(task, aspect, salient), MAX_FILLERS))
        best = list(fillers)
        if best and not aspect.cues:  # any date would do, so keep to that of the main sentence
            main = set(fillers[best[0]].found)
            fillers = {i: one for i, one in fillers.items() if main.issubset(one.found)}
    return _by_reader(task, aspect, best, reader) if reader else fillers


def _by_event(task: Task, kinds: tuple[str, ...]) -> Fillers:
    """The event's latest figure of the first kind that it has. Only `kinds[0]` gives a value."""
    event = task.event
    for kind in kinds:
        if latest := event.latest(kind):
            is_sure = event.article_of(latest.sentence).ranked(kind)[latest] > SURE
            value = latest.value if is_sure and kind == kinds[0] else None
            same = [one for one in event.repeats_of(latest) if one.value == latest.value]
            return {one.sentence: Filler(_phrases(task, one, kinds), value) for one in same}
        for article in event.articles:  # "dozens died", or each side's own losses
            for one in article.opening_figures(kind):
                return {one.sentence: Filler(_phrases(task, one, kinds))}
    return {}


def _phrases(task: Task, first: Statement, kinds: tuple[str, ...]) -> tuple[str, ...]:
    """A figure's own words, and those of its sentence's figures of the other kinds."""
    others = (task.event.stated(first.sentence, kind) for kind in kinds if kind != first.kind)
    reading = task.candidates.readings[first.sentence]
    return tuple(reading.text_of(one.phrase) for one in (first, *others) if one)


def _answer(task: Task, i: int, aspect: Aspect) -> Filler:
    """The thing asked for, if the answering sentence has just one; otherwise the sentence."""
    reading, asked = task.candidates.readings[i], set(languages.terms_in(aspect.question))
    things = [one for one in _things(reading, aspect) if not asked >= _terms(reading, one)]
    if len(things) == 1:
        # A speaker is only the source, unless the question's words stand beside the name.
        around = Span(max(things[0].start - _BESIDE, 0), things[0].end + _BESIDE)
        if asked & _terms(reading, around) or not any(map(things[0].overlaps, reading.speakers)):
            return _filler(reading, things)
    return Filler((task.candidates.sentences[i].text,))


def _by_cues(task: Task, aspect: Aspect, salient: list[int]) -> Iterator[tuple[int, Filler]]:
    """The sentences that have one of any cues, and a thing of the kind that the aspect finds."""
    cues = [
        stems for cue in aspect.cues if (stems := languages.stems(tokenize(cue), task.language))
    ]
    openers = {cue[0] for cue in cues}
    for i in salient:
        if cues and openers.isdisjoint(task.candidates.stems[i]):
            continue
        reading = task.candidates.readings[i]
        marks = _cue_spans(reading, cues, task.language)
        if (cues and not marks) or task.form(i) == Flaw.BOILERPLATE or task.event.is_background(i):
            continue
        things = marks if aspect.finds == "subject" else _things(reading, aspect)
        if things and marks:  # each cue speaks of the thing that is nearest to it
            things = [min(things, key=lambda one: _gap(one, mark)) for mark in marks]
        if things:
            yield i, _filler(reading, list(dict.fromkeys(things)))
        elif aspect.finds == "phrase" or (marks and task.language != "en"):
            yield i, Filler((task.candidates.sentences[i].text,))


def _by_reader(task: Task, aspect: Aspect, best: Sequence[int], reader: Reader) -> Fillers:
    """Let the reader mark the answer in the best sentences, which it gets in the text's order."""
    lengths = accumulate(task.candidates.n_words[i] for i in best)
    count = sum(total <= PASSAGE_WORDS for total in lengths)
    texts = {i: task.candidates.sentences[i].text for i in sorted(best[: max(count, 1)])}
    mark = reader.mark(aspect.question, " ".join(texts.values())) if texts else None
    start = 0
    for i, text in texts.items():
        if mark and mark.start < start + len(text):
            words = text[max(mark.start - start, 0) : mark.end - start].strip(" ,;")
            quantities = SentenceReading.of(words, task.language).quantities
            is_figure = aspect.finds == "figure" and len(quantities) == 1
            return {i: Filler((words,), quantities[0].value if is_figure else None, mark.margin)}
        start += len(text) + 1
    return {}


def _things(reading: SentenceReading, aspect: Aspect) -> Sequence[Span]:
    """The things of the aspect's kind that are plain enough to fill a cell."""

    def fits(one: Span) -> bool:
        if isinstance(one, Time):
            return one.kind not in ("age", "counted")
        if isinstance(one, Name) and aspect.finds == "name":  # unless it acts: "France claimed"
            return one.kind not in ("place", "nationality") or any(
                map(one.overlaps, reading.speakers)
            )
        return not isinstance(one, Quantity) or _has_unit(one, aspect.unit)

    return list(filter(fits, things_of_kind(reading, aspect.finds)))


def _has_unit(quantity: Quantity, unit: str) -> bool:
    if unit in ("", MONEY, quantity.unit):
        return unit != MONEY or quantity.kind == "money"
    table = word_vectors("en")
    cosines = table.cosines(
        languages.stems([unit]), table.of_stems(languages.terms_in(quantity.unit))
    )
    return bool((cosines >= _SYNONYM).any())


def _filler(reading: SentenceReading, things: Sequence[Span]) -> Filler:
    value = things[0].value if len(things) == 1 and isinstance(things[0], Quantity) else None
    return Filler(tuple(dict.fromkeys(map(reading.text_of, things)))[:_MAX_FOUND], value)


def _terms(reading: SentenceReading, span: Span) -> set[str]:
    return set(languages.stems(reading.tokens[span.start : span.end]))


def _gap(one: Span, other: Span) -> int:
    return max(one.start - other.end, other.start - one.end, 0)


def _cue_spans(reading: SentenceReading, cues: list[list[str]], language: str) -> list[Span]:
    places = [place for place, token in enumerate(reading.tokens) if is_word(token)]
    stems = languages.stems(reading.tokens, language)
    return [
        Span(places[at], places[at + len(cue) - 1] + 1)
        for at, stem in enumerate(stems)
        for cue in cues
        if cue[0] == stem and stems[at : at + len(cue)] == cue
    ]
