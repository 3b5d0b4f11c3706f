"""The optional reader, which marks the words of a passage that answer a question."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from contentmodels.errors import SettingError
from contentmodels.io.modelfile import PathName
from contentmodels.meaning.pretrained import Pretrained, quiet_transformers

ReaderLike: TypeAlias = "PathName | Callable[[str, str], str | None] | Reader"

LEAST_MARGIN = -3.0  # by which an answer's logits must exceed those of "no answer"
TOKEN_COST = 0.2  # in logits; a table's cell wants the fact, and not the clause around it
_MAX_TOKENS = 384  # of the question and the passage together
_MAX_ANSWER_TOKENS = 30
_DECIMALS = 3


class Mark(NamedTuple):
    """The answer is `passage[start:end]`. Of two marks, that with the higher `margin` is surer."""

    start: int
    end: int
    margin: float = 0.0


class Reader(Pretrained):
    role = "reader"
    own_forms = "or a function from a question and a passage to the words that answer, or None"

    def _open(self, name: str, **options: bool) -> Any:
        transformers = quiet_transformers()
        model, report = transformers.AutoModelForQuestionAnswering.from_pretrained(
            name, output_loading_info=True, **options
        )
        if report["missing_keys"]:
            raise ValueError("it was not trained to mark answers.")
        return transformers.AutoTokenizer.from_pretrained(name, **options), model.eval()

    def mark(self, question: str, passage: str) -> Mark | None:
        """Return where the answer stands, or None if the passage has none."""
        with self._lock:
            if self.is_named:
                return self._likeliest(question, passage)
            answer = self.network(question, passage)
        if answer is None or answer == "":
            return None
        if not isinstance(answer, str) or answer not in passage:
            raise SettingError(
                f"The reader gave {answer!r}. It must give words of the passage, or None."
            )
        start = passage.index(answer)
        return Mark(start, start + len(answer))

    def _likeliest(self, question: str, passage: str) -> Mark | None:
        tokenizer, model = self.network
        import torch

        options = {"truncation": True, "max_length": _MAX_TOKENS, "return_offsets_mapping": True}
        pair = tokenizer(question, passage, return_tensors="pt", **options)
        offsets = pair.pop("offset_mapping")[0].tolist()
        with torch.inference_mode():
            logits = model(**pair)
        starts, ends = logits.start_logits[0].numpy(), logits.end_logits[0].numpy()
        costs = TOKEN_COST * np.arange(len(starts))  # so a span pays for each token after its first
        in_passage = np.array(pair.sequence_ids()) == 1
        first, last, margin = best_span(starts + costs, ends - costs, in_passage)
        return Mark(offsets[first][0], offsets[last][1], margin) if margin > LEAST_MARGIN else None


def best_span(
    starts: np.ndarray, ends: np.ndarray, in_passage: np.ndarray
) -> tuple[int, int, float]:
    """Return the first and last token of the best answer, and its margin over no answer.

    The arrays are (tokens,). A span scores starts[first] + ends[last], and token 0 stands for no
    answer (Devlin et al. 2019).
    """
    allowed = np.triu(np.tril(np.outer(in_passage, in_passage), _MAX_ANSWER_TOKENS - 1))
    margins = np.where(allowed, starts[:, None] + ends - starts[0] - ends[0], -np.inf)
    first, last = divmod(int(margins.argmax()), len(ends))
    return first, last, round(float(margins[first, last]), _DECIMALS)
