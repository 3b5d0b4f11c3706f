"""DomainModel: the one object that users train, save and apply."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import sqrt
from statistics import fmean
from typing import Any, Self

from sklearn.base import BaseEstimator

from contentmodels.documents import Cluster, Document, DocumentLike, Documents, is_table
from contentmodels.domain.changes import Changes
from contentmodels.domain.learned import LearnedDomain
from contentmodels.domain.tasks import DomainTasks
from contentmodels.domain.updating import updated
from contentmodels.errors import InputError, NotTrainedError, SettingError, warn
from contentmodels.io.frames import documents_in, values_in
from contentmodels.io.modelfile import State, StoredModel
from contentmodels.io.review_sheet import Correction, Sheets, read_corrections
from contentmodels.meaning.encoder import EncoderLike
from contentmodels.meaning.language_model import LanguageModelLike
from contentmodels.model.content import ContentModel
from contentmodels.model.inspection import Inspection, inspect
from contentmodels.model.outline import Outline, outline
from contentmodels.model.topics.descriptions import TopicsLike
from contentmodels.model.training.archive import Archive
from contentmodels.model.training.recipes import RandomLike
from contentmodels.ordering.held_out import orderable, pairs_restored
from contentmodels.ordering.results import Score
from contentmodels.parallel import batches
from contentmodels.text.sentences import sentence_spans

_LEAST_SENTENCES = 1.5  # on average, for strings to be more than sentences


class DomainModel(DomainTasks, StoredModel, BaseEstimator):
    """A content model of one domain, with what is learned on top of it.

    The settings are those of `ContentModel`, which `content_model_` holds after `fit`. With
    `examples=False`, no sentence of the training texts is kept in the model.
    """

    kind = "domain"

    def __init__(
        self,
        preset: str = "default",
        states: int | None = None,
        *,
        topics: TopicsLike | None = None,
        encoder: EncoderLike | None = None,
        language: str = "en",
        examples: bool = True,
        engine: str = "hmmlearn",
        random_state: RandomLike = 0,
    ) -> None:
        self.preset = preset
        self.states = states
        self.topics = topics
        self.encoder = encoder
        self.language = language
        self.examples = examples
        self.engine = engine
        self.random_state = random_state

    def fit(
        self,
        documents: Documents,
        summaries: Iterable[str | Sequence[str] | None] | None = None,
        *,
        dev: Documents | None = None,
        corrections: Sheets | None = None,
        n_jobs: int | None = 1,
        scheduler: str | None = None,
    ) -> Self:
        """Learn from documents of one domain, and from a summary of each if there are any.

        `summaries` may hold None for a document without one. The paper preset is tuned on `dev`.
        `corrections` names a sheet from `review` that was filled in, or several.
        """
        shards = _shards(documents, summaries, self.language)
        archive = Archive(shards, n_jobs, scheduler)
        return self.fit_archive(archive, dev, read_corrections(corrections))

    def fit_archive(
        self, archive: Archive, dev: Documents | None, corrections: Sequence[Correction] = ()
    ) -> Self:
        """Learn from documents that may be too many to hold in memory."""
        settings = self.get_params()
        examples = settings.pop("examples")
        content = ContentModel(**settings)
        self.domain_ = LearnedDomain.fit(content, archive, dev, corrections, examples=examples)
        return self

    def partial_fit(
        self,
        documents: Documents = (),
        summaries: Iterable[str | Sequence[str] | None] | None = None,
        *,
        corrections: Sheets | None = None,
        n_jobs: int | None = 1,
        scheduler: str | None = None,
    ) -> Self:
        """Learn from further documents, or corrections, or both. It needs none of the old ones.

        Topics keep their names, and what was learned already counts once. After an error the model
        is as it was. One that is not fitted yet is fitted.
        """
        is_fitted = hasattr(self, "domain_")
        shards = _shards(documents, summaries, self.text_language if is_fitted else self.language)
        archive, read = Archive(shards, n_jobs, scheduler), read_corrections(corrections)
        if not is_fitted:
            return self.fit_archive(archive, None, read)
        self.domain_ = updated(self.domain, archive, read)
        return self

    @classmethod
    def of(cls, domain: LearnedDomain) -> Self:
        model = cls(**domain.settings)
        model.domain_ = domain
        return model

    @property
    def domain(self) -> LearnedDomain:
        """What `fit` learned."""
        if not hasattr(self, "domain_"):
            raise NotTrainedError
        return self.domain_

    @property
    def content_model_(self) -> ContentModel:
        return self.domain.content

    @property
    def trained_on_(self) -> dict[str, int]:
        """How many documents, sentences and summaries the model learned from."""
        return self.domain.trained_on

    @property
    def changes_(self) -> Changes:
        """What the latest `fit` or `partial_fit` did: the labels used, their gain, what is new."""
        return self.domain.changes

    @property
    def domains(self) -> list[LearnedDomain]:
        return [self.domain]

    @property
    def text_language(self) -> str:
        return self.domain.language

    def choose(self, documents: list[Document]) -> tuple[None, LearnedDomain]:
        return None, self.domain

    def set_params(self, **settings: Any) -> Self:
        """A new `engine` takes effect at once; the other settings, at the next `fit`."""
        super().set_params(**settings)
        if hasattr(self, "domain_"):
            self.content_model_.set_params(engine=self.engine)
        return self

    def score(
        self,
        text: DocumentLike | Documents,
        y: object = None,
        *,
        method: str | None = None,
        language_model: LanguageModelLike | None = None,
    ) -> Score:
        """Rate one text's order and `coherence`; or, given several texts, rate the model on them.

        For one text, the result is from 0 to 1, and about 0.5 for a shuffle. For several, as in
        `GridSearchCV`, it is the share of their sentence pairs that `order` gets right, with the
        means of their `log_probability` and `coherence`. Strings are several texts, with a warning,
        if they are nearer in length to the training texts than to one sentence. `y`, the summaries
        that `fit` takes, is not used.
        """
        given: Any = list(text) if isinstance(text, Iterator) else text
        if not self._are_several(given, has_summaries=y is not None):
            return super().score(given, method=method, language_model=language_model)
        documents = orderable(documents_in(given, self.text_language))
        scores = [DomainTasks.score(self, one, method=method) for one in documents]
        joins = [one.weakest_join for one in scores if one.weakest_join]
        return Score(
            pairs_restored(self.domain.orderer, documents, method, language_model),
            id="",
            log_probability=fmean(one.log_probability for one in scores),
            coherence=fmean(one.coherence for one in scores),
            weakest_join=min(joins, key=lambda join: join.strength, default=None),
        )

    def _are_several(self, given: Any, has_summaries: bool) -> bool:
        """Tell a list of texts from a list of one text's sentences."""
        if is_table(given):
            return True
        parts = values_in(given)
        if isinstance(parts, str | bytes | Mapping) or not isinstance(parts, Iterable):
            return has_summaries
        if any(isinstance(one, Document | Cluster | list | tuple) for one in parts):
            return True
        strings = [one for one in parts if isinstance(one, str)] or [""]
        length = fmean(len(sentence_spans(one, self.text_language)) for one in strings)
        usual = self.trained_on_["sentences"] / max(self.trained_on_["documents"], 1)
        half_way = max(sqrt(usual), 1)  # from 1 to `usual`, by ratio
        if has_summaries or length > half_way:
            warn(
                "These strings are taken for several texts, so the score rates the model on them. "
                "To say so, make each a Document. To score one text, join them into one string."
            )
            return True
        if length >= _LEAST_SENTENCES:
            warn(
                "These strings are taken for the parts of one text, as they are far shorter than "
                "the model's texts. To score several texts, make each a Document."
            )
        return False

    def inspect(self) -> Inspection:
        """Describe each topic and state: its words, size, place and worth for summaries."""
        domain, model = self.domain, self.domain.content
        settings = dict(sorted(domain.plain_settings.items())) | model.tuned_
        words, probabilities = model.state_words(), domain.prior.probabilities
        return inspect(model.hmm_, model.topics_, words, domain.usage, probabilities, settings)

    def outline(self, sentences: int | None = None) -> Outline:
        """The usual plan of a text of so many sentences: its topics in order, with examples."""
        if self.domain.orderer.is_general:
            raise SettingError("The general model knows no topics to outline. Train a model.")
        return outline(self.inspect(), sentences)

    def _repr_html_(self) -> str | None:  # type: ignore[override]
        return self.inspect()._repr_html_() if hasattr(self, "domain_") else None

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        """Stand in for scikit-learn's diagram of the settings."""
        page = self._repr_html_()
        return {"text/plain": repr(self)} | ({"text/html": page} if page else {})

    def to_state(self) -> State:
        return self.domain.to_state()

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls.of(LearnedDomain.from_state(state))


def _shards(
    documents: Documents, summaries: Iterable[str | Sequence[str] | None] | None, language: str
) -> list[list[Document]]:
    given = list(documents_in(documents, language))
    return list(batches(given if summaries is None else _with_summaries(given, summaries)))


def _with_summaries(
    documents: list[Document], summaries: Iterable[str | Sequence[str] | None]
) -> list[Document]:
    given = [summaries] if isinstance(summaries, str) else list(values_in(summaries))
    if len(given) != len(documents):
        raise InputError(
            f"There are {len(documents)} documents and {len(given)} summaries. "
            "Give one for each document, with None where there is none."
        )
    texts: list[Any] = [one.text if isinstance(one, Document) else one for one in given]
    return [replace(one, summary=text) for one, text in zip(documents, texts, strict=True)]
