"""The order that sentences state themselves: by numbered steps, and by times where they narrate.

A reader takes a broken one for a plain error, so the search obeys these. But a news lead and
background are rightly out of time order, and learned weights tell when that is likely.
"""

from collections.abc import Sequence

import numpy as np

from contentmodels.english.figures.steps import opening_number
from contentmodels.english.reading import SentenceReading
from contentmodels.learners import sigmoid
from contentmodels.ordering.evidence.chronology import (
    KINDS,
    earlier,
    in_time_order,
    opens_with_time,
)
from contentmodels.ordering.search.constraints import Constraints

_LEAD = "the later may be a lead"
# Logistic weights for "the sentence with the earlier time stands first", which
# `scripts/models/ordering_constants.py` fits.
NARRATION_WEIGHTS = {
    "bias": 7.26,
    "share with such a time": 0.28,
    "share with a speaker": -1.52,
    "log sentences": -0.48,
    "mean log length": -1.62,
    "the later is longer": -0.56,
    _LEAD: -3.22,
    "clock": -0.24,
    "counted": -0.07,
    "relative": 0.14,
}
LEAST_NARRATION = 0.75  # the chance from which a time order is obeyed
_LEAD_LENGTH = np.log(1.3)  # a news lead sums up, and is so much longer than the median


def narration_features(readings: Sequence[SentenceReading], logits: np.ndarray) -> dict:
    """For i with an earlier time than j: named signs that it stands first, each (n, n) or a number.

    `logits` are the log-odds of i before j by all other evidence.
    """
    kinds = [{time.kind for time in one.times} for one in readings]
    has = {kind: np.array([kind in own for own in kinds]) for kind in KINDS}
    both = {kind: np.outer(holders, holders) for kind, holders in has.items()}
    opens = np.array(list(map(opens_with_time, readings)))
    lengths = np.log([1 + len(one.tokens) for one in readings])
    may_lead = (logits.sum(axis=1) > 0) & (lengths == lengths.max()) & ~opens
    return {
        "bias": 1.0,
        "share with such a time": np.max([both[k] * has[k].mean() for k in KINDS], axis=0),
        "share with a speaker": np.mean([bool(one.speakers) for one in readings]),
        "log sentences": np.log(len(readings)),
        "mean log length": lengths.mean(),
        "the later is longer": lengths - lengths[:, None],
        _LEAD: may_lead & (lengths > np.median(lengths) + _LEAD_LENGTH),
        **{kind: both[kind] for kind in ("clock", "counted", "relative")},
    }


def _by_numbers(readings: Sequence[SentenceReading]) -> np.ndarray:
    """Also, "Then" comes after "First" and before "Finally"."""
    numbers = list(map(opening_number, readings))
    numbered = earlier(numbers) > 0
    steps = np.array([own[0].values.get("step", 0) if own else 0 for own in numbers])
    if steps.any():
        goes_on = [any(r.key == "sequel" and not r.start for r in x.references) for x in readings]
        sequel = np.array(goes_on) & (steps == 0)
        numbered |= np.outer(steps == 1, sequel) | np.outer(sequel, steps == np.inf)
    return numbered


def stated_order(
    readings: Sequence[SentenceReading], logits: np.ndarray, leans: np.ndarray
) -> np.ndarray:
    """Return (n, n): true where the sentences say that i comes before j. Numbers outrank times.

    A lead that is let off comes before the events that it sums up.
    Where times would leave only a sentence that `leans` to open, one that does not is let off.
    """
    timed = in_time_order(readings)
    if timed.any():
        features = narration_features(readings, logits)
        margin = np.asarray(sum(w * features[name] for name, w in NARRATION_WEIGHTS.items()))
        narrates = sigmoid(margin) >= LEAST_NARRATION
        but_for_lead = (
            sigmoid(margin - NARRATION_WEIGHTS[_LEAD] * features[_LEAD]) >= LEAST_NARRATION
        )
        timed = (timed & narrates) | (timed & but_for_lead & ~narrates).T
        could = [i for i in np.flatnonzero(~leans).tolist() if not opens_with_time(readings[i])]
        if could and timed[:, ~leans].any(axis=0).all():
            timed[:, max(could, key=logits.sum(axis=1).__getitem__)] = False
    return Constraints.of_runs(len(readings)).adding(_by_numbers(readings)).adding(timed).must
