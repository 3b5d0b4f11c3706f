"""Which phrases of a parsed sentence may go and leave it true. Start at `grammar.py`."""
