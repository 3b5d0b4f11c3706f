"""Coverage: `concepts` finds what a summary could hold, and `method` weighs it."""
