import pytest

from contentmodels.documents import (
    MAX_SENTENCE_LENGTH,
    Cluster,
    Document,
    as_document,
    iter_documents,
    reordered,
)
from contentmodels.errors import ContentModelsError, LimitError


def test_sentences_keep_their_offsets():
    document = Document("It  rained.\n\nThe river\nrose. We left.")
    assert [(one.text, one.start, one.end) for one in document.sentences] == [
        ("It rained.", 0, 11),
        ("The river rose.", 13, 28),
        ("We left.", 29, 37),
    ]
    assert document.paragraph_starts == [0, 1]


def test_given_sentences_are_never_split_again():
    document = as_document(["One. Two.", "Three"])
    assert document.text == "One. Two. Three"
    assert list(map(str, document.sentences)) == ["One. Two.", "Three"]


def test_details_are_tidied():
    document = Document("A \ud83d.", id=7, summary="Short.", labels=[1, 0], language="German")
    assert document == Document("A \ufffd.", "7", None, None, ("Short.",), ("1", "0"), "de")
    cluster = Cluster(["A text.", ["A", "list"]], references="One.")
    assert [one.text for one in cluster.documents] == ["A text.", "A list"]
    assert cluster.references == ("One.",)


def test_giving_an_id_does_not_split_again():
    document = Document("It rained.")
    tokens = document.tokens
    (named,) = iter_documents([document])
    assert (named.id, document.id) == ("0", "")
    assert named.tokens is tokens


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Document(["A.", "B."]), "from_sentences"),
        (lambda: Document(None), "must be a string"),
        (lambda: Document("A.", title=3), "title"),
        (lambda: Document("A.", summary=[3]), "summary"),
        (lambda: Document("A.", language="xx"), "Unknown language"),
        (lambda: Document("A.", spans=[(0, 9)]), "inside the text"),
        (lambda: Document("A. B.", spans=[(3, 5), (0, 2)]), "in order"),
        (lambda: Document.from_sentences("A. B."), "list of sentences"),
        (lambda: Document.from_sentences(["A.", None]), "must be a string"),
        (lambda: Cluster("A text."), "list of documents"),
        (lambda: Cluster(["A."], word_limit=0), "word_limit"),
        (lambda: list(iter_documents("A text.")), "list of documents"),
    ],
)
def test_mistakes_are_named(build, message):
    with pytest.raises(ContentModelsError, match=message):
        build()


def test_sentence_limit():
    assert len(Document("a" * MAX_SENTENCE_LENGTH).sentences) == 1
    with pytest.raises(LimitError, match="long: sentence 2 is past the limit"):
        _ = Document("Hi.\n\n" + "a" * (MAX_SENTENCE_LENGTH + 1), id="long").sentences


def test_a_reordered_document_shares_its_sentences_readings():
    document = Document("The ferry left. It came back.")
    assert reordered(document, [1, 0]).readings[0] is document.readings[1]


def test_dates_compare_as_instants():
    from contentmodels.documents import comparable_date

    dates = [None, "2031", "2031-03-04T08:00:00+09:00", "2031-03-04", "2031-03-03T21:00:00-05:00"]
    assert sorted(dates, key=comparable_date) == dates
    assert comparable_date(dates[-1]) == "2031-03-04T02:00:00"
