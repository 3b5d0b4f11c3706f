"""Several domains' models, and the choice of the best one for each text."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np

from contentmodels.copies import fingerprints
from contentmodels.documents import Document, DocumentLike, Documents, as_document
from contentmodels.domain.estimator import DomainModel
from contentmodels.domain.learned import LearnedDomain
from contentmodels.domain.tasks import DomainTasks
from contentmodels.domain.updating import updated
from contentmodels.errors import InputError, ModelError
from contentmodels.io.atomic import all_or_none
from contentmodels.io.frames import documents_in
from contentmodels.io.modelfile import PathName, read_manifest
from contentmodels.io.review_sheet import Correction, Sheets, read_corrections
from contentmodels.model.lexicon import document_words
from contentmodels.model.training.archive import Archive
from contentmodels.parallel import batches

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

    def partial_fit(
        self,
        documents: Documents | Mapping[str, Documents] = (),
        *,
        corrections: Sheets | None = None,
        n_jobs: int | None = 1,
        scheduler: str | None = None,
    ) -> Self:
        """Update each model, as `DomainModel.partial_fit` does; after an error, none.

        A document goes to the model that fits it best, unless a dict has it under a model's name.
        """
        parts = documents if isinstance(documents, Mapping) else self._routed(documents)
        if unknown := sorted(set(parts) - set(self.models)):
            raise InputError(
                f"There is no model {unknown[0]!r} to update, only {', '.join(self.models)}. "
                "Train one, or leave its articles out."
            )
        sheets = by_model(read_corrections(corrections), list(self.models))
        learned = {}
        for name, model in self.models.items():
            shards = list(batches(documents_in(parts.get(name, ()), self.language)))
            learned[name] = updated(model.domain, Archive(shards, n_jobs, scheduler), sheets[name])
        self.models = {name: DomainModel.of(domain) for name, domain in learned.items()}
        vars(self).pop("_log_frequencies", None)
        return self

    def _routed(self, documents: Documents) -> dict[str, list[Document]]:
        """A document that a model has learned from stays with that one, so that it counts once."""
        owners = {
            mark: name
            for name, model in self.models.items()
            for mark in model.domain.fingerprints.tolist()
        }
        parts = defaultdict(list)
        for one in documents_in(documents, self.language):
            parts[owners.get(fingerprints([one]).item()) or self.route(one)].append(one)
        return parts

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


def by_model(corrections: Sequence[Correction], names: list[str]) -> dict[str, list[Correction]]:
    """Deal out a sheet's rows by their column `model`."""
    for one in corrections:
        if one.model not in names:
            raise InputError(
                f"{one.where}: its `model` is {one.model!r}, and not one of {', '.join(names)}. "
                "Put the model's name there, or update that model's file alone."
            )
    return {name: [one for one in corrections if one.model == name] for name in names}
