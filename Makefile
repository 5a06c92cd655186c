PYTHON ?= python3
BIN := .venv/bin
NOX := $(BIN)/python -m nox

.PHONY: demo check test lint bench dist clean

demo: .venv/runs
	$(BIN)/cryptobench run --config quick.yaml --device host

check: .venv/develops
	$(NOX) --sessions lint types quick

test: .venv/develops
	$(NOX)

lint: .venv/develops
	$(NOX) --sessions lint types

bench: .venv/develops
	$(NOX) --sessions bench -- $(ONLY)

dist: .venv/develops
	$(NOX) --sessions dist

clean:
	rm -rf .venv dist

$(BIN)/pip:
	@$(PYTHON) -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "cryptobench needs Python 3.11 or later with venv. On Debian: apt install python3-venv." >&2; \
	  echo "To use another interpreter: make PYTHON=python3.12" >&2; exit 2; }
	$(PYTHON) -m venv .venv

.venv/runs: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/develops: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/runs
