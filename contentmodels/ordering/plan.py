"""A writer's plan: some of a model's topics, in the order in which they are to come."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from contentmodels.errors import SettingError
from contentmodels.ordering.orderer import Orderer

PlanLike: TypeAlias = str | Iterable[str] | None


def planned_topics(orderer: Orderer, plan: PlanLike) -> list[int]:
    """Take a list of names, or one string with commas between them."""
    names = plan.split(",") if isinstance(plan, str) else () if plan is None else plan
    if not isinstance(names, Iterable):
        raise SettingError(f"A plan is a list of topics' names, not {type(plan).__name__}.")
    names = [name for name in names if name != ""]
    if names and orderer.is_general:
        raise SettingError("The general model knows no topics to plan with. Train a model.")
    topics = [orderer.model.topics_.index(name) for name in names]
    if len(set(topics)) < len(topics):
        raise SettingError("The plan names a topic twice. Give each topic one place.")
    return topics


def planned_pairs(plan: list[int], topics: np.ndarray) -> np.ndarray:
    """(n, n): true where the plan has i's topic before j's. `topics` has each sentence's."""
    places = np.array([plan.index(topic) if topic in plan else np.nan for topic in topics])
    return places[:, None] < places
