import asyncio
import importlib
import sys

import pytest

pytestmark = pytest.mark.slow

QUERY = "How long does the battery last?"
PASSAGES = {
    "shop": "Our shop is open on Sundays. Parcels are sent within two days.",
    "review": "The Q7 went on sale in March.\n\nThe battery lasts thirty hours.",
}
ANSWER, SPANS = "The battery lasts thirty hours.", [[31, 62]]


def test_the_langchain_compressor():
    documents = pytest.importorskip("langchain_core.documents")
    from contentmodels.integrations.langchain import AnswerCompressor

    given = [documents.Document(text, id=id, metadata={"page": 3}) for id, text in PASSAGES.items()]
    compressor = AnswerCompressor(tokens=40, count_tokens=len)
    [kept] = compressor.compress_documents(given, QUERY)
    assert kept == documents.Document(ANSWER, id="review", metadata={"page": 3, "spans": SPANS})
    assert (given[1].page_content, given[1].metadata) == (PASSAGES["review"], {"page": 3})
    assert asyncio.run(compressor.acompress_documents(given, QUERY)) == [kept]
    assert compressor.compress_documents([], QUERY) == []
    assert AnswerCompressor(only_answers=True).compress_documents(given, "Who wrote Emma?") == []
    with pytest.raises(ValueError, match="wrods"):
        AnswerCompressor(wrods=9)


def test_the_llama_index_postprocessor():
    schema = pytest.importorskip("llama_index.core.schema")
    from contentmodels.integrations.llama_index import AnswerPostprocessor

    given = [
        schema.NodeWithScore(
            node=schema.TextNode(text=text, id_=id, metadata={"page": 3}, start_char_idx=70),
            score=0.5,
        )
        for id, text in PASSAGES.items()
    ]
    [kept] = AnswerPostprocessor(words=5).postprocess_nodes(given, query_str=QUERY)
    assert (kept.node_id, kept.score, kept.node.start_char_idx) == ("review", 0.5, 70)
    assert kept.metadata == {"page": 3, "spans": SPANS}
    assert kept.node.get_content(schema.MetadataMode.LLM) == f"page: 3\n\n{ANSWER}"
    assert (given[1].text, given[1].metadata) == (PASSAGES["review"], {"page": 3})
    assert AnswerPostprocessor().postprocess_nodes([], query_str=QUERY) == []
    assert len(AnswerPostprocessor(sentences=1).postprocess_nodes(given)) == 1


@pytest.mark.parametrize(
    ("name", "needed", "extra"),
    [
        ("langchain", "langchain_core.documents", "langchain"),
        ("llama_index", "llama_index.core.postprocessor.types", "llama-index"),
    ],
)
def test_a_missing_framework_names_its_extra(name, needed, extra, monkeypatch):
    monkeypatch.setitem(sys.modules, needed, None)
    monkeypatch.delitem(sys.modules, f"contentmodels.integrations.{name}", raising=False)
    with pytest.raises(ImportError, match=f"'{extra}' extra"):
        importlib.import_module(f"contentmodels.integrations.{name}")
