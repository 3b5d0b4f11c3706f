"""Routing, the warning of a poor fit, and `check`, each beside a plain baseline."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import contentmodels as cm
from contentmodels.evaluation.figures import measure
from contentmodels.ordering.evidence import position
from contentmodels.ordering.judgement import Judgement
from contentmodels.ordering.placement import Placer
from scripts.corpora.ordering import CNN, REUTERS, Corpus, corpora

CHECKED = ("earthquakes", "accidents", "cnn_earthquakes")
MOST_DRAFTS = 50

Texts = list[str]


def share(outcomes: list[bool]) -> str:
    return str(measure("", "", outcomes))


def routing_table(data: Path) -> list[list]:
    rows = [["domains", "routed right", "naive Bayes", "false alarms", "withheld domain caught"]]
    for name, family in (("CNN", corpora(data, CNN)), ("Reuters", corpora(data, REUTERS))):
        if len(family) < 2:
            continue
        models = {corpus.name: corpus.model for corpus in family}
        known = [(one.text, corpus.name) for corpus in family for one in corpus.train]
        bayes = make_pipeline(CountVectorizer(stop_words="english"), MultinomialNB())
        bayes.fit(*zip(*known, strict=True))
        routed, plain, alarms, caught = [], [], [], []
        for corpus in family:
            others = cm.ModelSet({key: one for key, one in models.items() if key != corpus.name})
            tagged = list(cm.ModelSet(models).tag_each(corpus.test))
            routed += [one.model == corpus.name for one in tagged]
            alarms += [one.poor_fit for one in tagged]
            plain += list(bayes.predict([one.text for one in corpus.test]) == corpus.name)
            caught += [one.poor_fit for one in others.tag_each(corpus.test)]
        rows.append([name, *map(share, (routed, plain, alarms, caught))])
    return rows


class Baseline:
    """Regression on position, and TF-IDF. Each method gives a suspicion for each candidate."""

    def __init__(self, corpus: Corpus) -> None:
        self.regression = corpus.model.domain.orderer.baselines.position
        texts = [[s.text for s in document.sentences] for document in corpus.train]
        self.tfidf = TfidfVectorizer(stop_words="english", sublinear_tf=True)
        vectors = self.tfidf.fit_transform([text for document in texts for text in document])
        self.centre = np.asarray(vectors.mean(axis=0))[0]
        self.centre /= np.linalg.norm(self.centre)
        self.usual_fit = np.mean(np.concatenate([self._fit(one) for one in texts[:200]]))

    def _cosines(self, texts: Texts) -> np.ndarray:
        vectors = self.tfidf.transform(texts)
        return (vectors @ vectors.T).toarray() * (1 - np.eye(len(texts)))

    def _fit(self, texts: Texts) -> np.ndarray:
        return self.tfidf.transform(texts) @ self.centre + self._cosines(texts).mean(axis=1)

    def placer(self, texts: Texts) -> Placer:
        places = 8 * self.regression.predict(
            position.word_features(cm.Document.from_sentences(texts))
        )
        return Placer(Judgement.of_pairs(places[None] - places[:, None], 4 * self._cosines(texts)))

    def misplaced(self, texts: Texts) -> np.ndarray:
        return self.placer(texts).best_moves(range(len(texts)))[1]

    def off_topic(self, texts: Texts) -> np.ndarray:
        return (self.usual_fit - self._fit(texts)) * np.sqrt([len(text.split()) for text in texts])


def _at_rate(suspect: Callable[[Texts], np.ndarray], sound: list[Texts], rate: float) -> Callable:
    """What the baseline flags, once it raises as many false alarms as `check` does."""
    limit = np.quantile([suspect(texts).max() for texts in sound], 1 - rate)

    def flagged(texts: Texts) -> list[int]:
        suspicion = suspect(texts)
        return [i for i in np.argsort(-suspicion) if suspicion[i] > limit]

    return flagged


def _trials(corpus: Corpus, strangers: Texts) -> list[list]:
    model, plain, random = corpus.model, Baseline(corpus), np.random.default_rng(0)
    sound = [[s.text for s in one.sentences] for one in corpus.test if len(one.sentences) > 3]
    sound = sound[:MOST_DRAFTS]
    checks, kinds = [model.check(texts) for texts in sound], ("misplaced", "off_topic")
    alarms = {kind: [bool(getattr(one, kind)) for one in checks] for kind in kinds}
    flags = {kind: _at_rate(getattr(plain, kind), sound, np.mean(alarms[kind])) for kind in kinds}
    found: dict[str, list] = {kind: [] for kind in (*kinds, "insert")}
    for texts in sound:
        source = int(random.integers(len(texts)))
        target = int(random.choice([t for t in range(len(texts)) if abs(t - source) > 1]))
        sentence, rest = texts[source], texts[:source] + texts[source + 1 :]

        moved = [*rest[:target], sentence, *rest[target:]]
        blamed = model.check(moved).misplaced, flags["misplaced"](moved)
        found["misplaced"].append([one[:1] == [target] for one in blamed])

        planted = [*texts[:target], strangers[random.integers(len(strangers))], *texts[target:]]
        blamed = model.check(planted).off_topic, flags["off_topic"](planted)
        found["off_topic"].append([one[:1] == [target] for one in blamed])

        others = [i for i in range(len(texts)) if i != source]
        places = (
            model.insert(rest, sentence).position,
            plain.placer(texts).scores(others, source).argmax(),
        )
        found["insert"].append([place == source for place in places])
    names = [f"{how} sentence" for how in ("moved", "planted")]
    names.append("insert at the exact place")
    return [
        [
            name,
            corpus.name,
            share(alarms[kind]) if kind in alarms else "",
            *map(share, np.array(found[kind]).T),
        ]
        for name, kind in zip(names, found, strict=True)
    ]


def checking_table(data: Path) -> list[list]:
    """Planted sentences come from football reports."""
    strangers = [
        s.text
        for corpus in corpora(data, ("cnn_football",))
        for d in corpus.test
        for s in d.sentences
    ]
    chosen = corpora(data, CHECKED) if strangers else []
    by_kind = zip(*(_trials(corpus, strangers) for corpus in chosen), strict=True)
    header = ["trial", "corpus", "false alarms", "found", "found by position and TF-IDF"]
    return [header, *(row for rows in by_kind for row in rows)]
