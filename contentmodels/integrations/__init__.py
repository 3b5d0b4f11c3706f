"""Shrink retrieved passages inside LangChain or LlamaIndex. Each file needs its own framework."""
