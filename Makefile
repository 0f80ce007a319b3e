PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint lock

run: .venv/.installed
	$(BIN)/sscigene app

test: .venv/.installed-dev
	$(BIN)/pytest

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

# Record the versions in .venv. torch's build suffix is dropped so that any build will do.
lock:
	$(BIN)/pip freeze --exclude-editable | sed 's/+.*//' > constraints.txt

.venv/.installed: requirements.txt constraints.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -c constraints.txt -e .
	touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/pip install -c constraints.txt -e ".[dev]"
	touch $@
