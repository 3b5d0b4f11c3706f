"""Several domains' models, and the choice of the best one for each text."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np

from contentmodels.documents import Document, DocumentLike, as_document
from contentmodels.domain.estimator import DomainModel
from contentmodels.domain.learned import LearnedDomain
from contentmodels.domain.tasks import DomainTasks
from contentmodels.errors import ModelError
from contentmodels.io.atomic import all_or_none
from contentmodels.io.modelfile import PathName, read_manifest
from contentmodels.model.lexicon import document_words

_SMOOTHING = 0.3


class ModelSet(DomainTasks):
    """Named models that act as one. Each result says which `model` made it."""

    def __init__(self, models: Mapping[str, DomainModel]) -> None:
        self.models = dict(sorted(models.items()))
        languages = sorted({model.text_language for model in self.models.values()})
        if len(languages) != 1:
            raise ModelError(
                f"A set needs models of one language, and these have {languages or 'none'}. "
                "Keep each language's models in a folder of their own."
            )
        self.language = languages[0]

    @property
    def domains(self) -> list[LearnedDomain]:
        return [model.domain for model in self.models.values()]

    @property
    def text_language(self) -> str:
        return self.language

    @classmethod
    def load(cls, folder: PathName) -> Self:
        """Open the domain models among a folder's .cm files."""
        files = [path for path in Path(folder).glob("[!.]*.cm") if path.is_file()]
        domains = [path for path in files if read_manifest(path)["kind"] == DomainModel.kind]
        if not domains:
            raise ModelError(
                f"{folder}: this folder holds no domain model (*.cm). "
                "Name a model file, or fill the folder with `train --by`."
            )
        return cls({path.stem: DomainModel.load(path) for path in domains})

    def save(self, folder: PathName) -> None:
        """Write NAME.cm for every model or, on failure, for none. Other files are left alone."""
        for name in self.models:
            if Path(name).name != name or name.startswith("."):
                raise ModelError(f"{name!r} cannot be a file's name. Rename that model.")
        with all_or_none():
            for name, model in self.models.items():
                model.save(Path(folder, f"{name}.cm"))

    def set_params(self, *, engine: str) -> Self:
        """Choose the HMM engine of every model."""
        for model in self.models.values():
            model.set_params(engine=engine)
        return self

    def warm_up(self) -> None:
        """Prepare every model for a service."""
        for model in self.models.values():
            model.warm_up()

    def route(self, text: DocumentLike) -> str:
        """Name the model under whose word frequencies the text is likeliest."""
        return self.choose([as_document(text, self.language)])[0]

    @cached_property
    def _log_frequencies(self) -> tuple[dict[str, int], np.ndarray]:
        """Over the words that any model knows, so that the models' scores can be compared."""
        lexicons = [model.domain.lexicon for model in self.models.values()]
        words = dict.fromkeys(chain.from_iterable(lexicon.words for lexicon in lexicons))
        rows = {word: row for row, word in enumerate(words)}
        counts = np.full((len(rows), len(lexicons)), _SMOOTHING)
        for column, lexicon in enumerate(lexicons):
            counts[[rows[word] for word in lexicon.words], column] += lexicon.counts[:, 0]
        return rows, np.log(counts / counts.sum(axis=0))

    def choose(self, documents: list[Document]) -> tuple[str, LearnedDomain]:
        rows, logs = self._log_frequencies
        uses = Counter(chain.from_iterable(map(document_words, documents)))
        known = sorted((rows[word], count) for word, count in uses.items() if word in rows)
        found, counts = np.array(known, int).reshape(-1, 2).T
        name = list(self.models)[int((counts @ logs[found]).argmax())]
        return name, self.models[name].domain

    def __repr__(self) -> str:
        return f"ModelSet({', '.join(self.models)})"
