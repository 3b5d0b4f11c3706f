"""A LlamaIndex node postprocessor."""

from contentmodels.errors import MissingExtraError

try:
    from llama_index.core.postprocessor.types import BaseNodePostprocessor
    from llama_index.core.schema import NodeWithScore, QueryBundle
except ImportError as error:
    raise MissingExtraError.needing("llama-index", "The node postprocessor") from error

from contentmodels.integrations.excerpts import Excerpter


class AnswerPostprocessor(Excerpter, BaseNodePostprocessor):
    """Keep the sentences that answer. `metadata["spans"]` has their offsets in the old content."""

    @classmethod
    def class_name(cls) -> str:
        return cls.__name__

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        passages = [(one.get_content(), one.metadata) for one in nodes]
        kept = []
        for source, text, spans in self.excerpts(passages, query_bundle and query_bundle.query_str):
            copy = nodes[source].model_copy(deep=True)  # the index still holds the node itself
            copy.node.set_content(text)
            copy.node.metadata["spans"] = spans
            copy.node.excluded_llm_metadata_keys.append("spans")
            copy.node.excluded_embed_metadata_keys.append("spans")
            kept.append(copy)
        return kept
