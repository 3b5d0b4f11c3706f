"""Fit the weights that tell a finite verb from a noun or a participle.

The labels are people's tags in GUM, and the shipped parser's in news, reports and abstracts.
"""

import json
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

import contentmodels as cm
from contentmodels.english.reading import SentenceReading, parse_together
from contentmodels.english.verbs import WEIGHTS, PossibleVerbs
from scripts import tables
from scripts.corpora import references
from scripts.models.references import fit

PARSED = ("cnn_aircrashes", "cnn_clashes", "cnn_drugs", "cnn_football", "reuters_acq", "ntsb")
PARSED = (*(f"ordering/{name}" for name in PARSED), "topics/newsdiscourse", "discourse/csabstruct")
SENTENCES = 2000  # of each of those
FINITE_TAGS = ("VBD", "VBZ", "VBP", "MD")
LEAST_WEIGHT = 0.15  # smaller ones are left out


def labelled(data: Path) -> Iterator[tuple[SentenceReading, Collection[int]]]:
    """Yield sentences, each with the places of its finite verbs."""
    for document in references.documents(data, "train"):
        yield from zip(document.readings, references.finite_verbs(data, document), strict=True)
    for corpus in PARSED:
        documents = cm.read_documents(data / corpus / "train.jsonl")
        readings = list(islice((one for text in documents for one in text.readings), SENTENCES))
        parse_together(readings)
        for reading in (one for one in readings if one.parse):
            tagged = zip(reading.parse.words, reading.parse.tags, strict=True)
            starts = {word.start for word, tag in tagged if tag in FINITE_TAGS}
            yield reading, [at for at, (start, _) in enumerate(reading.offsets) if start in starts]


def examples(reading: SentenceReading, finite: Collection[int]) -> Iterator[tuple[list[str], bool]]:
    """An aside between dashes is rare in the texts, so each between commas stands for one too."""
    yield from _examples(PossibleVerbs(reading.lower, reading.classes), finite)
    if reading.classes.count(",") == 2 and "-" not in reading.classes:
        yield from _examples(
            PossibleVerbs(reading.lower, reading.classes.replace(",", "-")), finite
        )


def _examples(
    candidates: PossibleVerbs, finite: Collection[int]
) -> Iterator[tuple[list[str], bool]]:
    reached = 0
    for at in candidates.places:
        if at >= reached:
            yield candidates.cues(at, reached), at in finite
            reached = candidates.verb_at(at).end if at in finite else reached


def main() -> None:
    data = tables.parser(__doc__).parse_args().data
    rows = [row for sentence in labelled(data) for row in examples(*sentence)]
    weights = fit(*map(list, zip(*rows, strict=True)))
    kept = {cue: weight for cue, weight in weights.items() if abs(weight) >= LEAST_WEIGHT}
    WEIGHTS.write_text(json.dumps(kept, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
