"""Coverage (Gillick and Favre 2009): hold the greatest weight of distinct concepts.

A concept's weight is learned: it is the number of human summaries expected to hold it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from scipy import sparse

from contentmodels.documents import day_of
from contentmodels.frozen import summaries as frozen
from contentmodels.io.modelfile import State
from contentmodels.learners import Trees
from contentmodels.summarization.learning.examples import Example, no_overlap
from contentmodels.summarization.methods.coverage.concepts import FEATURES, Concepts
from contentmodels.summarization.search import Problem
from contentmodels.summarization.selection import Choice, Selection, leaning_reasons, ranking
from contentmodels.summarization.sentences.flaws import Flaw
from contentmodels.summarization.settings import SummarySettings
from contentmodels.summarization.task import NARROW_QUERY, Task
from contentmodels.text.vectors import count_matrix, over_maximum, unit_vectors

WORD_WEIGHT = 0.05  # of a single word, beside a pair of the same predicted weight
PRIOR_WEIGHT = 0.1
QUERY_WEIGHT = 1.0
ESSENTIAL_WEIGHT = 2.0  # of the main event and of the latest toll, in average sentences
NEED_LOSS = 0.9  # likewise, times the square of an unmet need's rate, so that doubts cost little
LEAD_WEIGHT = 0.5  # likewise, of having some article's lead
SECOND_LEAD_LOSS = 0.3  # likewise, for each two leads that tell the main event
PARALLEL_LOSS = 1.2  # likewise, for each two sentences from parallel reports
DETAIL_LOSS = 0.7  # likewise, for a sentence from far down in one of those

_OPENING, _DEEP = 3, 15  # sentences
_ALIKE = 0.2  # the cosine of two openings' terms, from which they are surely on one event
_CANDIDATES = 150  # sentences whose concepts are weighed, or more if the budget needs them
_MAX_CANDIDATES = 1500
_SHORTLIST = 80  # of those, the sentences that the search chooses among
_MAX_ESSENTIAL = 14  # sentences for the main event, and as many for the latest toll
_TYPICAL_WORDS = 25

_BASE_RATE = -4.0  # the log of a concept's chance to be in a 100-word summary, before learning
_TRAINING_CONCEPTS = 1500  # about this many are drawn from each example
_MAX_TRAINING_CONCEPTS = 600_000


@dataclass(frozen=True)
class ConceptWeights:
    trees: Trees
    is_frozen: bool = False  # a file of format 1 to 3 has further features

    def to_state(self) -> State:
        return self.trees.to_state() | {"frozen": self.is_frozen}


@dataclass(frozen=True)
class WeighedCandidates:
    """The `candidates` of a task as a coverage problem, and each sentence's score and reasons."""

    candidates: np.ndarray
    problem: Problem
    scores: np.ndarray
    reasons: dict[str, np.ndarray]
    mean_weight: float  # of the concepts of an average candidate

    def choose(self, task: Task, problem: Problem) -> Choice:
        """Solve `problem`, which is this one or an extension of it, and use up any room left."""
        wanted = [np.isin(self.candidates, sentences) for sentences in task.essentials]
        problem = problem.with_concepts(wanted, [ESSENTIAL_WEIGHT * self.mean_weight] * len(wanted))
        if not _sought(task).any():  # a summary needs some sentence to open it
            problem = problem.with_concepts(
                [task.position[self.candidates] == 0], [LEAD_WEIGHT * self.mean_weight]
            )
        selection = Selection(task)
        selection.take_answer()
        chosen = selection.take_best(self.candidates, problem, self.scores)
        return Choice(chosen, self.scores, self.reasons | leaning_reasons(task, chosen))


def summarize(task: Task, settings: SummarySettings) -> Choice:
    task = task.with_retold()
    weighing = weigh(task, settings.learned("coverage"), settings.prior_weight)
    return weighing.choose(task, weighing.problem)


