PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt
# Three workers for two cores, since many tests wait for a process or a screen.
# The tests start hundreds of processes, which must not each compile the source again.
PYTEST := OMP_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n 3 --dist worksteal

.PHONY: install run readme lint check test test-all

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) -e .
	touch $@

# The tests also need the linters and torch, which `make run` does without. Most of that is never imported, so it is
# not compiled in advance.
.venv/installed-for-tests: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) --no-compile -e ".[dev,ml]"
	touch .venv/installed $@

run: install
	$(BIN)/qg-workbench

readme: install
	$(BIN)/python docs/refresh_readme.py

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint
	$(PYTEST) -m "not slow and not long"

test: lint
	$(PYTEST) -m "not long"

.venv/installed-harness: .venv/installed-for-tests
	$(PIP) lm-eval
	touch $@

test-all: lint .venv/installed-harness
	$(PYTEST)
