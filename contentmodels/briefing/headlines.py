"""A story's headline: the title that suits its summary best, or else its opening, shortened."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from contentmodels.documents import Document
from contentmodels.summarization import Summary
from contentmodels.text.form import is_sentence
from contentmodels.text.languages import terms_in

HEADLINE_WORDS = 12

_TITLE_WORDS = range(3, 17)
_LEAST_SHARED = 0.4  # of a title's terms must be in the summary
_OPENING = 5  # sentences
_FIRST_SENTENCE_WEIGHT = 0.7  # of a term that opens the summary; one that opens all articles has 1
_SMOOTHING = 3  # terms added to each title, or the shortest would win
_CAPITALS_PENALTY = 0.5
_MAX_CHARACTERS = 240  # where a sentence cannot be shortened, it is cut here
# "URGENT: ", "UPDATE 2-" and "2nd Ld: " before a title, and " | The Gazette" or a note after it.
_DESK_NOTE = re.compile(
    r"^(?:(?:urgent|breaking(?: news)?|roundup|writethru|update|corrected|\d\w\w (?:ld|lead))"
    r"\b[ \d]*[:-]+ ?)+"
    r"| (?:\|.*|(?:by \w+ \w+ )?(?:(?-i:ATTENTION) ?-|=\().*|"
    r"[-–—] (?-i:[A-Z][\w.]*(?: [A-Z][\w.]*){0,3}))$",
    re.IGNORECASE,
)


def headline(summary: Summary, articles: Sequence[Document]) -> str:
    """Of the quoted articles' titles, take the one most like the summary and all the openings.

    One with a number that the summary lacks is passed over, as its figure may be stale.
    """
    language = articles[0].language
    first = summary.sentences[0].text if summary.sentences else _opening(articles)
    told, told_first = set(terms_in(summary.text, language)), set(terms_in(first, language))
    openings = Counter(term for one in articles for term in set(chain(*one.terms[:_OPENING])))

    def fit(text: str) -> float:
        terms = set(terms_in(text, language))
        if any(term[0].isdigit() for term in terms - told):
            return 0
        central = sum(openings[term] for term in terms) / len(articles)
        score = (central + _FIRST_SENTENCE_WEIGHT * len(terms & told_first)) / (
            len(terms) + _SMOOTHING
        )
        return score * (_CAPITALS_PENALTY if text.isupper() else 1)

    def suits(title: str) -> bool:
        terms = set(terms_in(title, language))
        is_told = len(terms & told) >= _LEAST_SHARED * len(terms)
        return len(title.split()) in _TITLE_WORDS and is_told and fit(title) > 0

    quoted = {sentence.document for sentence in summary.sentences}
    if titles := list(filter(suits, _titles(one for one in articles if one.id in quoted))):
        return max(titles, key=fit)
    # An update opens with its news. Otherwise the most central of the articles' leads will do.
    leads = [] if summary.new else [one.text for one in summary.sentences if one.index == 0]
    return _shortened(max(leads, key=fit, default=first), language)


def _titles(articles: Iterable[Document]) -> Iterator[str]:
    """In a plain text, a first line with no full stop is the title."""
    for article in articles:
        title = article.title
        if not title and len(article.sentences) > 1:
            first = article.sentences[0].text
            is_byline = 0 in article.boilerplate
            title = None if is_sentence(first) or is_byline else first
        if title:
            yield _DESK_NOTE.sub("", " ".join(title.split())[:_MAX_CHARACTERS])


def _opening(articles: Sequence[Document]) -> str:
    texts = (sentence.text for one in articles for sentence in one.sentences)
    return next(filter(None, chain((one.title for one in articles), texts)), "")


def _shortened(sentence: str, language: str) -> str:
    from contentmodels.summarization.shortening import shorten

    text = shorten(sentence, HEADLINE_WORDS, language).text if sentence else ""
    if len(text) > _MAX_CHARACTERS:
        return text[:_MAX_CHARACTERS].rsplit(" ", 1)[0] + " …"
    return re.sub(r"(?<=[^\W_][\w%])\.$", "", text)
