PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt
# Three workers for two cores, since many tests wait for a process or a screen.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 3 --dist worksteal

.PHONY: install run readme lint compiled check test test-all

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) -e .
	touch $@

# The tests also need the linters and torch, which `make run` does without.
.venv/installed-for-tests: .venv/installed
	$(PIP) -e ".[dev,ml]"
	touch $@

run: install
	$(BIN)/qg-workbench

readme: install
	$(BIN)/python docs/refresh_readme.py

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests start hundreds of processes. Where Python may not keep its bytecode, each would compile the source again.
compiled: install
	$(BIN)/python -m compileall -q workbench screens

check: lint compiled
	$(PYTEST) -m "not slow and not long"

test: lint compiled
	$(PYTEST) -m "not long"

.venv/installed-harness: .venv/installed-for-tests
	$(PIP) lm-eval
	touch $@

test-all: lint compiled .venv/installed-harness
	$(PYTEST)
