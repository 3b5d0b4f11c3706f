"""The name by which guided summaries know the search's problem."""

from contentmodels.summarization.search import Problem

CoverageProblem = Problem
