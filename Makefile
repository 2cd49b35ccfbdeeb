PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
C_FILES = $(shell find firmware harness examples -name '*.[ch]')

.PHONY: demo test lint fuzz

demo: $(VENV)/.run
	$(BIN)/ossicle demo

test: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/clang-format --dry-run --Werror $(C_FILES)

fuzz: $(VENV)/.run
	$(BIN)/python firmware/fuzz/run.py

$(VENV)/.run: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -e .
	touch $@

$(VENV)/.dev: $(VENV)/.run
	sh harness/tests/system-packages.sh
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet -e '.[train,cluster,dev]'
	touch $@
