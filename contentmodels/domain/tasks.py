"""Tag, order, check and summarise with a trained model: what one model and a set of them share."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar, Unpack

from contentmodels.briefing.mixture import warned_of_mixture
from contentmodels.checking.checker import check
from contentmodels.checking.result import Check
from contentmodels.documents import (
    Cluster,
    Document,
    DocumentLike,
    Documents,
    as_document,
    reordered,
)
from contentmodels.domain.learned import LearnedDomain
from contentmodels.domain.review import REVIEW_COUNT, write_review
from contentmodels.errors import warn
from contentmodels.io.atomic import PathName
from contentmodels.io.frames import documents_in
from contentmodels.io.inputs import Failure, Item
from contentmodels.io.outputs import check_output
from contentmodels.io.review_sheet import ReviewRow
from contentmodels.keywords import spelled_out
from contentmodels.meaning.encoder import Encoder, EncoderLike
from contentmodels.meaning.language_model import LanguageModelLike
from contentmodels.model.tagging import Tagging, tag
from contentmodels.ordering import tasks
from contentmodels.ordering.pins import Pairs, Pins
from contentmodels.ordering.plan import PlanLike
from contentmodels.ordering.results import Insertion, Ordering, Score
from contentmodels.ordering.search.objective import EXACT_SENTENCES
from contentmodels.parallel import Members, batches, each_item, map_items, map_shards
from contentmodels.summarization import DomainKnowledge, Summary, SummarySettings, summarize_item
from contentmodels.summarization.requests import Items, Texts, as_item, summarize_all
from contentmodels.summarization.settings import SummaryOptions
from contentmodels.text.languages import normalize

R = TypeVar("R", Ordering, Insertion, Score, Check, Summary, Tagging)

POOR_FIT = "it is unlike the texts that the model learned from, so trust the result less."
NO_TEXT = "it holds no text."
_VAGUE_TOPICS = "the general model is for ordering, and its topics mean little. Train a model."


class DomainTasks(ABC):
    """A document is a `Document`, a string, or a list of sentences.

    A subclass only says which `LearnedDomain` is to do the work.
    """

    @property
    @abstractmethod
    def text_language(self) -> str:
        """The language in which texts are read: the one that was learned."""

    @abstractmethod
    def choose(self, documents: list[Document]) -> tuple[str | None, LearnedDomain]:
        """Return the domain for these documents, after its name if there was a choice."""

    @property
    @abstractmethod
    def domains(self) -> list[LearnedDomain]:
        """All that `choose` may return."""

    def use_encoder(self, encoder: EncoderLike) -> bool:
        """Hand over the encoder that was used in training. Tell whether any domain needs one."""
        trained = [one for domain in self.domains if (one := domain.content.encoder_)]
        shared = Encoder.of(encoder)
        for one in trained:
            one.use(shared)
        return bool(trained)

    def _prepare(self, text: DocumentLike) -> tuple[Document, str | None, LearnedDomain]:
        document = as_document(text, self.text_language)
        return document, *self.choose([document])

    def tag(self, text: DocumentLike) -> Tagging:
        """Give each sentence its topic and state, and the model's confidence in it."""
        return self._tag_batch([as_document(text, self.text_language)])[0]

    def tag_each(
        self, texts: Documents, *, n_jobs: int | None = 1, scheduler: str | None = None
    ) -> Iterator[Tagging]:
        """Tag many texts in batches, lazily and in order."""
        shards = batches(documents_in(texts, self.text_language))
        work = partial(self.tag_shard, False)
        return map_shards(work, shards, n_jobs=n_jobs, scheduler=scheduler)  # type: ignore[arg-type]

    def review(
        self,
        texts: Documents,
        path: PathName,
        *,
        count: int = REVIEW_COUNT,
        n_jobs: int | None = 1,
        scheduler: str | None = None,
    ) -> list[ReviewRow]:
        """Write a CSV sheet of the `count` sentences whose tags are most worth a look.

        Once its column `correct_topic` is filled in, it is what `corrections` names in training.
        """
        check_output(path, "review sheet")
        return write_review(self.tag_each(texts, n_jobs=n_jobs, scheduler=scheduler), path, count)

    def tag_shard(self, keep_going: bool, shard: Iterable[Item]) -> Iterator[Tagging | Failure]:
        """Tag a shard's documents in one batch. This is what workers run."""
        items: list[Document | Failure] = []
        try:
            items.extend(each_item(self._tokenized, keep_going, Members(shard)))
        finally:  # what stood before a bad item is still delivered
            tagged = iter(self._tag_batch([item for item in items if isinstance(item, Document)]))
            yield from (item if isinstance(item, Failure) else next(tagged) for item in items)

    def _tokenized(self, item: Document) -> Document:
        document = (
            replace(item, language=self.text_language) if "tokens" not in vars(item) else item
        )
        _ = document.tokens
        return as_document(document, self.text_language)

    def _tag_batch(self, documents: list[Document]) -> list[Tagging]:
        chosen = defaultdict(list)
        results: dict[int, Tagging] = {}
        for place, document in enumerate(documents):
            chosen[self.choose([document])].append(place)
        for (name, domain), places in chosen.items():
            batch = [documents[place] for place in places]
            note = _VAGUE_TOPICS if domain.orderer.is_general else None
            taggings = (replace(one, warning=note) for one in tag(domain.content, batch))
            tagged = zip(places, taggings, strict=True)
            results |= {i: _labelled(one, [documents[i]], name, domain) for i, one in tagged}
        return [results[place] for place in range(len(documents))]

    def order(
        self,
        text: DocumentLike,
        *,
        method: str | None = None,
        top: int | None = None,
        first: int | None = None,
        last: int | None = None,
        before: Iterable[tuple[int, int]] = (),
        next: Iterable[tuple[int, int]] = (),
        explain: bool = False,
        plan: PlanLike = None,
        language_model: LanguageModelLike | None = None,
    ) -> Ordering:
        """Put a text's sentences in their best order. The order that they come in plays no part.

        `first` and `last` pin a sentence by its index in the input; -1 is the last. For each pair
        (i, j), `before` keeps i somewhere before j, and `next` keeps j straight after i. `top` asks
        for that many `alternatives`, and `explain` for the evidence behind each sentence's place.
        `plan` names topics whose sentences are to come in that order. `language_model` adds how
        well each sentence predicts the next: it is a name, a folder, or a function from a sentence
        and a list of sequels to their log-probabilities.
        """
        document, name, domain = self._prepare(text)
        pins = Pins.of(first, last, before, next)
        found = tasks.order(domain, document, pins, method, top, explain, plan, language_model)
        ordered = reordered(document, found.order)
        return _labelled(found, [ordered], name, domain)

    def order_each(
        self,
        texts: Documents,
        *,
        method: str | None = None,
        top: int | None = None,
        first: int | None = None,
        last: int | None = None,
        before: Pairs = (),
        next: Pairs = (),
        explain: bool = False,
        plan: PlanLike = None,
        language_model: LanguageModelLike | None = None,
        n_jobs: int | None = 1,
        scheduler: str | None = None,
    ) -> Iterator[Ordering]:
        """Order each text of a list or a table, lazily and in order. See `order`."""
        return self._each(
            DomainTasks.order,
            texts,
            n_jobs,
            scheduler,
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

    def score_each(
        self,
        texts: Documents,
        *,
        method: str | None = None,
        language_model: LanguageModelLike | None = None,
        n_jobs: int | None = 1,
        scheduler: str | None = None,
    ) -> Iterator[Score]:
        """Score each text of a list or a table, lazily and in order. See `score`."""
        return self._each(
            DomainTasks.score,
            texts,
            n_jobs,
            scheduler,
            method=method,
            language_model=language_model,
        )

    def check_each(
        self,
        texts: Documents,
        *,
        require: Iterable[str] | None = None,
        n_jobs: int | None = 1,
        scheduler: str | None = None,
    ) -> Iterator[Check]:
        """Check each text of a list or a table, lazily and in order. See `check`."""
        return self._each(DomainTasks.check, texts, n_jobs, scheduler, require=require)

    def _each(
        self,
        task: Callable[..., R],
        texts: Documents,
        n_jobs: int | None,
        scheduler: str | None,
        **options: object,
    ) -> Iterator[R]:
        # An iterator would be used up by the first text.
        kept = {k: list(v) if isinstance(v, Iterator) else v for k, v in options.items()}
        documents = documents_in(texts, self.text_language)
        shards = [documents] if n_jobs in (1, None) and scheduler is None else batches(documents)
        work = partial(task, self, **kept)
        return map_items(work, shards, n_jobs=n_jobs, scheduler=scheduler)  # type: ignore[return-value]

    def insert(
        self, text: DocumentLike, sentence: str, *, language_model: LanguageModelLike | None = None
    ) -> Insertion:
        """Find the best place for a new sentence, leaving the others as they stand."""
        document, name, domain = self._prepare(text)
        found = tasks.insert(domain.orderer, document, sentence, language_model)
        return _labelled(found, [document], name, domain)

    def score(
        self,
        text: DocumentLike,
        *,
        method: str | None = None,
        language_model: LanguageModelLike | None = None,
    ) -> Score:
        """Rate a text's order as it stands: from 0 to 1, and about 0.5 for a shuffle.

        The result's `coherence` falls for repeats, cut-off text and stray sentences.
        """
        document, name, domain = self._prepare(text)
        found = tasks.score(domain, document, method, language_model)
        return _labelled(found, [document], name, domain)

    def warm_up(self) -> None:
        """Compile and load all that a first call would, so that a service's users never wait."""
        texts = [f"The report said that {n} people came." for n in range(EXACT_SENTENCES + 1)]
        short, long = (as_document(one, self.text_language) for one in (texts[:3], texts))
        for document in (short, long):
            for method in self.choose([document])[1].orderer.methods:
                self.order(document, method=method, top=2)  # each has compiled loops of its own
        for use in (self.tag, self.score, self.check):
            use(short)
        self.summarize([short, long], query="people")

    def check(self, text: DocumentLike, *, require: Iterable[str] | None = None) -> Check:
        """Find sentences that are out of place or off topic, and topics that are missing.

        `require` names the topics that the text must have; by default, those that most texts have.
        """
        document, name, domain = self._prepare(text)
        found = check(document, domain.orderer, domain.lexicon, domain.norms, domain.usage, require)
        return _labelled(found, [document], name, domain)

    @spelled_out(SummarySettings)
    def summarize(self, texts: Texts, **options: Unpack[SummaryOptions]) -> Summary:
        """Make one summary of a text, or of a list of documents. See `contentmodels.summarize`."""
        item = as_item(texts, self.text_language, options.get("query"))
        summary = self.summarize_item(self._summary_settings(options), item)
        return summary if isinstance(texts, Cluster) else warned_of_mixture(summary)

    @spelled_out(SummarySettings)
    def summarize_each(
        self,
        texts: Items,
        *,
        n_jobs: int | None = 1,
        scheduler: str | None = None,
        by: str | None = None,
        **options: Unpack[SummaryOptions],
    ) -> Iterator[Summary]:
        """Make a summary of each document or cluster, lazily and in order."""
        work = partial(self.summarize_item, self._summary_settings(options))
        return summarize_all(work, texts, self.text_language, n_jobs, scheduler, by)

    def _summary_settings(self, options: SummaryOptions) -> SummarySettings:
        settings, asked = SummarySettings(**options), options.get("language")
        if settings.encoder is not None:
            self.use_encoder(settings.encoder)
        if asked and normalize(asked) != self.text_language:
            warn(
                f"The model is for the language '{self.text_language}', so the text is not read "
                f"as '{asked}'. Train a model with language={asked!r}, or leave `language` out."
            )
        return settings

    def summarize_item(self, settings: SummarySettings, item: Document | Cluster) -> Summary:
        """Summarise a document, or a cluster as one. This is what workers run."""
        documents = list(item.documents) if isinstance(item, Cluster) else [item]
        name, domain = self.choose(documents)
        summary = summarize_item(item, settings, DomainKnowledge(domain.prior, domain.orderer))
        return _labelled(summary, documents, name, domain)


def _labelled(result: R, documents: list[Document], name: str | None, domain: LearnedDomain) -> R:
    """Add which model made a result, and whether most of its documents fit that model poorly."""
    poor = 2 * sum(map(domain.lexicon.fits_poorly, documents)) > len(documents)
    empty = not any(document.sentences for document in documents)
    notes = [result.warning or (NO_TEXT if empty else None), POOR_FIT if poor else None]
    return replace(result, poor_fit=poor, model=name, warning=" ".join(filter(None, notes)) or None)
