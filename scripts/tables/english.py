"""Measure the finders of names, verbs, phrases and references on labels, beside plain baselines."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import contentmodels as cm
from contentmodels.english.antecedents import Antecedents
from contentmodels.english.noun_phrases import PRONOUN_CLASSES
from contentmodels.english.word_lists import CALENDAR, PRONOUNS
from contentmodels.evaluation.figures import measure
from scripts import tables
from scripts.corpora import references

LIKELY = 0.4  # the `need` from which a reference counts as leaning
MODIFIERS = ("compound", "nmod:desc", "amod")  # relations of a noun that is not its phrase's head


def share(counts: list[tuple[int, int]]) -> object:
    """`counts` has (hits, cases) for each document."""
    return measure("", "", counts, statistic=lambda rows: rows[:, 0].sum() / rows[:, 1].sum())


def precision_and_recall(documents: list[np.ndarray], column: int) -> list[object]:
    """Each document's array has a row for each case: the truth, then each method's answer."""
    return [
        share([((one[:, 0] & one[:, column]).sum(), one[:, among].sum()) for one in documents])
        for among in (column, 0)
    ]


def name_words(data: Path, document: cm.Document) -> Iterator[tuple[bool, bool, bool, str, str]]:
    """Yield (a proper noun, in a name, capitalised, true kind, our kind) for each word.

    Titles, days, months and the adjectives of nations are left out: the treebank and the finder
    differ on them by design. The kinds are given only for a name's last word.
    """
    tagged = references.tagged_words(data, document)
    for reading, words in zip(document.readings, tagged, strict=True):
        for place, word in enumerate(words):
            text, is_proper = reading.text[word.start : word.end], word.tag.startswith("NNP")
            names = [one for one in reading.names if references.overlaps(reading, one, *word[:2])]
            is_adjective = word.tag == "JJ" and text[0].isupper()
            if text in CALENDAR or word.relation == "nmod:desc" or is_adjective or text in "of-.&":
                continue
            is_last = is_proper and names and reading.characters(names[0])[1] == word.end
            kinds = (references.KINDS.get(word.kind, ""), names[0].kind) if is_last else ("", "")
            yield is_proper, bool(names), place > 0 and text[0].isupper(), *kinds


def publish_names(data: Path, documents: list[cm.Document]) -> None:
    words = [list(name_words(data, document)) for document in documents]
    flags = [np.array([word[:3] for word in one]) for one in words]
    rows = [
        ["words of names: the finder", *precision_and_recall(flags, 1)],
        ["any capital after the first word", *precision_and_recall(flags, 2)],
    ]
    for kind in references.KINDS.values():
        kinds = [np.array([word[3:] for word in one]) == kind for one in words]
        rows.append([f"kind of a name that is found: {kind}", *precision_and_recall(kinds, 1)])
    tables.publish("english-names", tables.table(["", "precision", "recall"], rows))


def publish_verbs(data: Path, documents: list[cm.Document]) -> None:
    flags = []
    for document in documents:
        rows = []
        for reading, finite in zip(
            document.readings, references.finite_verbs(data, document), strict=True
        ):
            starts = {verb.start for verb in reading.verbs}
            rows += [
                (at in finite, at in starts, letter in "xezv")
                for at, letter in enumerate(reading.classes)
            ]
        flags.append(np.array(rows))
    methods = ["the finder", "any word that is mostly a verb"]
    table = [[name, *precision_and_recall(flags, k)] for k, name in enumerate(methods, 1)]
    tables.publish("english-verbs", tables.table(["finite verbs", "precision", "recall"], table))


def head_words(data: Path, document: cm.Document) -> Iterator[tuple[bool, bool, bool]]:
    """Yield for each word: it ends a noun phrase, by the treebank, the finder, and the lexicon."""
    for reading, words in zip(
        document.readings, references.tagged_words(data, document), strict=True
    ):
        ends, classes = [end for _, end in reading.offsets], reading.classes
        found = {
            ends[one.head]
            for one in reading.noun_phrases
            if classes[one.head] not in PRONOUN_CLASSES
        }
        last_nouns = {ends[run.end() - 1] for run in re.finditer("[nsN]+", classes)}
        for word, following in zip(words, [*words[1:], None], strict=True):
            goes_on = word.relation in MODIFIERS or (following and following.relation == "flat")
            yield (
                word.tag.startswith("NN") and not goes_on,
                word.end in found,
                word.end in last_nouns,
            )


def publish_noun_phrases(data: Path, documents: list[cm.Document]) -> None:
    flags = [np.array(list(head_words(data, document))) for document in documents]
    methods = ["the finder", "the last of each run of nouns"]
    rows = [[name, *precision_and_recall(flags, k)] for k, name in enumerate(methods, 1)]
    header = ["heads of noun phrases", "precision", "recall"]
    tables.publish("english-noun-phrases", tables.table(header, rows))


def leaning(document: cm.Document) -> np.ndarray:
    """(sentences, 4): it leans, by the labels, the weights, any reference, and any pronoun."""
    text, rows = Antecedents(document.readings), []
    labelled = {lean["sentence"] for lean in document.fields["leans"]}
    for i, reading in enumerate(document.readings):
        needs = [link.need for link in text.of(i) if link.reference.form != "connective"]
        has_pronoun = not PRONOUNS.keys().isdisjoint(reading.lower)
        rows.append((i in labelled, max(needs, default=0) >= LIKELY, bool(needs), has_pronoun))
    return np.array(rows)


def right_sources(document: cm.Document, form: str, choose: Callable) -> tuple[int, int]:
    text, hits = Antecedents(document.readings), []
    for i, lean, found in references.leans(document):
        if found and lean["form"] == form:
            sources = [j for link in text.of(i) if link.reference in found for j in link.sources]
            hits.append(choose(i, sources) in lean["on"])
    return sum(hits), len(hits)


def publish_references(documents: list[cm.Document]) -> None:
    flags = list(map(leaning, documents))
    methods = [f"a `need` of {LIKELY} or more", "any reference", "any he, she, it or they"]
    rows = [[name, *precision_and_recall(flags, k)] for k, name in enumerate(methods, 1)]
    header = ["sentences that lean", "precision", "recall"]
    tables.publish("english-leaning", tables.table(header, rows))
    choices = [lambda i, sources: sources[0] if sources else None, lambda i, sources: i - 1]
    rows = [
        [form, *(share([right_sources(one, form, way) for one in documents]) for way in choices)]
        for form in ("pronoun", "definite", "short name")
    ]
    header = [
        "a right source, where the reference is found",
        "the likeliest of `sources`",
        "the sentence before",
    ]
    tables.publish("english-sources", tables.table(header, rows))


def main() -> None:
    data = tables.parser(__doc__).parse_args().data
    if tables.present(data, references.CORPUS):
        documents = references.documents(data, "dev")
        publish_names(data, documents)
        publish_verbs(data, documents)
        publish_noun_phrases(data, documents)
        publish_references(documents)


if __name__ == "__main__":
    main()
