"""Make the shipped word vectors: pass each common English word through a sentence encoder.

It needs the encoder extra, and the package wordfreq for its list of words.
"""

from collections.abc import Callable

import numpy as np

from contentmodels.english.word_lists import MONTHS, SHORT_MONTHS, WEEKDAYS
from contentmodels.meaning.encoder import unit_rows
from contentmodels.meaning.word_vectors import ENGLISH_VECTORS, SCALE
from contentmodels.text.languages import terms

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WORDS = 45_000  # enough to reach "epicenter" and "evacuees"
DIMENSIONS = 128  # 192 answers no more questions
# An encoder puts these close to others of their kind, but Monday does not stand for Tuesday.
NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "second third fourth fifth sixth seventh eighth ninth tenth"
)
ONLY_THEMSELVES = set(terms([*MONTHS, *SHORT_MONTHS, *WEEKDAYS, *NUMBERS.split()]))


def common_words() -> list[str]:
    from wordfreq import top_n_list

    listed = top_n_list("en", WORDS)
    return [word for word in listed if word.isascii() and word.isalpha() and len(word) > 1]


def write_table(words: list[str], encode: Callable[[list[str]], np.ndarray]) -> None:
    """`words` stand in order of frequency. Centre their vectors and keep the main components."""
    vectors = encode(words)
    vectors = vectors - vectors.mean(axis=0)
    _, components = np.linalg.eigh(vectors.T @ vectors)
    vectors = unit_rows(vectors @ components[:, : -DIMENSIONS - 1 : -1])
    kept = sorted((stem, rank) for rank, word in enumerate(words) for stem in terms([word]))
    stems, ranks = [stem for stem, _ in kept], np.array([rank for _, rank in kept], np.int32)
    has_vector = np.array([stem not in ONLY_THEMSELVES for stem in stems])
    table = (SCALE * vectors[ranks] * has_vector[:, None]).round()
    np.savez_compressed(
        ENGLISH_VECTORS,
        words=np.frombuffer(" ".join(words[rank] for rank in ranks).encode(), np.uint8),
        stems=np.frombuffer(" ".join(stems).encode(), np.uint8),
        ranks=ranks,
        vectors=table.astype(np.int8),
    )


def main() -> None:
    from sentence_transformers import SentenceTransformer

    write_table(common_words(), SentenceTransformer(ENCODER).encode)


if __name__ == "__main__":
    main()
