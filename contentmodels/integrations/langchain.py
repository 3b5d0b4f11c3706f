"""A LangChain document compressor."""

from collections.abc import Sequence
from typing import Any

from contentmodels.errors import MissingExtraError

try:
    from langchain_core.documents import BaseDocumentCompressor, Document
except ImportError as error:
    raise MissingExtraError.needing("langchain", "The document compressor") from error

from contentmodels.integrations.excerpts import Excerpter


class AnswerCompressor(Excerpter, BaseDocumentCompressor):
    """Keep the sentences that answer. `metadata["spans"]` has their offsets in the old content."""

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Any = None
    ) -> list[Document]:
        passages = [(one.page_content, one.metadata) for one in documents]
        return [
            documents[source].model_copy(
                update={
                    "page_content": text,
                    "metadata": documents[source].metadata | {"spans": spans},
                }
            )
            for source, text, spans in self.excerpts(passages, query)
        ]
