"""The words that each task takes for cues. Stored weights may depend on a list and its order."""