def weigh(
    task: Task,
    learned: ConceptWeights,
    prior_weight: float | None = None,
    include: Sequence[int] = (),
) -> WeighedCandidates:
    concepts = Concepts(task)
    essential = [i for one in task.essentials for i in one[:_MAX_ESSENTIAL] if _is_sound(task, i)]
    wanted = np.array([*include, *essential], int)
    if not len(concepts):
        candidates, weights = wanted, np.zeros(0)
    else:
        candidates = np.union1d(_candidates(task, concepts), wanted)
        weights = _concept_weights(concepts, np.unique(concepts.holds[candidates].indices), learned)
        if task.novelty:  # a known word or phrase is worth nothing; "in Cairo" only links them
            weights[concepts.found_in(task.novelty.told.stems) & concepts.is_content] = 0
    reasons = {"concepts": concepts.holds @ weights}
    mean_weight = (
        reasons["concepts"][candidates].mean() if len(candidates) and weights.any() else 1.0
    )
    if task.relevance.matches.any():
        reasons["relevance"] = mean_weight * QUERY_WEIGHT * _query_bonus(task)
    if task.content_prior is not None:
        share = PRIOR_WEIGHT if prior_weight is None else prior_weight
        reasons["content prior"] = share * reasons["concepts"] * task.prior_excess
    if not task.budget.in_words:  # or the longest sentences would always win
        reasons["length"] = (
            -0.5 * mean_weight * np.maximum(task.candidates.n_words / _TYPICAL_WORDS - 1, 0)
        )
    total = np.sum(list(reasons.values()), axis=0)
    scores = total / np.maximum(task.costs, 1)
    densest = candidates[
        ranking(scores[candidates])[: max(_SHORTLIST, 4 * _expected_sentences(task))]
    ]
    candidates = np.union1d(densest, wanted)
    selection = Selection(task)
    selection.take_answer()
    weights[concepts.holds[list(selection.chosen)].indices] = 0
    problem = selection.problem(candidates, (total - reasons["concepts"])[candidates])
    is_lead = (task.position[candidates] == 0) & np.isin(candidates, task.event.main_sentences)
    parallel = _parallel(task, candidates)
    retelling = SECOND_LEAD_LOSS * np.outer(is_lead, is_lead) + PARALLEL_LOSS * parallel
    depth = (
        np.minimum(task.position[candidates] / _DEEP, 1)
        * parallel.sum(axis=1)
        / max(len(parallel), 1)
    )
    problem = replace(
        problem,
        holds=sparse.csr_array(concepts.holds[candidates]),
        weights=weights,
        bonus=problem.bonus - mean_weight * DETAIL_LOSS * depth,
        losses=mean_weight
        * NEED_LOSS
        * problem.losses**2
        * (1 - _sought(task)[candidates[problem.owners]]),
        clashes=problem.clashes + mean_weight * retelling,
    )
    return WeighedCandidates(candidates, problem, scores, reasons, float(mean_weight))


def _parallel(task: Task, sentences: np.ndarray) -> np.ndarray:
    """From 0 to 1, how surely each two sentences are from parallel reports.

    Those open alike, and tell the same things in other words. A story of several days has none.
    """
    days = {day_of(one.date) for one in task.documents}
    if len(days) > 1 or not len(sentences) or _sought(task).any():
        return np.zeros((len(sentences), len(sentences)))
    sources, source = np.unique(task.candidates.source[sentences], return_inverse=True)
    documents = [task.documents[n] for n in sources]
    has_term = count_matrix([list(chain(*one.terms[:_OPENING])) for one in documents])[0].sign()
    vectors = unit_vectors(has_term, np.ones(has_term.shape[1]))
    alike = np.minimum((vectors @ vectors.T).toarray() / _ALIKE, 1)
    np.fill_diagonal(alike, 0)
    return alike[np.ix_(source, source)]


def _expected_sentences(task: Task) -> int:
    return task.word_limit // _TYPICAL_WORDS if task.budget.in_words else task.budget.limit


def _query_bonus(task: Task) -> np.ndarray:
    """A query that the whole text is about moves little. One that few sentences answer decides.

    The first term shares out the summary's room by relevance; the second grows as matches thin out.
    """
    sharp = task.relevance.scores**2
    return sharp / sharp.sum() * max(_expected_sentences(task), 1) + 3 * _sought(task)


