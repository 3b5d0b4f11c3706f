"""What an English sentence says: one finder for each kind of finding. Start at `reading.py`."""
