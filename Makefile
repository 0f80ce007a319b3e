PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint wheel lock

run: .venv/.installed
	$(BIN)/sscigene app

test: .venv/.installed-dev
	$(BIN)/pytest

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

# Build the wheel, and check it in an environment of its own.
wheel: .venv/.installed
	rm -rf dist
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir dist .
	$(PYTHON) -m venv dist/venv
	dist/venv/bin/pip install --quiet --no-compile -c constraints.txt dist/*.whl
	env -u PYTHONPATH dist/venv/bin/python $(CURDIR)/scripts/check_installed.py
	rm -rf dist/venv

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
