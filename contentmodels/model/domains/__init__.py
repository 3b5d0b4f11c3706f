"""Find the domains in an unsorted archive: `words.py` reads it, and `clustering.py` parts it."""
