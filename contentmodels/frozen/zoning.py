"""Pronouns, negations, contrasts and authors by word lists and spelling."""

_BY_FORM = {
    "THEY": "he she they him",
    "THEIR": "his her their",
    "IT": "it its",
    "THIS": "this these",
    "SUCH": "such those",
    "NOT": "not no nor neither never none",
    "BUT": "however but although though yet while whereas despite nevertheless unfortunately",
}
_CLASS_OF = {word: name for name, words in _BY_FORM.items() for word in words.split()}


def found_classes(tokens: list[str], authors: set[str]) -> dict[int, str]:
    found = {at: _CLASS_OF.get(token.lower(), "") for at, token in enumerate(tokens)}
    return found | {at: "AUTHOR" for at, token in enumerate(tokens) if token in authors}
