"""Load, summarise, order and score without a model in hand.

A `model` is a trained model, a model file, a folder of them, or a shipped model's name. Nothing
here imports the HMM's libraries until a model is needed.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from contentmodels.briefing import Briefing
from contentmodels.briefing.mixture import warned_of_mixture
from contentmodels.documents import Cluster, Document, DocumentLike, Documents, as_document
from contentmodels.errors import ModelError, warn
from contentmodels.io.modelfile import PRETRAINED, PathName, locate, read_manifest, shipped_names
from contentmodels.keywords import spelled_out
from contentmodels.meaning.encoder import EncoderLike
from contentmodels.summarization import Summary, SummarySettings, summarize_item
from contentmodels.summarization.read_ahead import read_ahead
from contentmodels.summarization.requests import Items, Texts, as_item, as_items, summarize_all
from contentmodels.summarization.settings import SummaryOptions

if TYPE_CHECKING:
    from contentmodels.checking.result import Check
    from contentmodels.domain.estimator import DomainModel
    from contentmodels.domain.routing import ModelSet
    from contentmodels.meaning.language_model import LanguageModelLike
    from contentmodels.model.inspection import Inspection
    from contentmodels.model.outline import Outline
    from contentmodels.model.tagging import Tagging
    from contentmodels.ordering.results import Insertion, Ordering, Score

ModelLike: TypeAlias = "DomainModel | ModelSet | PathName"

_CLASSES = {
    "domain": ("domain.estimator", "DomainModel"),
    "summarizer": ("summarization", "Summarizer"),
    "zoning": ("zoning", "ZoneModel"),
    "discourse": ("discourse", "DiscourseParser"),
    "shortener": ("english.parser.network", "Network"),
}


def _is_folder_of_models(source: PathName) -> bool:
    """A folder of articles that happens to have a shipped model's name does not hide that model."""
    folder = Path(source)
    return folder.is_dir() and (source not in shipped_names() or any(folder.glob("*.cm")))


def load(source: PathName, *, encoder: EncoderLike | None = None) -> Any:
    """Open a model file of any kind, a folder of domain models, or a shipped model by name.

    A domain model finds the encoder that it was trained with, if that is on this machine. Give
    `encoder` if it is a function, has moved to another folder, or is yet to be downloaded.
    """
    if encoder is not None or (isinstance(source, str | PathLike) and _is_folder_of_models(source)):
        return resolve_model(source, encoder)
    path = locate(source)
    kind = read_manifest(path)["kind"]
    if kind not in _CLASSES:
        raise ModelError(
            f"{path}: holds an unknown kind of model, {kind!r}. Upgrade contentmodels."
        )
    module, name = _CLASSES[kind]
    return getattr(import_module(f"contentmodels.{module}"), name).load(path)


@cache
def _general() -> "DomainModel":
    from contentmodels.domain.estimator import DomainModel

    return DomainModel.load(PRETRAINED / "general.cm")


def resolve_model(
    model: "ModelLike | None", encoder: EncoderLike | None = None
) -> "DomainModel | ModelSet":
    """Return a domain model or a set of them; for None, the shipped general model."""
    opened = _opened(model)
    if encoder is not None and not opened.use_encoder(encoder):
        warn("This model was trained without an encoder, and has no use for one. Train with it.")
    return opened


def _opened(model: "ModelLike | None") -> "DomainModel | ModelSet":
    from contentmodels.domain.routing import DomainModel, ModelSet

    if model is None:
        return _general()
    if isinstance(model, DomainModel | ModelSet):
        return model
    if isinstance(model, str | PathLike) and _is_folder_of_models(model):
        return ModelSet.load(model)
    return DomainModel.load(model)


@dataclass(frozen=True)
class ShippedModel:
    name: str
    kind: str
    description: str
    card: str

    def to_dict(self) -> dict[str, str]:
        return dict(vars(self))