def _sought(task: Task) -> np.ndarray:
    """From 0 to 1, how far each sentence is one of the few that a narrow query looks for."""
    # Many sentences have some word that is faintly like the query's, so only its own words count.
    narrowness = max(1 - (task.relevance.stem_scores > 0).mean() / NARROW_QUERY, 0)
    return narrowness * over_maximum(task.relevance.scores)


def _candidates(task: Task, concepts: Concepts) -> np.ndarray:
    """The sound sentences that a rough weighing puts first."""
    density = concepts.holds @ concepts.document_share**1.5 / np.maximum(task.candidates.n_words, 1)
    rough = density / density.max() + 0.3 / (1 + task.position)
    if task.relevance.matches.any():
        rough += QUERY_WEIGHT * _query_bonus(task)
    wanted = min(max(_CANDIDATES, 5 * _expected_sentences(task)), _MAX_CANDIDATES)
    found: dict[str, int] = {}
    for i in ranking(rough):
        if _is_sound(task, i):
            found.setdefault(task.candidates.fingerprint(i), i)
            if len(found) == wanted:
                break
    return np.array(list(found.values()), int)


def _is_sound(task: Task, i: int) -> bool:
    """Tell whether a sentence fits the budget, is whole, and is current."""
    fits = task.allowed[i] and task.costs[i] <= task.budget.limit
    return fits and task.form(i) == Flaw.NONE and not task.event.is_outdated(i)


def _concept_weights(concepts: Concepts, wanted: np.ndarray, learned: ConceptWeights) -> np.ndarray:
    weights = np.zeros(len(concepts))
    x = concepts.features(wanted, learned.is_frozen)
    weights[wanted] = np.exp(_BASE_RATE + learned.trees.predict(x))
    return weights * np.where(concepts.pair, 1, WORD_WEIGHT)


def fit(examples: Sequence[Example], random_state: int) -> ConceptWeights:
    """Poisson regression from a concept's features to the share of references that hold it."""
    random = np.random.default_rng(random_state)
    quota = min(_TRAINING_CONCEPTS, _MAX_TRAINING_CONCEPTS / len(examples))
    samples = [_sample(example, quota, random) for example in examples]
    x, y, weight, offset = (np.concatenate(part) for part in zip(*samples, strict=True))
    if not y.any():
        raise no_overlap()
    trees = Trees.fit(
        x,
        y,
        weight=weight,
        offset=offset,
        rounds=150,
        depth=5,
        objective="poisson",
        poisson_max_delta_step=0.1,
        learning_rate=0.1,
        feature_fraction=0.4,
        min_data_in_leaf=min(100, len(y) // 50 + 1),
        lambda_l2=10,
        max_bin=63,
        seed=random_state % 2**31,
    )
    return ConceptWeights(trees)


def _sample(example: Example, quota: float, random: np.random.Generator) -> tuple[np.ndarray, ...]:
    """Draw concepts, favouring those that recur or are in a reference.

    Return their features, targets, weights (the inverse of each one's chance) and offsets.
    """
    concepts = Concepts(example.task)
    if not len(concepts):
        return np.zeros((0, len(FEATURES))), np.zeros(0), np.zeros(0), np.zeros(0)
    held = np.mean([concepts.found_in(one.stems) for one in example.references], axis=0)
    preference = np.where(concepts.holds.sum(axis=0) > 1, 1, np.where(held > 0, 0.3, 0.08))
    chance = np.minimum(preference * quota / preference.sum(), 1)
    drawn = np.flatnonzero(random.random(len(chance)) < chance)
    hundreds = max(example.reference_length, 1) / 100
    offset = np.full(len(drawn), _BASE_RATE + np.log(hundreds))
    features = concepts.features(drawn).astype(np.float32)
    return features, held[drawn], 1 / chance[drawn] / max(hundreds, 1), offset


def restore(state: State) -> ConceptWeights:
    width = len(FEATURES) + frozen.MORE_OF_COVERAGE * bool(state["frozen"])
    return ConceptWeights(Trees.from_state(state, width), bool(state["frozen"]))
