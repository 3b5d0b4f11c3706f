"""Rebuild the table on finding domains, from the test splits. One column needs an encoder."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import silhouette_score, v_measure_score
from sklearn.preprocessing import normalize

import contentmodels as cm
from contentmodels.evaluation.figures import measure
from contentmodels.meaning.encoder import Encoder
from scripts import tables
from scripts.corpora.ordering import CNN, REUTERS

ENCODER = "Xenova/all-MiniLM-L6-v2"
DRAWS = 10
UNEQUAL = 250, 100, 50, 30, 20, 15, 12, 10
DESKS = "business", "crime", "disaster", "politics"
OTHER_KINDS = "ntsb", "nips", "earthquakes", "accidents"
MOST_GROUPS = 12

Mixture = list[list[str]]  # each true domain's texts


def mixtures(data: Path) -> Iterator[tuple[str, list[Mixture]]]:
    random = np.random.default_rng(0)

    def texts(name: str) -> list[str]:
        return [one.text for one in cm.read_documents(data / "ordering" / name / "test.jsonl")]

    def drawn(kinds: Mixture, sizes: tuple[int, ...]) -> list[Mixture]:
        """A domain that is too small for its size gives all that it has."""
        return [
            [
                random.permutation(kinds[kind])[:size].tolist()
                for kind, size in zip(random.permutation(len(kinds)), sizes, strict=False)
            ]
            for _ in range(DRAWS)
        ]

    news = list(map(texts, CNN + REUTERS))
    yield "eight domains, 45 articles each", drawn(news, (45,) * 8)
    yield "eight, from 10 articles to as many as 250", drawn(news, UNEQUAL)
    yield "three, of up to 250, 40 and 12", drawn(news, (250, 40, 12))
    broad = cm.read_documents(data / "topics" / "newsdiscourse" / "test.jsonl")
    desks = [[one.text for one in broad if one.fields["domain"] == desk] for desk in DESKS]
    yield "four broad desks, 35 each", drawn(desks, (35,) * 4)
    yield "one domain", [[kind] for kind in [*news, *map(texts, OTHER_KINDS)]]


def ours(texts: list[str], encoder: Encoder | None = None) -> np.ndarray:
    labels = np.zeros(len(texts), int)
    for number, domain in enumerate(cm.domains(texts, encoder=encoder)):
        labels[list(map(int, domain.documents))] = -1 if domain.name == "other" else number
    return labels


def k_means(texts: list[str], count: int) -> tuple[np.ndarray, np.ndarray]:
    """TF-IDF, LSI and k-means: with the count that has the best silhouette, and with `count`."""
    weights = TfidfVectorizer(sublinear_tf=True, stop_words="english", min_df=2)
    vectors = normalize(
        TruncatedSVD(40, random_state=0).fit_transform(weights.fit_transform(texts))
    )
    cuts = [
        KMeans(k, n_init=3, random_state=0).fit_predict(vectors) for k in range(1, MOST_GROUPS + 1)
    ]
    return max(cuts[1:], key=lambda cut: silhouette_score(vectors, cut)), cuts[count - 1]


def finding_table(data: Path) -> list[list]:
    encoder = Encoder.of(ENCODER) if find_spec("onnxruntime") else None
    methods = ["`domains`", "k-means, by silhouette", "k-means, told the number"]
    rows: list[list] = [
        ["archive", *methods, *["`domains --encoder`"] * bool(encoder), "in `other`"]
    ]
    for name, draws in mixtures(data):
        scores, strays = [], []
        for mixture in draws:
            texts = [text for kind in mixture for text in kind]
            truth = np.repeat(np.arange(len(mixture)), list(map(len, mixture)))
            found = [ours(texts), *k_means(texts, len(mixture))]
            found += [ours(texts, encoder)] if encoder else []
            strays.append(np.mean(found[0] < 0))
            if len(mixture) == 1:  # did it stay whole?
                scores.append([len(set(labels) - {-1}) == 1 for labels in found])
            else:
                scores.append([v_measure_score(truth, labels) for labels in found])
        figures = [measure("", "", column) for column in np.transpose(scores)]
        rows.append([name, *figures, f"{np.mean(strays):.1%}"])
    return rows


def main() -> None:
    data = tables.parser(__doc__).parse_args().data
    needed = [f"ordering/{name}" for name in CNN + REUTERS + OTHER_KINDS] + ["topics/newsdiscourse"]
    if all(tables.present(data, corpus) for corpus in needed):
        header, *rows = finding_table(data)
        tables.publish("finding-domains", tables.table(header, rows))


if __name__ == "__main__":
    main()
