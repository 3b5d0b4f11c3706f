"""Fit what a sentence is worth to an editor, and which earlier sentences it needs."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from contentmodels.io.modelfile import write_state
from contentmodels.learners import Trees
from contentmodels.summarization.learning.editor import WEIGHTS_FILE, Editor
from contentmodels.summarization.sentences import needs, worth
from contentmodels.summarization.task import Task
from scripts import tables
from scripts.corpora.extracts import EXTRACTS, REFERENCES, Labelled, extracts, references

LABELLED_SENTENCES = 12  # of an extract's article; what the later ones lean on is not labelled
COMPANIONS = 12  # the most earlier sentences that a sentence is shown with, one at a time
COREFERRING = ("pronoun", "definite", "demonstrative", "name")
BOOSTING = {"feature_fraction": 0.5, "lambda_l2": 10, "max_bin": 31, "seed": 0}


def fit_worth(articles: Sequence[Labelled]) -> Trees:
    x = np.vstack([worth.features(Task.of(one.document)) for one in articles])
    y = [one.worth_of(i) for one in articles for i in range(len(one.document.sentences))]
    return Trees.fit(
        x, np.array(y), rounds=120, depth=3, objective="cross_entropy", learning_rate=0.08,
        min_data_in_leaf=30, **BOOSTING,
    )  # fmt: skip


def situations(text: Labelled, i: int) -> Iterator[tuple[set[int], float]]:
    """What a reader of sentence i may have seen: sentence 0, alone or with one other. Weighted."""
    yield {0}, 1
    if not text.extract:  # an extract's labels hold only for a reader of sentence 0
        yield set(), 1
    supplying = {max(sources) for sources in text.leans.get(i, ()) if max(sources) < i}
    others = set(range(max(i - COMPANIONS, 1), i)) - supplying
    for group in (supplying, others):
        for j in sorted(group):
            yield {0, j}, 1 / len(group)


def fit_needs(texts: Sequence[Labelled]) -> Trees:
    """Fit the labels by likelihood, with P(stranded) = 1 - exp(-Σ rates of unmet needs)."""
    x, unmet, stranded, weights = [], [], [], []
    for text in texts:
        task = Task.of(text.document)
        for i in range(min(len(task), LABELLED_SENTENCES) if text.extract else len(task)):
            found = list(task.readability.needs.unweighed(i))
            if not text.extract:  # coreference tells nothing of connectives, or of context
                found = [(one, row) for one, row in found if one.form in COREFERRING]
            for seen, weight in situations(text, i):
                own = [
                    len(x) + n for n, (one, _) in enumerate(found) if seen.isdisjoint(one.sources)
                ]
                if own:
                    unmet.append(own)
                    stranded.append(text.is_stranded(i, seen))
                    weights.append(weight)
            x += [row for _, row in found]
    starts = np.cumsum([0, *map(len, unmet)])
    holds = sparse.csr_array(
        (np.ones(starts[-1]), np.concatenate(unmet), starts), (len(unmet), len(x))
    )

    def objective(scores: np.ndarray, _: object) -> tuple[np.ndarray, np.ndarray]:
        rates = np.exp(scores)
        total = holds @ rates
        slope = np.where(stranded, -1 / np.expm1(total), 1)
        # The second value bounds the curvature, as for a Poisson count.
        return rates * (holds.T @ (weights * slope)), rates * (holds.T @ weights)

    return Trees.fit(
        np.array(x), np.zeros(len(x)), rounds=150, depth=4, objective=objective, learning_rate=0.15,
        min_data_in_leaf=40, max_delta_step=1, **BOOSTING,
    )  # fmt: skip


def fit(articles: Sequence[Labelled], texts: Sequence[Labelled]) -> Editor:
    return Editor(fit_worth(articles), fit_needs([*articles, *texts]))


def main() -> None:
    data = tables.parser(__doc__).parse_args().data
    if not (tables.present(data, EXTRACTS) and tables.present(data, REFERENCES)):
        raise SystemExit("The shipped weights need both of their corpora.")
    fitted = fit(extracts(data, "train", "dev"), references(data, "train"))
    state = {
        "worth": fitted.worth.to_state() | {"features": worth.FEATURES},
        "needs": fitted.needs.to_state() | {"features": needs.FEATURES},
    }
    write_state(WEIGHTS_FILE, "editor", state)


if __name__ == "__main__":
    main()
