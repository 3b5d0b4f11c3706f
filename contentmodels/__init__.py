"""Learn how a kind of text is organised; use it to order, summarise and check sentences."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from contentmodels.version import __version__ as __version__

if TYPE_CHECKING:
    from contentmodels.api import (
        brief,
        check,
        check_each,
        insert,
        inspect,
        load,
        models,
        order,
        order_each,
        outline,
        score,
        score_each,
        summarize,
        summarize_each,
        tag,
        warm_up,
    )
    from contentmodels.discourse import discourse_features
    from contentmodels.documents import Cluster, Document, Sentence
    from contentmodels.domain.estimator import DomainModel
    from contentmodels.domain.finding import domains
    from contentmodels.domain.routing import ModelSet
    from contentmodels.domain.topic_shares import TopicShares
    from contentmodels.domain.training import train
    from contentmodels.errors import ContentModelsError, ContentModelsWarning
    from contentmodels.evaluation.answers import evaluate_answers
    from contentmodels.evaluation.ordering import evaluate_ordering
    from contentmodels.evaluation.summaries import evaluate_summaries
    from contentmodels.evaluation.topics import evaluate_topics
    from contentmodels.evaluation.zones import evaluate_zones
    from contentmodels.io import read_documents, read_items
    from contentmodels.model.content import ContentModel
    from contentmodels.summarization import Summarizer, Summary, train_summarizer
    from contentmodels.tour import demo
    from contentmodels.zoning import ZoneModel, train_zones, zones

# Each module is imported on first use, so that `import contentmodels` is instant.
_HOMES = {
    "api": "brief check insert inspect load models order outline score summarize summarize_each "
    "tag warm_up check_each order_each score_each",
    "discourse": "discourse_features",
    "documents": "Cluster Document Sentence",
    "domain.estimator": "DomainModel",
    "domain.finding": "domains",
    "domain.routing": "ModelSet",
    "domain.topic_shares": "TopicShares",
    "domain.training": "train",
    "errors": "ContentModelsError ContentModelsWarning",
    "evaluation.answers": "evaluate_answers",
    "evaluation.ordering": "evaluate_ordering",
    "evaluation.summaries": "evaluate_summaries",
    "evaluation.topics": "evaluate_topics",
    "evaluation.zones": "evaluate_zones",
    "io": "read_documents read_items",
    "model.content": "ContentModel",
    "summarization": "Summarizer Summary train_summarizer",
    "tour": "demo",
    "zoning": "ZoneModel train_zones zones",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}

__all__ = [
    "Cluster",
    "ContentModel",
    "ContentModelsError",
    "ContentModelsWarning",
    "Document",
    "DomainModel",
    "ModelSet",
    "Sentence",
    "Summarizer",
    "Summary",
    "TopicShares",
    "ZoneModel",
    "brief",
    "check",
    "check_each",
    "demo",
    "discourse_features",
    "domains",
    "evaluate_answers",
    "evaluate_ordering",
    "evaluate_summaries",
    "evaluate_topics",
    "evaluate_zones",
    "insert",
    "inspect",
    "load",
    "models",
    "order",
    "order_each",
    "outline",
    "read_documents",
    "read_items",
    "score",
    "score_each",
    "summarize",
    "summarize_each",
    "tag",
    "train",
    "train_summarizer",
    "train_zones",
    "warm_up",
    "zones",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'contentmodels' has no attribute {name!r}")
    return getattr(import_module(f"contentmodels.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
