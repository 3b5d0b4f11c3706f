"""Fit the weights by which `brief` merges two groups of articles, and print them.

They belong in `WEIGHTS`, in briefing/grouping.py. The examples are the merges that come into
question while the inputs are grouped, so grouping and fitting take turns.
"""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import LogisticRegression

from contentmodels.briefing import grouping
from contentmodels.briefing.profiles import Profiles
from scripts import tables
from scripts.corpora.stories import tuning_inputs

TURNS = 3
IN_QUESTION = -1.2  # log-odds


def merges(profiles: Profiles, stories: np.ndarray) -> Iterator[list[float]]:
    """For each group's best match: the features, the share of true pairs, and what is at stake."""
    seen = set()
    for labels in (np.arange(len(stories)), *grouping.merge_rounds(profiles, 0)):
        groups = grouping.GroupMeans(profiles, labels)
        first, second, features = groups.features(np.unique(labels))
        odds = features @ list(grouping.WEIGHTS.values())
        best_first = np.argsort(-odds)[: np.sum(odds > IN_QUESTION)]
        for pair in best_first[np.unique(first[best_first], return_index=True)[1]]:
            a, b = stories[labels == first[pair]], stories[labels == second[pair]]
            if (key := frozenset([(first[pair], len(a)), (second[pair], len(b))])) not in seen:
                seen.add(key)
                yield [*features[pair], np.mean(a[:, None] == b), 1 / (1 / len(a) + 1 / len(b))]


def main() -> None:
    kinds = [
        (
            weight / sum(map(len, inputs)),
            [(Profiles.of([a for a, _ in one]), np.array([s for _, s in one])) for one in inputs],
        )
        for weight, inputs in tuning_inputs(tables.parser(__doc__).parse_args().data)
    ]
    for _ in range(TURNS):
        rows = np.array(
            [[*row, weight] for weight, inputs in kinds for one in inputs for row in merges(*one)]
        )
        features, share, weights = rows[:, :-3], rows[:, -3], rows[:, -2] * rows[:, -1]
        fitted = LogisticRegression(C=np.inf, fit_intercept=False, max_iter=1000).fit(
            np.vstack([features, features]),
            np.repeat([1, 0], len(rows)),
            np.concatenate([weights * share, weights * (1 - share)]),
        )
        grouping.WEIGHTS.update(
            zip(grouping.WEIGHTS, fitted.coef_[0].round(2).tolist(), strict=True)
        )
        print(grouping.WEIGHTS)


if __name__ == "__main__":
    main()
