"""A story's headline: the title that suits its summary best, or else its opening, shortened."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from contentmodels.documents import Document, day_of
from contentmodels.english.lexicon import WORDS
from contentmodels.english.reading import SentenceReading
from contentmodels.structure import find_headings
from contentmodels.summarization import Summary
from contentmodels.text.languages import terms_in
from contentmodels.text.short_forms import ends_in_short_form
from contentmodels.text.titles import bare_title

HEADLINE_WORDS = 12

_TITLE_WORDS = range(2, 21)
_LEAST_TOLD = 0.3  # of a title's terms must be in the summary; all, if its article is not quoted
_OPENING = 5  # sentences
_FIRST = 2  # the weight of a term that opens the summary; one that opens all articles has 1
_SMOOTHING = 3  # terms added to each title, or the shortest would win
_DRAWBACK = 0.6  # of a title's fit is left by each
_MAX_CHARACTERS = 600  # no real sentence is longer; what is, is cut here


def headline(summary: Summary, articles: Sequence[Document]) -> str:
    """Take the title that is most like the summary's first sentence and all the openings.

    One with a number that the summary lacks is passed over, as its figure may be stale.
    """
    language = articles[0].language
    first = summary.sentences[0].text if summary.sentences else articles[0].sentences[0].text
    day = day_of(summary.sentences[0].date) if summary.sentences else ""
    told, told_first = set(terms_in(summary.text, language)), set(terms_in(first, language))
    openings = Counter(term for one in articles for term in set(chain(*one.terms[:_OPENING])))
    figures, quoted = _figures(summary.text, language), {one.document for one in summary.sentences}

    def fit(title: str, article: Document) -> float:
        terms = set(terms_in(title, language))
        is_stale = _figures(title, language) - figures
        least = _LEAST_TOLD if article.id in quoted else 1
        is_told = len(terms & told) >= least * len(terms)
        if is_stale or not is_told or len(title.split()) not in _TITLE_WORDS:
            return 0
        shared = sum(
            openings[one] / len(articles) + _FIRST * (one in told_first) for one in sorted(terms)
        )
        is_label = language == "en" and not SentenceReading.of(title.lower(), language).verb_forms
        drawbacks = title.isupper() + is_label + ((day_of(article.date) or day) < day)
        return shared / (len(terms) + _SMOOTHING) * _DRAWBACK**drawbacks

    fits = {title: fit(title, one) for one in articles if (title := _title(one))}
    return max(fits, key=fits.__getitem__) if any(fits.values()) else _shortened(first, language)


def _figures(text: str, language: str) -> set[tuple[str, float | str]]:
    return SentenceReading.of(text, language).exact_values


def _title(article: Document) -> str:
    """In a plain text, a first line that is a heading is the title."""
    title = article.title or ""
    if not title and find_headings(article).get(0) == "title" and 0 not in article.boilerplate:
        title = article.sentences[0].text
    title = bare_title(title)
    rest, _, last = title.rpartition(" by ")
    return rest if rest and _is_author(last, article) else title


def _is_author(words: str, article: Document) -> bool:
    """Tell whether they may be a person's name and no more, and the text never uses it."""
    reading = SentenceReading.of(f"by {words}", article.language)
    return any(
        (one.kind == "person" or not (one.kind or WORDS[one.words[0]].is_common))
        and (one.start, one.end) == (1, len(reading.tokens))
        and one.words[-1] not in article.text.lower()
        for one in reading.names
    )


def _shortened(sentence: str, language: str) -> str:
    from contentmodels.summarization.shortening import shorten

    text = shorten(sentence, HEADLINE_WORDS, language).text
    if len(text) > _MAX_CHARACTERS:
        return text[:_MAX_CHARACTERS].rsplit(" ", 1)[0] + " …"
    return text if ends_in_short_form(text) else text.removesuffix(".")
