"""The English months and weekdays, which sentence splitting and masks need as well as finders.

Stored models have weights for them by their place, so never reorder a list or add to it.
"""

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
# Without the full stop. "May" is its own short form.
SHORT_MONTHS = (*(month[:3] for month in MONTHS), "Sept")
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
CALENDAR = frozenset((*MONTHS, *WEEKDAYS))  # capitalised, and yet no names
