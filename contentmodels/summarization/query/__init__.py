"""From a query to each sentence's relevance.

The steps are `parsing`, `passages`, `matching`, `topics`, `features` and `ranking`; `relevance`
runs them. `whole_answer` says what follows the best sentence into a summary.
"""
