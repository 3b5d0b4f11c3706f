"""Train from files: one model, or one for each found domain, folder or value of a column."""

import re
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from sklearn.base import clone

from contentmodels.documents import Cluster, Document, is_table, iter_documents
from contentmodels.domain.estimator import DomainModel
from contentmodels.domain.finding import OTHER, domains_in, shards_of
from contentmodels.domain.routing import ModelSet, by_model
from contentmodels.domain.updating import updated
from contentmodels.errors import (
    InputError,
    SettingError,
    TooFewDocumentsError,
    warn,
)
from contentmodels.io.frames import is_text, values_in
from contentmodels.io.groups import group_by
from contentmodels.io.inputs import Inputs, Item, ReadOptions, plan_shards
from contentmodels.io.outputs import written_by_us
from contentmodels.io.review_sheet import Correction, Sheets, read_corrections
from contentmodels.meaning.encoder import EncoderLike
from contentmodels.model.topics.descriptions import TopicsLike
from contentmodels.model.training.archive import Archive, without_failures
from contentmodels.parallel import Members, batches

_SKIPPED_NAMED = 5


def train(
    inputs: Inputs | Iterable[Document],
    *,
    preset: str = "default",
    states: int | None = None,
    topics: TopicsLike | None = None,
    encoder: EncoderLike | None = None,
    dev: Inputs | Iterable[Document] | None = None,
    seed: int = 0,
    by: str | None = None,
    domains: int | str | None = None,
    corrections: Sheets | None = None,
    language: str = "en",
    examples: bool = True,
    encoding: str | None = None,
    text_column: str | None = None,
    lines: bool = False,
    keep_going: bool = False,
    n_jobs: int | None = 1,
    scheduler: str | None = None,
) -> DomainModel | ModelSet:
    """Learn a domain from files and folders, which are streamed, or from a table or Documents.

    A string is a file's name: for texts, use `DomainModel().fit`. `topics` and `encoder` are as in
    `ContentModel`. With `by`, a column's name or "folder", learn a set of domains. With `domains`,
    "auto" or a number, find them as `contentmodels.domains` does, and learn each but "other".
    For a set, `topics` may be a folder of files NAME.txt. `corrections` is as in `DomainModel.fit`.
    """
    if domains is not None:
        if by is not None or dev is not None:
            raise SettingError("Domains that are found take neither --by nor --dev. Leave it out.")
        if isinstance(domains, str) and domains != "auto":
            raise SettingError(f'domains must be "auto" or a whole number, not {domains!r}.')
    options = ReadOptions(encoding, text_column, language, lines, keep_going)
    model = DomainModel(
        preset,
        states,
        topics=topics,
        encoder=encoder,
        language=language,
        examples=examples,
        random_state=seed,
    )
    sources, dev_sources = _listed(inputs), None if dev is None else _listed(dev)
    shards, sheet = _shards(sources, options), read_corrections(corrections)
    held_out = None if dev_sources is None else _documents(_shards(dev_sources, options))
    if domains is not None:
        count = None if isinstance(domains, str) else domains
        found = domains_in(shards, count, encoder, language, seed, n_jobs, scheduler)
        parts = {
            one.name: _Part(len(one.documents), shards_of(one, shards))
            for one in found
            if one.name != OTHER
        }
        if strays := sum(len(one.documents) for one in found if one.name == OTHER):
            warn(f"No model learns from the articles that fit no domain: {strays:,} in all.")
        return _train_each(model, parts, "domain", sheet, n_jobs, scheduler)
    if by is None:
        return model.fit_archive(Archive(shards, n_jobs, scheduler), held_out, sheet)
    dev_groups = _grouped(held_out, by, dev_sources or []) if held_out else {}
    parts = {
        name: _Part(len(members), list(batches(members)), dev_groups.get(name))
        for name, members in _grouped(_documents(shards), by, sources).items()
    }
    return _train_each(model, parts, by, sheet, n_jobs, scheduler)


