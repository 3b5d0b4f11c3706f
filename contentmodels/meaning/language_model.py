"""The optional language model, which tells how well one sentence predicts another."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from contentmodels.errors import SettingError
from contentmodels.io.modelfile import PathName
from contentmodels.meaning.pretrained import Pretrained, quiet_transformers

LanguageModelLike: TypeAlias = PathName | Callable[[str, list[str]], Any]

CONTEXT_TOKENS = 48  # the last of the earlier sentence
SEQUEL_TOKENS = 12  # the first of the later one; the rest depend little on what came before
_SEQUELS_IN_A_PASS = 16
_DECIMALS = 2  # scores differ a little with the batch, which must not break a tie


class LanguageModel(Pretrained):
    """A causal language model, or a function from a context and its sequels to log-probabilities.

    The context is one sentence, or "" for the start of a text.
    """

    role = "language model"
    own_forms = "or a function from a sentence and a list of sequels to their log-probabilities"

    def _open(self, name: str, **options: bool) -> Any:
        transformers = quiet_transformers()
        config = transformers.AutoConfig.from_pretrained(name, **options)
        if not any(
            kind.endswith(("CausalLM", "LMHeadModel")) for kind in config.architectures or ()
        ):
            raise ValueError("it is no causal language model, as openai-community/gpt2 is.")
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
        return tokenizer, transformers.AutoModelForCausalLM.from_pretrained(name, **options)

    def log_probabilities(self, context: str, sequels: list[str]) -> np.ndarray:
        """(sequels,): log p(sequel | context), in nats."""
        with self._lock:
            if self.is_named:
                starts = range(0, len(sequels), _SEQUELS_IN_A_PASS)
                parts = (sequels[start : start + _SEQUELS_IN_A_PASS] for start in starts)
                given = [x for one in parts for x in _log_probabilities(self.network, context, one)]
            else:
                given = self.network(context, sequels)
        logs = np.asarray(given, float)
        if logs.shape != (len(sequels),) or not np.isfinite(logs).all():
            raise SettingError(
                f"For {len(sequels)} sequels the language model gave an array of shape "
                f"{logs.shape}. It must give one finite log-probability for each."
            )
        return logs.round(_DECIMALS)


def _log_probabilities(opened: tuple[Any, Any], context: str, sequels: list[str]) -> Any:
    """One pass serves all sequels: under a block mask, each sees only the context and itself."""
    import torch

    tokenizer, network = opened

    def ids(text: str) -> list[int]:
        return tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"]

    start = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
    shared = [start, *ids(context)[-CONTEXT_TOKENS:]]
    wanted = [ids(" " * bool(context) + one)[:SEQUEL_TOKENS] for one in sequels]
    tokens, blocks, places = list(shared), [0] * len(shared), list(range(len(shared)))
    predictors = []  # for each sequel's tokens, the rows of the logits that predict them
    for number, row in enumerate(wanted, 1):
        fed, first = row[:-1], len(tokens) - len(shared) + 1
        predictors.append([0, *range(first, first + len(fed))][: len(row)])
        tokens += fed
        blocks += [number] * len(fed)
        places += range(len(shared), len(shared) + len(fed))
    block = torch.tensor(blocks)
    sees = ((block[:, None] == block) | (block == 0)).tril()
    with torch.inference_mode():
        logits = network(
            torch.tensor([tokens]),
            attention_mask=torch.where(sees, 0.0, -torch.inf).to(network.dtype)[None, None],
            position_ids=torch.tensor([places]),
            logits_to_keep=len(tokens) - len(shared) + 1,
        ).logits[0]
        logs = logits.float().log_softmax(-1)
    return [logs[rows, row].sum().item() for rows, row in zip(predictors, wanted, strict=True)]
