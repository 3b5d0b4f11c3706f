"""What a user can ask of a summary."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, TypedDict

from contentmodels.documents import Cluster, Document
from contentmodels.errors import SettingError, check_choice, check_count, check_share
from contentmodels.io.modelfile import PathName
from contentmodels.meaning.encoder import Encoder, EncoderLike
from contentmodels.meaning.reader import Reader, ReaderLike
from contentmodels.meaning.reranker import Reranker, RerankerLike
from contentmodels.summarization.budget import Budget
from contentmodels.summarization.known import Known, KnownLike, known_documents
from contentmodels.summarization.learning.weights import Summarizer, shipped
from contentmodels.summarization.methods import METHODS
from contentmodels.text.languages import normalize
from contentmodels.text.tokens import is_word, tokenize

if TYPE_CHECKING:
    from contentmodels.summarization.methods.guided.aspects import AspectsLike, Templates

_CUE_LISTS = ("bonus_words", "stigma_words")
# Each of these settings belongs to one method, and selects it when none is named.
_METHOD_SETTINGS = (
    "bias",
    "threshold",
    "category",
    "aspects",
    "reader",
    "annotations",
    *_CUE_LISTS,
)


class SummaryOptions(TypedDict, total=False):
    """The fields of `SummarySettings`, as the keywords of every function that summarises."""

    method: str | None
    query: str | None
    words: int | None
    sentences: int | None
    percent: float | None
    bias: float | None
    threshold: float | None
    prior_weight: float | None
    weights: Summarizer | PathName | None
    category: str | None
    aspects: "AspectsLike | None"
    annotations: Any
    bonus_words: str | Iterable[str] | None
    stigma_words: str | Iterable[str] | None
    language: str | None
    only_answers: bool
    topic: str | None
    encoder: "EncoderLike | None"
    reranker: "RerankerLike | None"
    tokens: int | None
    count_tokens: Callable[[str], int] | None
    all_sentences: bool
    shorten: bool
    known: KnownLike
    reader: "ReaderLike | None"


@dataclass(frozen=True)
class SummarySettings:
    """The flags of `summarize`. None leaves the choice to the item, or else to the default."""

    method: str | None = None
    query: str | None = None
    words: int | None = None
    sentences: int | None = None
    bias: float | None = None
    threshold: float | None = None
    prior_weight: float | None = None
    weights: Summarizer | PathName | None = None
    category: str | None = None
    aspects: "AspectsLike | None" = None
    annotations: Any = None
    language: str | None = None
    only_answers: bool = False
    topic: str | None = None
    encoder: "EncoderLike | None" = None
    reranker: "RerankerLike | None" = None
    tokens: int | None = None
    count_tokens: Callable[[str], int] | None = None
    all_sentences: bool = False
    shorten: bool = False
    known: KnownLike = None
    percent: float | None = None
    bonus_words: str | Iterable[str] | None = None
    stigma_words: str | Iterable[str] | None = None
    reader: "ReaderLike | None" = None

    def __post_init__(self) -> None:
        self._check_values()
        for name in _CUE_LISTS:
            if getattr(self, name) is not None:
                object.__setattr__(self, name, _cue_words(name, getattr(self, name)))
        if self.known is not None:
            object.__setattr__(self, "known", tuple(known_documents(self.known)))
        # Folders are found from this process's own.
        _ = self.opened_encoder, self.opened_reranker, self.opened_reader
        if self.method is None:
            object.__setattr__(self, "method", self._implied_method())
        if self.language is None and self.summarizer and self.summarizer.language != "en":
            object.__setattr__(self, "language", self.summarizer.language)
        if self.method is not None:
            check_choice("method", self.method, METHODS)
            self._check_method(self.method)
        if self.aspects is not None or self.category is not None:
            templates = self.templates  # a bad file is refused before any text is read
            if self.category is not None and templates.find(self.category) is None:
                raise SettingError(templates.unknown(self.category))
        if self.annotations is not None:
            _ = self.annotation_files  # found from this process's folder, not from a worker's

    @cached_property
    def summarizer(self) -> Summarizer | None:
        """The user's own weights, opened once."""
        if self.weights is None or isinstance(self.weights, Summarizer):
            return self.weights
        return Summarizer.load(self.weights)

    @cached_property
    def opened_encoder(self) -> Encoder | None:
        return None if self.encoder is None else Encoder.of(self.encoder)

    @cached_property
    def opened_reranker(self) -> Reranker | None:
        return None if self.reranker is None else Reranker.of(self.reranker)

    @cached_property
    def opened_reader(self) -> Reader | None:
        return None if self.reader is None else Reader.of(self.reader)

    def budget_for(self, item: Document | Cluster) -> Budget | None:
        """A budget in percent or in tokens; None for the others, which `Budget.of` settles."""
        if self.percent is not None:
            return Budget.share_of(item, self.percent)
        return Budget(self.tokens, True, self.count_tokens) if self.tokens else None

    @cached_property
    def templates(self) -> "Templates":
        """The user's aspects, or else the shipped ones, by category."""
        from contentmodels.summarization.methods.guided.aspects import read_templates

        return read_templates(self.aspects)

    @cached_property
    def annotation_files(self) -> Any:
        """The annotations, with a folder listed once for all the items."""
        from contentmodels.discourse.structure import open_annotations

        return None if self.annotations is None else open_annotations(self.annotations)

    def known_to(self, item: Document | Cluster) -> Known | None:
        """The known documents in the item's language, indexed once for all the items."""
        if self.known is None:
            return None
        documents = item.documents if isinstance(item, Cluster) else [item]
        language = documents[0].language if documents else "en"
        if language not in self._known_by_language:
            self._known_by_language[language] = Known(self.known, language)
        return self._known_by_language[language]

    @cached_property
    def _known_by_language(self) -> dict[str, Known]:
        return {}

    def learned(self, method: str) -> Any:
        """What `method` has learned: from the user's weights, or else the shipped ones."""
        return (self.summarizer or shipped(method)).learned

    def _check_values(self) -> None:
        if self.words is not None and self.sentences is not None:
            raise SettingError("Give a budget in words or in sentences, not both.")
        budgets = ("words", "sentences", "percent", "tokens")
        if len(given := [name for name in budgets if getattr(self, name) is not None]) > 1:
            raise SettingError(f"Give one budget, not {' and '.join(given)}.")
        if self.percent is not None and not _is_percentage(self.percent):
            raise SettingError(
                f"percent must be a number above 0 and at most 100, not {self.percent!r}. "
                "For a fifth of the sentences, give 20."
            )
        if (self.tokens is not None) != callable(self.count_tokens):
            raise SettingError(
                "A budget in tokens needs both `tokens`, the limit, and `count_tokens`, "
                "a function from a string to its number of tokens."
            )
        for name in ("words", "sentences", "tokens"):
            if getattr(self, name) is not None:
                check_count(name, getattr(self, name))
        for name in ("bias", "threshold", "prior_weight"):
            if getattr(self, name) is not None:
                check_share(name, getattr(self, name))
        if self.language is not None:
            normalize(self.language)
        for name in ("query", "category", "topic"):
            if not isinstance(getattr(self, name), str | None):
                raise SettingError(f"{name} must be a string, not {getattr(self, name)!r}.")

    def _implied_method(self) -> str | None:
        for name in _METHOD_SETTINGS:
            if getattr(self, name) is not None:
                return _methods_taking(name)[0]
        return self.summarizer.method if self.summarizer else None

    def _check_method(self, name: str) -> None:
        method = METHODS[name]
        for setting in (*_METHOD_SETTINGS, "prior_weight", "weights"):
            if getattr(self, setting) is not None and setting not in method.takes:
                raise SettingError(
                    f"The {name} method has no use for {setting}. "
                    f"Leave it out, or choose from: {', '.join(_methods_taking(setting))}."
                )
        if not method.uses_query and self.only_answers:
            raise SettingError(
                f"The {name} method does not use the query, so it cannot look for answers. "
                "Leave the method out."
            )
        wanted = method.weights_of or name
        if self.summarizer and self.summarizer.method != wanted:
            raise SettingError(
                f"These weights were trained for {self.summarizer.method}, not for {wanted}. "
                "Leave the method out, or train weights for it."
            )


def _cue_words(name: str, given: Any) -> tuple[str, ...]:
    """Take "a,b" as well as ["a", "b"]."""
    listed = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for one in listed:
        if not isinstance(one, str) or not any(map(is_word, tokenize(one))):
            raise SettingError(f'{name} takes words or phrases, such as "in short", not {one!r}.')
    return tuple(cue.strip() for one in listed for cue in one.split(",") if cue.strip())


def _is_percentage(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and 0 < float(value) <= 100


def _methods_taking(setting: str) -> list[str]:
    return [name for name, method in METHODS.items() if setting in method.takes]
