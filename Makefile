PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# The browser tests are the longest, and go first.
PYTEST := $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

.PHONY: play site test test-site test-all lint types wheel-check

play: $(VENV)/.play
	$(BIN)/merels serve

site: $(VENV)/.site node_modules/.package-lock.json
	$(BIN)/python -m tools.site site --tables "$(TABLES)" --server "$(SERVER)"

test: $(VENV)/.test node_modules/.package-lock.json
	$(PYTEST) -m 'not site'

test-site: $(VENV)/.test node_modules/.package-lock.json
	$(PYTEST) -m site

test-all: $(VENV)/.test node_modules/.package-lock.json
	$(PYTEST)

lint: $(VENV)/.test node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx tsc

types: $(VENV)/.test node_modules/.package-lock.json
	$(BIN)/python -m tools.page_types

wheel-check: $(VENV)/.test
	$(BIN)/python .ci/check_wheel.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Merels needs Python 3.11 or newer: try make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.site: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[site]'
	@touch $@ $(VENV)/.play

# The tests use the Chromium on PATH or in MERELS_CHROMIUM. Without one, get Playwright's own or,
# where that cannot be downloaded, Debian's.
$(VENV)/.test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@test -n "$$MERELS_CHROMIUM" || command -v chromium >/dev/null \
		|| $(BIN)/playwright install --with-deps chromium \
		|| (apt-get update && apt-get install --yes chromium chromium-headless-shell)
	@touch $@ $(VENV)/.play $(VENV)/.site

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo "The site and the tests need Node.js 20 or newer, for Pyodide, axe-core and tsc." >&2; exit 1; }
	npm ci --no-audit --no-fund
