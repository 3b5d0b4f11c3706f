"""The optional reranker, which reads a query and a sentence together and scores the pair."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np

from contentmodels.errors import SettingError
from contentmodels.io.modelfile import PathName
from contentmodels.meaning.pretrained import Pretrained, quiet_transformers

_DECIMALS = 4  # scores differ a little with the batch, which must not break a tie


class _Predicts(Protocol):
    def predict(self, *args: Any, **kwargs: Any) -> Any: ...


RerankerLike: TypeAlias = "PathName | _Predicts | Callable[[str, list[str]], Any] | Reranker"


class Reranker(Pretrained):
    role = "reranker"
    own_forms = "a CrossEncoder, or a function from a query and a list of strings to their scores"
    method = "predict"

    def _open(self, name: str, **options: bool) -> Any:
        from sentence_transformers import CrossEncoder

        quiet_transformers()
        return CrossEncoder(name, **options)

    @property
    def gives_log_odds(self) -> bool:
        """A cross-encoder's scores are log odds. A function's may be on any scale."""
        return self.is_named or hasattr(self.source, "predict")

    def scores(self, query: str, sentences: Sequence[str]) -> np.ndarray:
        """(sentences,): the higher, the better the sentence answers."""
        with self._lock:
            if self.gives_log_odds:
                pairs = [(query, sentence) for sentence in sentences]
                given = self.network.predict(pairs, activation_fn=_unchanged)
            else:
                given = self.network(query, list(sentences))
        scores = np.asarray(given, float)
        if scores.shape != (len(sentences),) or not np.isfinite(scores).all():
            raise SettingError(
                f"For {len(sentences)} sentences the reranker gave an array of shape "
                f"{scores.shape}. It must give one finite number for each sentence."
            )
        return scores.round(_DECIMALS) if self.gives_log_odds else scores


def _unchanged(logits: Any) -> Any:
    return logits
