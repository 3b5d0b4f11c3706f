"""The view of an archive's domains: a card for each, with its articles folded away."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from contentmodels.domain.finding import FoundDomain

_ARTICLES_LISTED = 200


def view(domains: list["FoundDomain"]) -> dict[str, Any]:
    articles = sum(len(one.documents) for one in domains)
    return {
        "title": "Domains",
        "domains": domains,
        "articles": articles,
        "listed": _ARTICLES_LISTED,
    }
