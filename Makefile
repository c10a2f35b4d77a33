PYTHON ?= python3
VENV := .venv
# Tesseract goes under .tools where it comes from conda-forge.
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH):$(CURDIR)/.tools/bin

.PHONY: install demo test lint docs

install: $(VENV)/.installed
	@sh scripts/install-programs.sh

demo: install
	$(VENV)/bin/ocrdb demo

test: $(VENV)/.dev-installed
	@sh scripts/install-programs.sh --for-tests
	$(VENV)/bin/python -m pytest -n auto --maxprocesses 4 --dist loadfile

lint: $(VENV)/.dev-installed
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy

docs: $(VENV)/.installed
	$(VENV)/bin/python scripts/write_reference.py
	$(VENV)/bin/python scripts/write_cookbook.py

$(VENV)/bin/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("ocrdb needs Python 3.11 or newer: make PYTHON=python3.12")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh scripts/install-programs.sh --venv
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(VENV)/bin/pip
	@echo "Installing ocrdb and its Python libraries in $(VENV)"
	$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check -e '.[serve]'
	@touch $@

# The tests also read archives with the oldest DuckDB that they promise to open in.
$(VENV)/.dev-installed: $(VENV)/.installed
	@echo "Installing the test tools in $(VENV)"
	$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check -e '.[dev]'
	$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check --upgrade --target $(VENV)/duckdb-1.4 'duckdb==1.4.*'
	@touch $@
