"""The event that English texts report, and its figures.

`figures` says what the quantities of a sentence count. An `article` ranks them by learned weights
to find its own event's, and the `event` takes the latest of all its articles.
"""
