"""Numbers, and what they state: quantities, times, tolls."""
