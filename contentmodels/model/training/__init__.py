"""From an archive of documents to a fitted HMM. Start at `recipes.py`."""
