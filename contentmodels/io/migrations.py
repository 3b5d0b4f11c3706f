"""Bring what an older release stored up to the present format, one version at a time."""

from collections.abc import Callable
from typing import Any

State = dict[str, Any]

_READ_SURFACES = ("learned", "classifier", "coverage")


def migrate(state: State) -> State:
    """Change `state` in place, and return it."""
    for step in _STEPS[state["format_version"] - 1 :]:
        step(state)
    return state


def _from_version_1(state: State) -> None:
    if state["kind"] == "domain":
        evidence = state["ordering"]["evidence"]
        for hmm in [state["content"]["hmm"], *(evidence["hmms"] if evidence else [])]:
            _name_emissions(hmm)
        if evidence:  # in version 1, the HMM that users see was also the ensemble's first
            evidence["hmms"].insert(0, state["content"]["hmm"])
        state["ordering"] = _named_ordering(state["ordering"])
        state["content"]["topics"] = None  # they are found on loading, so one limit serves all
        state["norms"] |= {"least_evidence": 0.05, "adds_digression": True}


def _name_emissions(hmm: State) -> None:
    """Version 1 told the paper's emissions from the default ones by whether δ was null."""
    counts, delta = hmm.pop("bigrams"), hmm.pop("emission_delta")
    if delta is None:
        hmm["emissions"] = {"interpolated_bigrams": {"counts": counts}}
    else:
        hmm["emissions"] = {"additive_bigrams": {"counts": counts, "delta": delta}}


def _named_ordering(old: State) -> State:
    """Version 1 told an orderer's kind by its null parts, and knew terms and inputs by place."""
    baselines = {"position": old["regression"], "lapata": old["lapata"], "bigram": old["bigram"]}
    if old["stack"] is None:
        return {"kind": "paper", "baselines": baselines}
    terms = ["states", "position"]
    inputs = {"sentence_cues": ["form"], "pair_cues": ["cohesion", "dates"], "terms": terms}
    stack = {
        "network": old["stack"]["network"] | {"inputs": inputs},
        "term_weights": {},
        "blend": dict(zip(["network", "terms"], old["stack"]["blend"], strict=True)),
    }
    if (evidence := old["evidence"]) is None:
        return {"kind": "general", "baselines": baselines, "stack": stack}
    stack["term_weights"] = dict(zip(terms, old["stack"]["trust"], strict=True))
    learned = {"states": {"hmms": evidence["hmms"]}, "position": evidence["position"]}
    return {"kind": "domain", "baselines": baselines, "stack": stack, "terms": learned}


def _from_version_2(state: State) -> None:
    """Give each kind of model the parts that version 3 added."""
    if state["kind"] == "domain" and "stack" in state["ordering"]:
        inputs = state["ordering"]["stack"]["network"]["inputs"]
        if "continuity" in (names := list(inputs["pair_cues"])):  # only its first part is frozen
            at = names.index("continuity")
            inputs["pair_cues"] = [*names[:at], "meetings", "nearness", *names[at + 1 :]]


def _from_version_3(state: State) -> None:
    """Mark all that has weights for a definition which is now in `frozen/`."""
    state.get("tokenisation", {})["frozen"] = True
    if state["kind"] == "summarizer" and state["settings"]["method"] in _READ_SURFACES:
        state["learned"]["frozen"] = True
    if state["kind"] == "domain":
        if centres := state["content"]["hmm"]["emissions"].get("stem_centres"):
            centres["space"]["frozen"] = True
        if taught := state["content"]["hmm"].get("taught"):
            taught["regression"]["is_frozen"] = True
        if scorer := state["summaries"]["scorer"]:
            scorer["frozen"] = True
        if stack := state["ordering"].get("stack"):
            stack["network"]["inputs"]["word_cues"] = ["cue words and classes"]


_STEPS: list[Callable[[State], None]] = [_from_version_1, _from_version_2, _from_version_3]