def update(
    model: DomainModel | ModelSet,
    inputs: list[str],
    corrections: Sheets | None,
    by: str | None,
    options: ReadOptions,
    n_jobs: int | None,
    scheduler: str | None,
) -> DomainModel | ModelSet:
    """`partial_fit` from files, which are streamed for a single model."""
    shards = _shards(_listed(inputs), options) if inputs else []
    if isinstance(model, ModelSet):
        documents = _documents(shards)
        parts = _grouped(documents, by, inputs) if by and documents else documents
        return model.partial_fit(parts, corrections=corrections, n_jobs=n_jobs, scheduler=scheduler)
    if by:
        raise SettingError("--by deals articles out to a folder of models. Name one with --from.")
    archive = Archive(shards, n_jobs, scheduler)
    return DomainModel.of(updated(model.domain, archive, read_corrections(corrections)))


class _Part(NamedTuple):
    """The articles that one model of a set learns from."""

    size: int
    shards: Sequence[Iterable[Item]]
    dev: list[Document] | None = None


def _train_each(
    blank: DomainModel,
    parts: dict[str, _Part],
    by: str,
    corrections: list[Correction],
    n_jobs: int | None,
    scheduler: str | None,
) -> ModelSet:
    models, skipped, cause = {}, [], ""
    sheets, topics = by_model(corrections, list(parts)), _topics_of(blank.topics, list(parts))
    for name, part in parts.items():
        try:
            archive = Archive(part.shards, n_jobs, scheduler)
            model = clone(blank).set_params(topics=topics[name])
            models[name] = model.fit_archive(archive, part.dev, sheets[name])
        except TooFewDocumentsError as error:
            skipped.append(f"{name} ({part.size})")
            cause = str(error)
    named = ", ".join(skipped[:_SKIPPED_NAMED]) + ", ..." * (len(skipped) > _SKIPPED_NAMED)
    if not models:
        raise InputError(f"By {by}, no group is large enough: {named or 'there is none'}. {cause}")
    if skipped:
        warn(f"No model was made for these groups, which have too few documents: {named}.")
    return ModelSet(models)


def _topics_of(given: TopicsLike | None, names: list[str]) -> dict[str, TopicsLike | None]:
    """A folder has a topics file for some of the models, under the model's name."""
    if not (isinstance(given, str | PathLike) and Path(given).is_dir()):
        return dict.fromkeys(names, given)
    files = {file.stem: file for file in sorted(Path(given).glob("[!.]*"))}
    for name in sorted(files.keys() - set(names)):
        warn(f"{files[name]} is not used: no model has that name. They are: {', '.join(names)}.")
    return {name: files.get(name) for name in names}


def _listed(inputs: Any) -> list[Any]:
    alone = isinstance(inputs, str | PathLike) or not isinstance(inputs, Iterable)
    sources = [inputs] if alone or is_table(inputs) else list(values_in(inputs))
    if any(map(is_text, sources)):
        raise InputError(
            "train() takes the names of files and folders, and was given texts. Call "
            "DomainModel().fit(texts), or pass the whole table: train(table, text_column=...)."
        )
    for one in sources:
        if (
            isinstance(one, str | PathLike)
            and Path(one).is_file()
            and written_by_us(Path(one)) == "review sheet"
        ):
            raise InputError(f"{one}: this is a sheet of tags. Give it with --corrections.")
    return sources


def _shards(sources: list[Any], options: ReadOptions) -> Sequence[Iterable[Item]]:
    if sources and all(isinstance(source, Document | Cluster) for source in sources):
        return list(batches(iter_documents(sources)))
    is_one_table = len(sources) == 1 and is_table(sources[0])
    return list(plan_shards(sources[0] if is_one_table else sources, options))


def _documents(shards: Iterable[Iterable[Item]]) -> list[Document]:
    items = without_failures(item for shard in shards for item in Members(shard))
    return [item for item in items if isinstance(item, Document) and item.text.strip()]


def _grouped(documents: list[Document], by: str, sources: list[Any]) -> dict[str, list[Document]]:
    """Group by a name that can be a file's."""
    return group_by(documents, by, sources, _file_name).labelled()


def _file_name(value: str) -> str:
    return re.sub(r"[^\w-]+", "_", value).strip("_")[:60]