def models() -> list[ShippedModel]:
    """List the shipped models, each with its card: data, terms, figures and limits."""
    found = []
    for name in shipped_names():
        card = (PRETRAINED / f"{name}.md").read_text(encoding="utf-8")
        kind = read_manifest(PRETRAINED / f"{name}.cm")["kind"]
        found.append(ShippedModel(name, kind, " ".join(card.split("\n\n")[1].split()), card))
    return found


def summarizer(
    model: "ModelLike | None", settings: SummarySettings
) -> Callable[[Document | Cluster], Summary]:
    """Return the work of summarising one item, in a form that can be sent to workers."""
    if model is None:
        return partial(summarize_item, settings=settings)
    opened = resolve_model(model)
    if settings.encoder is not None:
        opened.use_encoder(settings.encoder)
    return partial(opened.summarize_item, settings)


@spelled_out(SummarySettings)
def summarize(
    texts: Texts, *, model: "ModelLike | None" = None, **options: Unpack[SummaryOptions]
) -> Summary:
    """Make one summary of a text, or of a list of documents, from their own sentences.

    The budget is `words`, `sentences` or `percent` of the sentences: by default 3 sentences of one
    document, or 100 words of several. `query` says what to answer, and `method` picks a summariser.
    `bias`, `threshold` and `prior_weight` steer "lexrank", `category` and `aspects` "guided",
    `annotations` "discourse", and `bonus_words` and `stigma_words` "edmundson".
    `weights` come from `train_summarizer`. `language` is for stems and splitting.
    `known` takes documents, or earlier summaries or stories, and leaves out what they have told.
    """
    if model is not None:
        return resolve_model(model).summarize(texts, **options)
    settings = SummarySettings(**options)
    summary = summarize_item(as_item(texts, settings.language, settings.query), settings)
    return summary if isinstance(texts, Cluster) else warned_of_mixture(summary)


@spelled_out(SummarySettings)
def summarize_each(
    texts: Items,
    *,
    model: "ModelLike | None" = None,
    n_jobs: int | None = 1,
    scheduler: str | None = None,
    by: str | None = None,
    **options: Unpack[SummaryOptions],
) -> Iterator[Summary]:
    """Make a summary of each document or cluster, lazily and in order. See `summarize`.

    With `by`, a column's name or "folder", make one of the documents that have each value.
    """
    if model is not None:
        chosen = resolve_model(model)
        return chosen.summarize_each(texts, n_jobs=n_jobs, scheduler=scheduler, by=by, **options)
    settings = SummarySettings(**options)
    work, ahead = summarizer(None, settings), partial(read_ahead, settings=settings)
    return summarize_all(work, texts, settings.language, n_jobs, scheduler, by, ahead)


@spelled_out(SummarySettings)
def brief(
    texts: Texts,
    *,
    model: "ModelLike | None" = None,
    by: str | None = None,
    timeline: bool = False,
    n_jobs: int | None = 1,
    scheduler: str | None = None,
    **options: Unpack[SummaryOptions],
) -> Briefing:
    """Group articles into stories, and return a list of them, the largest first.

    Each has a headline, a summary and its sources. `by`, a column's name or "folder", gives the
    groups. With `known`, articles or an earlier briefing, each story tells only what is new.
    `timeline` adds its `days`. The other keywords are those of `summarize`, for each story.
    """
    from contentmodels.briefing.pipeline import Teller, story_shards
    from contentmodels.parallel import map_items

    settings = SummarySettings(**options)
    loaded = None if model is None else resolve_model(model)
    language = loaded.text_language if loaded else settings.language
    shards = story_shards(as_items(texts, language), settings.known, by, timeline)
    tell = Teller.of(partial(summarizer, loaded), settings, timeline)
    return Briefing(map_items(tell, shards, n_jobs=n_jobs, scheduler=scheduler))  # type: ignore[arg-type]


