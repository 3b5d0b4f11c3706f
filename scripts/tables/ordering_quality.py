"""Whether an order keeps the meaning, its confidence is honest, and `coherence` is people's."""

import re
from collections import defaultdict
from itertools import permutations
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

import contentmodels as cm
from contentmodels.evaluation.figures import measure
from contentmodels.metrics.order import kendall_tau
from contentmodels.ordering.doubts import LEAST_CLEAR_SCORE
from contentmodels.ordering.evidence.nearness import cosines
from contentmodels.ordering.tasks import agreement
from scripts import tables
from scripts.corpora.cues import facts
from scripts.models import reliability


def keeps_meaning(facts: cm.Document, order: list[int]) -> bool:
    return all(order.index(a) < order.index(b) for a, b in facts.fields["before"])


def meaning_table(data: Path) -> list[list]:
    """The general model on the sets of facts that no tuning saw, and on each kind of them."""
    outcomes = defaultdict(list)
    for one in facts("test"):
        result, pairs = cm.order(one), one.fields["before"]
        kept = keeps_meaning(one, result.order)
        shuffles = np.array(list(permutations(result.order)))
        by_chance = np.less(*shuffles[:, pairs].transpose(2, 0, 1)).all(axis=1).mean()
        for kind in (one.fields["kind"], "*all*"):
            outcomes[kind].append(
                (kept, by_chance, kendall_tau(result.order), bool(result.warning))
            )
    outcomes["*all*"] = outcomes.pop("*all*")
    rows = [["kind", "meaning kept", "by chance", "τ", "warned if not kept", "warned if kept"]]
    for kind, found in outcomes.items():
        kept, by_chance, taus, warned = map(np.array, zip(*found, strict=True))
        counts = [f"{part.sum()} of {len(part)}" for part in (kept, warned[~kept], warned[kept])]
        share = measure("", "", kept) if kind == "*all*" else counts[0]
        rows.append([kind, share, f"{by_chance.mean():.2f}", measure("", "", taus), *counts[1:]])
    return rows


def calibration_table(data: Path) -> list[list]:
    """Each kind is calibrated by weights that were fitted on the other kinds alone."""
    kinds = reliability.trials(data)
    rows = [["kind of text", "pairs right", "`score`", "`score` uncalibrated", "warned"]]
    for kind, trials in kinds.items():
        weights = reliability.fit([one for other in kinds if other != kind for one in kinds[other]])
        raw = np.array([agreement(one.before, one.chosen).mean() for one in trials])
        scores = 0.5 + (raw - 0.5) * [one.reliability(weights) for one in trials]
        right = measure("", "", [(1 + kendall_tau(one.chosen)) / 2 for one in trials])
        warned = np.mean(scores < LEAST_CLEAR_SCORE)
        rows.append([kind, right, f"{scores.mean():.3f}", f"{raw.mean():.3f}", f"{warned:.0%}"])
    return rows


def in_one_form(text: str) -> str:
    """Lower-case a text and undo a tokeniser's spaces, so that form cannot tell systems apart."""
    text = text.lower().replace("-lrb-", "(").replace("-rrb-", ")")
    text = re.sub(r"([($]) ", r"\1", re.sub(r"`` ?| ?''", '"', text))
    return re.sub(r" (?=[.,;:?!)%]|n't|'(?:s|re|ve|ll|d|m)\b)", "", text)


def _correlations(rows: list[dict], measured: str, group: str) -> list[float]:
    """Spearman's ρ with the ratings within each group; 0 where a measure is constant."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[group]].append((row[measured], row["rating"]))
    return [spearmanr(pairs)[0] if np.ptp(pairs, axis=0).all() else 0 for pairs in groups.values()]


def coherence_table(data: Path) -> list[list]:
    """Every other article was used in development. This is on the rest."""
    if not tables.present(data, "coherence/summeval"):
        return []
    summaries = cm.read_documents(data / "coherence/summeval/summaries.jsonl")
    articles, rated = sorted({one.fields["article"] for one in summaries})[1::2], []
    for summary in (one for one in summaries if one.fields["article"] in articles):
        text = cm.Document(in_one_form(summary.text))
        score = cm.score(text)
        measures = {
            "`coherence`": score.coherence,
            "`coherence`, on the texts as they came": cm.score(summary).coherence,
            "`score`": float(score),
            "words that neighbours share": cosines(text.terms).diagonal(1).sum() / len(text.terms),
            "fewer sentences": -len(text.sentences),
        }
        rated.append({**summary.fields, "rating": summary.fields["coherence"], **measures})
    return [["Spearman's ρ with the ratings", "within each article", "within each system"]] + [
        [name, *(measure("", "", _correlations(rated, name, by)) for by in ("article", "system"))]
        for name in measures
    ]
