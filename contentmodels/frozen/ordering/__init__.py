"""The cues that the cue networks of formats 1 and 2 read, with their own finders. Never change."""
