"""Classes of cue words, and a sentence's capitals, figures and quotation marks."""

import numpy as np

from contentmodels.documents import Document
from contentmodels.english.word_lists import SPEECH_VERBS
from contentmodels.ordering.evidence import wording


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


SAYING = SPEECH_VERBS[:13]
TITLES = _words("mr mrs ms dr prof sir president minister gov sen rep gen judge")

CLASSES = {
    "saying": SAYING,
    "singular pronoun": _words("he she him her his"),
    "plural pronoun": _words("they them their"),
    "neuter pronoun": _words("it its"),
    "first person": _words("i me my we us our"),
    "second person": _words("you your"),
    "demonstrative": _words("this these that those such"),
    "contrast": _words(
        "but however yet still although though nevertheless nonetheless despite instead whereas "
        "unfortunately conversely"
    ),
    "addition": _words("and also moreover furthermore additionally addition besides too another"),
    "consequence": _words("so thus therefore hence consequently result accordingly thereby"),
    "shift": _words("meanwhile separately elsewhere meantime"),
    "sequel": _words("then later subsequently afterward afterwards next again eventually finally"),
    "background": _words("ago earlier previously last since former once past history originally"),
    "present time": _words("today now currently yesterday tonight overnight morning night"),
    "future": _words("will would shall expected plans planned scheduled due tomorrow"),
    "modal": _words("can could may might must should"),
    "past auxiliary": _words("was were did"),
    "pluperfect": _words("had"),
    "present auxiliary": _words("is are am does do has have"),
    "negation": _words("no not never none nothing neither nor 't without"),
    "small number": _words("one two three four five six seven eight nine ten dozen dozens"),
    "large number": _words("hundred hundreds thousand thousands million millions billion percent"),
    "announcing": _words(
        "announce announced propose proposes proposed present presents introduce introduces "
        "describe describes study consider address investigate explore report"
    ),
    "finding": _words(
        "show shows showed shown reveal reveals revealed found find demonstrate demonstrates "
        "demonstrated indicate indicates indicated suggest suggests confirm confirmed conclude"
    ),
    "source": _words(
        "according official officials spokesman spokeswoman authorities police sources analysts "
        "experts witnesses statement interview conference agency"
    ),
}

_CLASS_OF = {word: name for name, words in CLASSES.items() for word in words}
_MEMBERS = np.array([[_CLASS_OF.get(one) == name for name in CLASSES] for one in wording.SHAPES])
WORD_FAMILIES = {
    f"{shape} {place}": wording.FAMILY
    for place in wording.PLACES
    for shape in (*wording.SHAPES, *(f"<{name}>" for name in CLASSES))
}

_RENAMED = {"opens quoted": "opens with a mark", "ends quoted": "ends with a mark"}
_NAMES = [(_RENAMED.get(name, name), family) for name, family in wording.FAMILIES.items()]
_CAPITALS = [("capitals", wording.FAMILY), ("in capitals", wording.FAMILY)]
FAMILIES = dict([*_NAMES[:5], *_CAPITALS, *_NAMES[5:6], ("figures", wording.FAMILY), *_NAMES[6:]])


def word_cues(document: Document) -> np.ndarray:
    found = wording.word_cues(document).reshape(-1, len(wording.PLACES), len(wording.SHAPES))
    with_classes = np.concatenate([found, found @ _MEMBERS > 0], axis=-1)
    return with_classes.reshape(len(found), len(WORD_FAMILIES))


def sentence_cues(document: Document) -> np.ndarray:
    rows = []
    for reading in document.readings:
        tokens, found = reading.tokens, wording.features_of(reading)
        found["capitals"] = sum(map(str.istitle, tokens)) / max(1, len(tokens))
        found["in capitals"] = any(len(token) > 2 and token.isupper() for token in tokens[:1])
        found["figures"] = np.log1p(reading.classes.count("0"))
        found["opens with a verb"] = reading.classes[:1] == "v"
        found["opens with a mark"] = tokens[:1] == ['"']
        found["ends with a mark"] = tokens[-1:] == ['"']
        rows.append([found[name] for name in FAMILIES])
    return np.array(rows, np.float32)
