"""Stock text: what a source adds to all its articles, whatever they are about and in any wording.

Versions of one report share sentences too. So a sentence is stock only if the articles that hold
it are different stories by the rest of their text.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile

from contentmodels.briefing.grouping import find_stories
from contentmodels.copies import find_originals, sentence_fingerprint
from contentmodels.documents import Document, with_boilerplate
from contentmodels.summarization.sentences.readability import body_start, prose_of
from contentmodels.text.form import MIN_WORDS
from contentmodels.text.marks import is_finished

# A sentence is stock if it stands in this many stories, or in the shared ending of two. An article
# with a single sentence of its own may be a version with a new lead, so it takes as many of those.
_MANY = 3


def with_stock_marked(articles: Sequence[Document]) -> list[Document]:
    """Return the articles, with their stock text added to their boilerplate."""
    stock = _find_stock([articles[i] for i in sorted(set(find_originals(articles, prose_of)))])
    marked = []
    for article in articles:
        places = [i for i, words in enumerate(_wordings(article)) if words in stock]
        marked.append(with_boilerplate(article, places) if places else article)
    return marked


def _wordings(article: Document) -> list[str]:
    """Its sentences' fingerprints, less the title: a footer may have a place for that."""
    texts = (one.text.replace(article.title or "", "") for one in article.sentences)
    return [text and sentence_fingerprint(text) for text in texts]


def _find_stock(articles: Sequence[Document]) -> set[str]:
    """`articles` are no copies of one another."""
    holders = Counter(words for one in articles for words in set(_wordings(one)))
    suspects = [own for one in articles if (own := _own_part(one, holders))]
    anywhere: dict[str, set[int]] = defaultdict(set)
    at_the_end: dict[str, set[int]] = defaultdict(set)
    for story, places in enumerate(find_stories(suspects)):
        for wordings in (_wordings(suspects[place]) for place in places):
            for words in wordings:
                anywhere[words].add(story)
            for words in takewhile(lambda words: holders[words] > 1, reversed(wordings)):
                at_the_end[words].add(story)
    anywhere.pop("", None)
    return {w for w, stories in anywhere.items() if len(stories) >= _MANY or len(at_the_end[w]) > 1}


def _own_part(article: Document, holders: Counter[str]) -> Document | None:
    """The article with its shared sentences set aside, if it has some and enough is left."""
    counts = [holders[words] for words in _wordings(article)]
    shared = [i for i, n in enumerate(counts) if n > 1 and len(article.stems[i]) >= MIN_WORDS]
    if not shared:
        return None
    lead = body_start(article)
    if lead in shared and article.readings[lead].names_a_near_day:
        return None
    own = sum(
        n == 1 and is_finished(one.text) for n, one in zip(counts, article.sentences, strict=True)
    )
    is_enough = own > 1 or (own == 1 and max(counts[i] for i in shared) >= _MANY)
    return with_boilerplate(article, shared) if is_enough else None
