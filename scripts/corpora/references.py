"""People's labels of names and references in `discourse/references`, as places in the sentences."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import contentmodels as cm
from contentmodels.english.reading import SentenceReading
from contentmodels.english.spans import Span

CORPUS = "discourse/references"
# What the corpus may call each form of reference.
FORMS = {"pronoun": ("pronoun",), "definite": ("definite",), "name": ("short name",)}
FORMS |= {"demonstrative": ("pronoun", "definite"), "connective": ()}
KINDS = {"person": "person", "place": "place", "organization": "organisation"}
_TENSES = {"VBD": "past", "MD": "modal"}  # by the treebank's tags


class Word(NamedTuple):
    """A word of the treebank. `kind` is the type of the innermost entity that it stands in.

    `tense` is "" unless it is a finite verb.
    """

    start: int
    end: int
    tag: str
    relation: str
    kind: str
    tense: str


def documents(data: Path, split: str) -> list[cm.Document]:
    return list(cm.read_documents(data / CORPUS / f"{split}.jsonl"))


def overlaps(reading: SentenceReading, span: Span, start: int, end: int) -> bool:
    first, last = reading.characters(span)
    return first < end and start < last


def leans(document: cm.Document) -> Iterator[tuple[int, dict, list[Span]]]:
    """Yield each leaning mention: its sentence, its row, and the references found at its words."""
    for lean in document.fields["leans"]:
        reading = document.readings[lean["sentence"]]
        letters = r"\s*".join(map(re.escape, "".join(lean["words"].split())))
        places = [one.span() for one in re.finditer(rf"\b{letters}(?![a-z])", reading.text)][:1]
        found = [
            one
            for one in reading.references
            if lean["form"] in FORMS[one.form]
            and any(overlaps(reading, one, *place) for place in places)
        ]
        yield lean["sentence"], lean, found


def tagged_words(data: Path, document: cm.Document) -> Iterator[list[Word]]:
    """Yield the words of each sentence."""
    text = (data / CORPUS / "conllu" / f"{document.id}.conllu").read_text("utf-8")
    for sentence, block in zip(document.sentences, text.strip().split("\n\n"), strict=True):
        words, at, open_kinds = [], 0, []
        for row in (line.split("\t") for line in block.splitlines() if line[0] != "#"):
            entities = "".join(re.findall(r"Entity=([^|]*)", row[9]))
            open_kinds += re.findall(r"\(\d+-(\w+)", entities)
            if row[0].isdigit() and (start := sentence.text.find(row[1], at)) >= 0:
                at = start + len(row[1])
                tense = _TENSES.get(row[4], "present") if "VerbForm=Fin" in row[5] else ""
                words.append(Word(start, at, row[4], row[7], "".join(open_kinds[-1:]), tense))
            del open_kinds[len(open_kinds) - entities.count(")") :]
        yield words


def finite_verbs(data: Path, document: cm.Document) -> Iterator[dict[int, str]]:
    """Yield for each sentence the tense of each token that is a finite verb."""
    for reading, words in zip(document.readings, tagged_words(data, document), strict=True):
        tenses = {word.start: word.tense for word in words if word.tense}
        starts = (start for start, _ in reading.offsets)
        yield {at: tenses[start] for at, start in enumerate(starts) if start in tenses}
