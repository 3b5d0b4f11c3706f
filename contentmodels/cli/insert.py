"""contentmodels insert"""

from typing import Annotated

from typer import Option

from contentmodels.cli import groups, options


def run(
    inputs: options.Inputs,
    *,
    sentence: Annotated[str, Option("--sentence", help="The new sentence.")],
    model: groups.Model,
    language_model: options.LanguageModel = None,
    printing: groups.Results,
    batch: groups.Batch,
) -> None:
    """Find the best place for a new sentence in each text."""
    results = batch.apply(model, "insert", inputs, sentence=sentence, language_model=language_model)
    printing.show(results)
