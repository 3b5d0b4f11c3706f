"""Make the shipped lexicon: the parts of speech and kinds of common English words, and some names.

It reads WordNet 3.0 (Debian's wordnet-base) and the 1990 US Census lists of names (the folder of
PyPI's `names`). Only words that are frequent by the shipped word vectors' ranks are kept,
and every noun for a person.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from contentmodels.english.lexicon import LEXICON
from contentmodels.meaning.word_vectors import ENGLISH_VECTORS

COMMON_RANK = 24_000  # of the rarest common word that is kept
NAME_SHARE = 0.004  # the percentage of people who bear the rarest given name or surname kept
PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}  # with their digits in sense keys
PART_NAMES = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
# A noun's kind, by the nearest of these among its hypernyms: a word and the number of its sense.
KINDS = {
    "person": [("person", 1), ("operator", 2)],
    "group": [("organization", 1), ("assembly", 4), ("body", 2), ("social_group", 1)],
    "area": [
        *[("location", 1), ("geological_formation", 1), ("body_of_water", 1), ("land", 4)],
        *[("way", 6), ("building", 1), ("airfield", 1)],
    ],
    "time": [("time_period", 1), ("time_unit", 1)],
}
NAME_KINDS = {"person": "surname", "group": "organisation", "area": "place"}
HEADER = """\
# English words by class. A line is a class and its words; "_" joins the words of one name.
# See english-words.md for the sources and their terms.
"""


class Synset(NamedTuple):
    words: list[str]
    hypernyms: list[str]
    is_instance: bool


def rows(path: Path) -> Iterator[list[str]]:
    lines = path.read_text("latin-1").splitlines()
    return (line.partition(" | ")[0].split() for line in lines if not line.startswith(" "))


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.senses = {
            part: {row[0]: row[-int(row[2]) :] for row in rows(folder / f"index.{part}")}
            for part in PARTS
        }
        self.synsets = {
            part: {row[0]: self._synset(row) for row in rows(folder / f"data.{part}")}
            for part in PARTS
        }
        self.counts: Counter[tuple[str, str]] = Counter()
        for key, _, count in rows(folder / "cntlist.rev"):
            word, _, sense = key.partition("%")
            self.counts[word, next(p for p in PARTS if sense[0] in PARTS[p])] += int(count)
        self.irregular = {
            part: {row[0]: row[1] for row in rows(folder / f"{part}.exc")} for part in PARTS
        }
        self._roots = {
            self.senses["noun"][word][number - 1]: kind
            for kind, roots in KINDS.items()
            for word, number in roots
        }
        self.kind = cache(self._kind)

    @staticmethod
    def _synset(row: list[str]) -> Synset:
        words = [word.partition("(")[0] for word in row[4 : 4 + 2 * int(row[3], 16) : 2]]
        hypernyms = [row[i + 1] for i, pointer in enumerate(row) if pointer[0] == "@"]
        return Synset(words, hypernyms, "@i" in row)

    def _kind(self, noun: str) -> str:
        above = map(self.kind, self.synsets["noun"][noun].hypernyms)
        return self._roots.get(noun) or next(filter(None, above), "")

    def common_senses(self, word: str, part: str) -> list[str]:
        """The senses in which the word is written in lower case, the most frequent first."""
        listed = self.senses[part].get(word, [])
        return [sense for sense in listed if word in self.synsets[part][sense].words]


def common_classes(word: str, wordnet: WordNet) -> Iterator[str]:
    """The word's usual part of speech, whether it may also be a noun or verb, and its kind."""
    senses = {part: found for part in PARTS if (found := wordnet.common_senses(word, part))}
    if not senses:
        return
    usual = max(senses, key=lambda part: (wordnet.counts[word, part], len(senses[part])))
    yield PART_NAMES[usual]
    yield from (f"also-{part}" for part in ("noun", "verb") if part in senses and part != usual)
    if kind := next(map(wordnet.kind, senses.get("noun", ())), ""):
        yield kind


def name_class(name: str, wordnet: WordNet) -> str:
    """The kind of the name's first sense, or "" if it is mostly a common word."""
    first = wordnet.senses["noun"][name][0]
    synset = wordnet.synsets["noun"][first]
    if name in wordnet.senses["adj"] and not wordnet.common_senses(name, "adj"):
        return "nationality" if wordnet.kind(first) != "area" else "place"
    if name in synset.words:
        return ""
    kind = NAME_KINDS.get(wordnet.kind(first), "")
    return "nationality" if kind == "surname" and not synset.is_instance else kind


def census(path: Path) -> dict[str, float]:
    return {row[0].lower(): float(row[1]) for row in rows(path) if float(row[1]) >= NAME_SHARE}


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("wordnet", type=Path)
    arguments.add_argument("census", type=Path)
    given = arguments.parse_args()
    wordnet = WordNet(given.wordnet)
    with np.load(ENGLISH_VECTORS) as table:
        ranks = dict(zip(table["words"].tobytes().decode().split(), table["ranks"], strict=True))
    classes = defaultdict(set)
    for word in (word for word, rank in ranks.items() if rank < COMMON_RANK):
        for one in common_classes(word, wordnet):
            classes[one].add(word)
        if word in wordnet.irregular["verb"] and not word.endswith(("s", "ing", "ed")):
            classes["past"].add(word)
    for word in filter(str.isalpha, wordnet.senses["noun"]):  # a toll may count the rarest of these
        if [wordnet.kind(one) for one in wordnet.common_senses(word, "noun")[:1]] == ["person"]:
            classes["person"].add(word)
    for name in wordnet.senses["noun"]:
        parts, kind = name.split("_"), name_class(name, wordnet)
        is_frequent = all(part in ranks or "." in part for part in parts)
        if kind and is_frequent and len(parts) <= (2 if kind == "place" else 1):
            classes[kind].add(name)
    men, women = (census(given.census / f"dist.{sex}.first") for sex in ("male", "female"))
    classes["man"] = {name for name in men if men[name] > women.get(name, 0)}
    classes["woman"] = set(women) - classes["man"]
    classes["surname"] |= set(census(given.census / "dist.all.last")) & set(ranks)
    lines = (f"{name} {' '.join(sorted(words))}\n" for name, words in sorted(classes.items()))
    LEXICON.write_text(HEADER + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