def order(
    text: DocumentLike,
    *,
    model: "ModelLike | None" = None,
    method: str | None = None,
    top: int | None = None,
    first: int | None = None,
    last: int | None = None,
    before: Iterable[tuple[int, int]] = (),
    next: Iterable[tuple[int, int]] = (),
    explain: bool = False,
    plan: str | Iterable[str] | None = None,
    language_model: "LanguageModelLike | None" = None,
) -> "Ordering":
    """Put a text's sentences in order. The options are those of `DomainModel.order`."""
    return resolve_model(model).order(
        text,
        method=method,
        top=top,
        first=first,
        last=last,
        before=before,
        next=next,
        explain=explain,
        plan=plan,
        language_model=language_model,
    )


def order_each(
    texts: Documents,
    *,
    model: "ModelLike | None" = None,
    method: str | None = None,
    top: int | None = None,
    first: int | None = None,
    last: int | None = None,
    before: Iterable[tuple[int, int]] = (),
    next: Iterable[tuple[int, int]] = (),
    explain: bool = False,
    plan: str | Iterable[str] | None = None,
    language_model: "LanguageModelLike | None" = None,
    n_jobs: int | None = 1,
    scheduler: str | None = None,
) -> "Iterator[Ordering]":
    """Order each text of a list or a table, lazily and in order. See `order`."""
    return resolve_model(model).order_each(
        texts,
        method=method,
        top=top,
        first=first,
        last=last,
        before=before,
        next=next,
        explain=explain,
        plan=plan,
        language_model=language_model,
        n_jobs=n_jobs,
        scheduler=scheduler,
    )


def insert(
    text: DocumentLike,
    sentence: str,
    *,
    model: "ModelLike | None" = None,
    language_model: "LanguageModelLike | None" = None,
) -> "Insertion":
    """Find the best place in a text for a new sentence."""
    return resolve_model(model).insert(text, sentence, language_model=language_model)


def score(
    text: DocumentLike,
    *,
    model: "ModelLike | None" = None,
    method: str | None = None,
    language_model: "LanguageModelLike | None" = None,
) -> "Score":
    """Rate a text's order as it stands, and its `coherence`. See `DomainModel.score`."""
    opened = resolve_model(model)
    document = as_document(text, opened.text_language)
    return opened.score(document, method=method, language_model=language_model)


def score_each(
    texts: Documents,
    *,
    model: "ModelLike | None" = None,
    method: str | None = None,
    language_model: "LanguageModelLike | None" = None,
    n_jobs: int | None = 1,
    scheduler: str | None = None,
) -> "Iterator[Score]":
    """Score each text of a list or a table, lazily and in order. See `score`."""
    return resolve_model(model).score_each(
        texts, method=method, language_model=language_model, n_jobs=n_jobs, scheduler=scheduler
    )


def warm_up() -> None:
    """Prepare the general model for a service. A model of your own has a `warm_up` of its own."""
    resolve_model(None).warm_up()


def tag(text: DocumentLike, *, model: ModelLike) -> "Tagging":
    """Give each sentence its topic and state, and the model's confidence in it."""
    return resolve_model(model).tag(text)


def check(text: DocumentLike, *, model: ModelLike, require: Iterable[str] | None = None) -> "Check":
    """Find sentences that are out of place or off topic, and topics that are missing.

    `require` names the topics that the text must have; by default, those that most texts have.
    """
    return resolve_model(model).check(text, require=require)


def check_each(
    texts: Documents,
    *,
    model: ModelLike,
    require: Iterable[str] | None = None,
    n_jobs: int | None = 1,
    scheduler: str | None = None,
) -> "Iterator[Check]":
    """Check each text of a list or a table, lazily and in order. See `check`."""
    return resolve_model(model).check_each(
        texts, require=require, n_jobs=n_jobs, scheduler=scheduler
    )


def inspect(model: "DomainModel | PathName") -> "Inspection":
    """Describe a model's topics and states."""
    return _one_domain(model).inspect()


def outline(model: "DomainModel | PathName", *, sentences: int | None = None) -> "Outline":
    """The usual plan of a text of so many sentences: its topics in order, with examples."""
    return _one_domain(model).outline(sentences)


def _one_domain(model: "DomainModel | PathName") -> "DomainModel":
    from contentmodels.domain.estimator import DomainModel

    return model if isinstance(model, DomainModel) else DomainModel.load(model)
