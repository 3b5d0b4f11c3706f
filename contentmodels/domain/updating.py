"""Update what was learned about a domain with new articles and corrections, and no old ones."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from contentmodels.copies import fingerprints
from contentmodels.domain.changes import Changes
from contentmodels.domain.learned import LearnedDomain, count_texts
from contentmodels.errors import SettingError, warn
from contentmodels.io.review_sheet import Correction
from contentmodels.model.content import ContentModel
from contentmodels.model.emissions.centres import Centres
from contentmodels.model.hmm import Hmm
from contentmodels.model.topics.table import Topics
from contentmodels.model.training.archive import Archive
from contentmodels.model.training.training_set import SampleKey, TrainingSet
from contentmodels.model.training.update import with_documents, with_labels
from contentmodels.ordering.orderer import orderer_from_state

_NEED_ALL_ARTICLES = "the number of states, the limits of `check` and the baselines of `order`"


def updated(
    old: LearnedDomain, archive: Archive, corrections: Sequence[Correction]
) -> LearnedDomain:
    """`old` stays as it is. Labels come first, so that the articles are counted by them."""
    if old.orderer.is_general:
        raise SettingError("The general model knows no domain to update. Train a model.")
    seed = old.settings["random_state"] or 0
    key, before = SampleKey(seed, labelled_first=True), old.content.hmm_
    given = archive.sample(old.language, key, least=0)
    hmm, topics, lesson = with_labels(before, old.content.topics_, given, corrections)
    is_known = np.isin(fingerprints(given.documents), old.fingerprints)
    new = TrainingSet(given.select(~is_known))
    seen, lexicon = [old.fingerprints, fingerprints(new.documents)], old.lexicon
    unlike = sorted(one.id for one in new.documents if lexicon.fits_poorly(one))
    if new.documents:
        vocabulary = hmm.vocabulary.extended(new.documents, new.groups)
        hmm, posteriors = with_documents(hmm, vocabulary, new.documents, new.groups)
        if 2 * len(unlike) > len(new.documents):
            warn(
                f"{len(unlike):,} of the {len(new.documents):,} new articles are unlike those that "
                "the model has learned from. If they are of another domain, keep the old model."
            )
        lexicon = lexicon.updated(new.documents, new.groups)
    if given.first_left_out is not None:
        [hmm], counted = archive.add_counts([hmm], key, given.first_left_out, old.fingerprints)
        seen.append(counted)

    content = ContentModel(**old.content.get_params()).adopt(hmm, topics, old.content.tuned_)
    trained_on = count_texts(hmm, new.documents, old.trained_on)
    if any(len(one.sentences) > 1 for one in new.documents):
        share = len(new.documents) / trained_on["sampled_documents"]
        orderer = old.orderer.updated(content, new.documents, share)
        prior = old.prior.updated(content, new.documents, posteriors, seed)
    else:
        orderer = orderer_from_state(old.orderer.to_state(), content)
        prior = replace(old.prior, model=content)
    changes = Changes(
        **vars(lesson),
        new_documents=trained_on["documents"] - old.trained_on["documents"],
        known_documents=int(is_known.sum()),
        unlike_documents=unlike,
        new_words=list(lexicon.words[len(old.lexicon.words) :]),
        shares=_shares(topics, before, hmm),
        not_updated=[_NEED_ALL_ARTICLES] * bool(new.documents) + _lacks(content),
    )
    parts = content, orderer, prior, lexicon, old.usage, old.norms, np.concatenate(seen)
    return LearnedDomain(*parts, trained_on, old.keeps_examples, changes)


def _shares(topics: Topics, *hmms: Hmm) -> dict[str, list[float]]:
    shares = np.array([topics.totals(hmm.sizes) / hmm.sizes.sum() for hmm in hmms])
    return dict(zip(topics.names, shares.T.round(3).tolist(), strict=True))


def _lacks(content: ContentModel) -> list[str]:
    """What a file of an older format never had, and only training on its articles can add."""
    if content.preset == "paper":
        return []
    lacks = {
        "topic centres, which a file of format 1 lacks": not any(
            isinstance(one, Centres) for one in content.hmm_.emissions
        ),
        "the calibration of confidence, which a file of format 1 or 2 gets only from labels": (
            content.topics_.sharpness is None
        ),
    }
    return [part for part, is_lacking in lacks.items() if is_lacking]
