"""What a number counts: units of time, of measure and of money, and plural nouns."""

from contentmodels.text.languages import stop_words

DAY = 24 * 60
MINUTES_IN = {"second": 1 / 60, "minute": 1, "min": 1, "hour": 60, "day": DAY, "night": DAY}
MINUTES_IN |= {"week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY, "decade": 3650 * DAY}
MINUTES_IN |= {"century": 36500 * DAY}

_MEASURES = """km kilometre kilometer m metre meter cm mm mile foot ft inch yard acre hectare kg
kilogram g gram mg lb ounce oz ton tonne litre liter ml gallon barrel mph kph knot degree ° mw gw
megawatt kwh gb mb time"""
MEASURES = frozenset((*_MEASURES.split(), *MINUTES_IN))
PERCENT = frozenset(("%", "percent", "pct"))
CURRENCY_SIGNS = frozenset(("$", "£", "€", "¥", "₹", "rs", "usd", "eur", "gbp", "inr"))
_CURRENCIES = "dollar dlr cent ct euro pound stg penny yen yuan rupee peso franc rouble ruble"
CURRENCIES = frozenset((*_CURRENCIES.split(), *CURRENCY_SIGNS))

_IRREGULAR = {"people": "person", "children": "child", "feet": "foot", "lives": "life"}
_IRREGULAR |= {"pence": "penny", "buses": "bus", "others": "other"}
_IRREGULAR |= {word: word for word in ("crew", "staff", "police", "personnel", "aircraft")}
_IRREGULAR |= {word: word for word in ("sheep", "cattle", "fish", "livestock")}


def is_plural(word: str) -> bool:
    """Tell by its form whether a lower-case word may be a plural noun."""
    regular = word.endswith(("s", "men")) and not word.endswith(("ss", "us", "sis"))
    return word in _IRREGULAR or (regular and word.isalpha() and word not in stop_words())


def singular(word: str) -> str:
    if word in _IRREGULAR or not is_plural(word):
        return _IRREGULAR.get(word, word)
    for ending, replaced in (("men", "man"), ("ies", "y")):
        if word.endswith(ending):
            return word.removesuffix(ending) + replaced
    return word[:-2] if word.endswith(("ches", "shes", "sses", "xes")) else word[:-1]


def is_content_word(word: str) -> bool:
    return word.isalpha() and word not in stop_words()
