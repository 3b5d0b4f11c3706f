"""News sentences with spaCy's parses, from which the shortener's network learns."""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

import contentmodels as cm
from contentmodels.english.parser.words import Word, split_words
from contentmodels.english.reading import SentenceReading

TEACHER = "en_core_web_md"
PAIRS = "compression/google"
NEWS = (
    "topics/newsdiscourse",
    *(f"ordering/cnn_{name}" for name in ("earthquakes", "aircrashes", "clashes", "drugs")),
    "ordering/reuters_crude",
)
LENGTHS = range(5, 56)  # in words


def rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def kept_words(words: list[Word], summary: str) -> list[bool]:
    """Which words of a sentence its short form holds."""
    source, short = (
        [w.plain.rstrip(".") for w in one]
        for one in (words, split_words(SentenceReading.of(summary)))
    )
    blocks = SequenceMatcher(None, source, short, autojunk=False).get_matching_blocks()
    kept = {block.a + step for block in blocks for step in range(block.size)}
    return [i in kept for i in range(len(words))]


def parsed(data: Path, split: str = "train") -> Iterator[dict]:
    """Each sentence's `text`, `heads`, `relations` and `tags`, and `kept` if it has a short form.

    Sentences that the teacher reads as more than one tree are left out.
    """
    import spacy

    short_forms = {row["text"]: row["summary"] for row in rows(data / PAIRS / f"{split}.jsonl")}
    news = (
        sentence.text
        for corpus in (NEWS if split == "train" else ())
        for document in cm.read_documents(data / corpus / "train.jsonl")
        for sentence in document.sentences
    )
    texts = [text for text in dict.fromkeys([*short_forms, *news]) if len(text.split()) in LENGTHS]
    teacher = spacy.load(TEACHER, exclude=["ner", "lemmatizer", "attribute_ruler"])
    for text, tokens in zip(texts, teacher.pipe(texts, batch_size=64), strict=True):
        words = split_words(SentenceReading.of(text))
        tree = _over_words(tokens, words)
        if tree is not None:
            kept = kept_words(words, short_forms[text]) if text in short_forms else None
            yield {"text": text, **tree, "kept": kept}


def _over_words(tokens, words: list[Word]) -> dict | None:
    """Give each word the parse of its highest token. The root is its own head."""
    owner = {place: i for i, word in enumerate(words) for place in range(word.start, word.end)}
    highest: dict[int, object] = {}
    for token in sorted(tokens, key=lambda token: len(list(token.ancestors))):
        if token.idx in owner:
            highest.setdefault(owner[token.idx], token)
    if len(highest) < len(words):
        return None
    chosen = [highest[i] for i in range(len(words))]
    heads = [
        next((owner[above.idx] for above in token.ancestors if above.idx in owner), i)
        for i, token in enumerate(chosen)
    ]
    if sum(head == i for i, head in enumerate(heads)) != 1:
        return None
    relations, tags = [token.dep_ for token in chosen], [token.tag_ for token in chosen]
    return {"heads": heads, "relations": relations, "tags": tags}
