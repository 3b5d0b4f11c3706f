"""A domain's model as users hold it. Read `estimator.py`, then `learned.py` and `tasks.py`."""
