"""What a number counts: units of time, of measure and of money."""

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
# In a sentence with one of these, a small decimal with no unit is a magnitude.
_OF_QUAKES = "magnitude richter quake earthquake tremor temblor shock measured"
OF_QUAKES = frozenset(_OF_QUAKES.split())
