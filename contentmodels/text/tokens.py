"""Tokens: words, numbers and single marks, in their own letter case."""

import re
import unicodedata

# Chinese and Japanese are written without spaces, so each character is a token.
UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
# `\w` leaves out combining marks, without which Indic and pointed Semitic words fall apart.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0df3"
_TOKEN = re.compile(
    rf"[{UNSPACED}]"
    r"|(?:[A-Za-z]\.){2,}+"  # U.S., a.m.
    r"|\d++(?:[.,:]\d++)++"  # 5.4, 2,000, 6:15
    r"|'(?i:s|t|re|ve|ll|d|m)\b"
    rf"|(?:[^\W_{UNSPACED}]++|[{_MARKS}])++"
    r"|\S",
)
_ASCII_TOKEN = re.compile(
    r"(?:[A-Za-z]\.){2,}+|\d++(?:[.,:]\d++)++|'(?i:s|t|re|ve|ll|d|m)\b|[A-Za-z0-9]++|\S"
)
_PLAIN_MARKS = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "–": "-", "—": "-"}
    | dict.fromkeys("\u00ad\u200b\ufeff")
)


def tokenize(sentence: str) -> list[str]:
    """Split a sentence into tokens. Every spelling of a quotation mark or dash becomes one."""
    if not sentence.isascii():
        sentence = unicodedata.normalize("NFKC", sentence).translate(_PLAIN_MARKS)
    sentence = sentence.replace("``", '"').replace("''", '"').replace("--", "-")
    return (_ASCII_TOKEN if sentence.isascii() else _TOKEN).findall(sentence)


def is_word(token: str) -> bool:
    """Tell a word or number from a mark or a clitic."""
    return token[:1].isalnum()


def is_figure(token: str) -> bool:
    """Tell a token, or its stem, that is written in digits. A reading tells what it stands for."""
    return token[0].isdigit()
