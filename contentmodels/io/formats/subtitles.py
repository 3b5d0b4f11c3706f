"""SubRip and WebVTT: what is said, as running text.

In both, a cue is the text under a line of times. The libraries that we tried lose spoken words.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from contentmodels.documents import Document
from contentmodels.errors import InputError, warn
from contentmodels.io.markup import without_entities
from contentmodels.io.prose import document
from contentmodels.io.source import Source
from contentmodels.text.languages import stop_words
from contentmodels.text.marks import is_finished

MAX_BYTES = 20_000_000

_TIME = r"\d{1,3}:\d[\d:., ]*+"
_TIMES = re.compile(rf"^(?:[ \t]*+\d++[ \t]*+\n)?[ \t]*+{_TIME}--> *+{_TIME}.*+", re.MULTILINE)
_STYLING = re.compile(r"</?\w[^<>]*+>|\{\\[^{}]*+\}|[♪♫]")  # <i>, <00:01.500> and {\an8}
_NEW_SPEAKER = re.compile(r"^(?:[-–]\s*+(?!\d)|>>+\s*+)")
_LABEL = re.compile(r"((?:[\w.'’-]++ ?){1,4}+):(?: |$)")
_BRACKETS = re.compile(r"(?<!\w)(?:\[[^\[\]]*+\]|\([^()]*+\))")
_MOST_ROLLING_LINES = 5
_LONGEST_SOUND = 4  # words
_LONGEST_ACRONYM = len("(NATO)")


def read(source: Source) -> Iterator[Document]:
    language = source.options.language
    cues = ([_spoken(line, language) for line in cue] for cue in _cues(source))
    lines = _unrolled([line for line in cue if line] for cue in cues)
    turns = map(("\n" if source.options.lines else " ").join, _turns(lines))
    yield document(source, "\n\n".join(filter(None, turns)))


def _cues(source: Source) -> list[list[str]]:
    text = source.text(MAX_BYTES).lstrip()
    header, *cues = _TIMES.split(text)
    is_webvtt = header.startswith("WEBVTT")
    if not cues:
        kind, mark = ("WebVTT", ".") if is_webvtt else ("SubRip", ",")
        raise InputError(
            f"{source.name}: not valid {kind} subtitles. Start each cue with its times, "
            f"as in 00:00:01{mark}000 --> 00:00:03{mark}400."
        )
    if any("-->" in part for part in (header, *cues)):
        warn(f"{source.name}: a cue's times cannot be read, so it may be misread. Correct them.")
    # In WebVTT, what follows an empty line is a note, a style or the name of the next cue.
    return [(cue.partition("\n\n")[0] if is_webvtt else cue).split("\n") for cue in cues]


def _spoken(line: str, language: str) -> str:
    line = _NEW_SPEAKER.sub("", without_entities(_STYLING.sub("", line)).strip())
    line = _BRACKETS.sub(lambda one: "" if _is_sound(one, language) else one[0], line)
    return " ".join(line.split())


def _is_sound(brackets: re.Match[str], language: str) -> bool:
    """Square brackets hold a sound. Round ones do if in capitals, or terse and opening a line."""
    text, opens_line, words = brackets[0], brackets.start() == 0, brackets[0][1:-1].split()
    if text[0] == "[" or (text.isupper() and (opens_line or len(text) > _LONGEST_ACRONYM)):
        return True
    is_terse = 0 < len(words) <= _LONGEST_SOUND and words[0].lower() not in stop_words(language)
    return opens_line and is_terse and text[-2].isalpha()


def _unrolled(cues: Iterable[list[str]]) -> list[str]:
    """Rolling captions show the last lines again, of which the very last may have grown."""
    lines: list[str] = []
    for cue in cues:
        for size in range(min(len(cue), len(lines), _MOST_ROLLING_LINES), 0, -1):
            last, again = lines[-1], cue[size - 1]
            has_grown = again.startswith(f"{last} ") and not is_finished(last)
            if lines[-size:-1] == cue[: size - 1] and (again == last or has_grown):
                del lines[-size:]
                break
        lines += cue
    return lines


def _turns(lines: list[str]) -> Iterator[list[str]]:
    """Yield each speaker's lines, with the speaker's label only where it opens a sentence."""
    labels = [_LABEL.match(line) for line in lines]
    counts = Counter(label[1] for label in labels if label)
    speaker, turn = "", [""]
    for line, label in zip(lines, labels, strict=True):
        if label and not label[1].islower() and (counts[label[1]] > 1 or label[1].isupper()):
            if label[1] != speaker:
                yield turn[1:]
                speaker, turn = label[1], [""]
            elif not is_finished(turn[-1]):
                line = line[label.end() :]
        if line:
            turn.append(line)
    yield turn[1:]
