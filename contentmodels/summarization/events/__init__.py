"""The event that English texts report, and its figures, which `english/figures/tolls.py` finds.

An `article` ranks them to find its own event's, and the `event` takes the latest of its articles.
"""
