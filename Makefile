PYTHON ?= python3
BIN := .venv/bin
NOX := $(BIN)/python -m nox

# uv installs several times sooner than pip, but reads none of pip's settings. So pip does the work
# wherever it has been given an index or a proxy, and wherever uv fails.
install = { ! $(BIN)/pip config list | grep -qE 'index|proxy' && $(BIN)/pip install --quiet 'uv>=0.13' && \
  $(BIN)/uv pip install --quiet --system-certs --python $(BIN)/python --editable $(1); } || \
  $(BIN)/pip install --quiet --no-compile --editable $(1)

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
	@echo "Installing cryptobench into .venv"
	@$(call install,.)
	@touch $@

.venv/develops: pyproject.toml | $(BIN)/pip
	@echo "Installing cryptobench and its test tools into .venv"
	@$(call install,'.[dev]')
	@touch $@ .venv/runs
