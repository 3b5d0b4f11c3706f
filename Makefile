PYTHON ?= python3
DATA ?= ../shared/data
TABLES ?= english domains topics ordering ordering_language_model summaries extracts events answers briefing shortening discourse
BIN := .venv/bin

.PHONY: demo test test-slow lint lowest tables benchmark

demo: .venv/.package
	$(BIN)/contentmodels demo

test: .venv/.dev
	$(BIN)/pytest -m "not slow" --numprocesses 2 --dist loadfile

test-slow: .venv/.dev
	$(BIN)/pytest -m slow --numprocesses 2 --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lowest:
	PYTHON=$(PYTHON) scripts/install/check_lowest.sh

tables: .venv/.dev
	for topic in $(TABLES); do $(BIN)/python -m scripts.tables.$$topic $(DATA) || exit 1; done

benchmark: .venv/.dev
	$(BIN)/python -m scripts.benchmark $(DATA)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.package: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ .venv/.package
