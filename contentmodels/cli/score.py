"""contentmodels score"""

from typing import Any

from contentmodels.cli import groups, options


def _describe(score: Any) -> str:
    line = f"{score:.3f} (log-probability {score.log_probability:.1f})"
    weakest = f"; {score.weakest_join}" if score.weakest_join else ""
    return f"{line}\ncoherence {score.coherence:.2f}{weakest}"


def run(
    inputs: options.Inputs,
    *,
    model: groups.Model,
    method: options.OrderMethod = None,
    language_model: options.LanguageModel = None,
    printing: groups.Results,
    batch: groups.Batch,
) -> None:
    """Rate each text's order (0.5 is a shuffle), and catch repeats, cut-off and stray text."""
    results = batch.apply(model, "score", inputs, method=method, language_model=language_model)
    printing.show(results, describe=_describe)
