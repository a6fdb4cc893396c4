PYTHON ?= python3
BIN := .venv/bin
# Set CONSTRAINTS=constraints.txt to install exactly the versions that were tested.
INSTALL := $(BIN)/python -m pip install --quiet $(if $(CONSTRAINTS),--constraint $(CONSTRAINTS))

.PHONY: lab test lint lessons bench

lab: .venv/course  ## open the course; ARGS go to `dimred lab`
	$(BIN)/dimred lab $(ARGS)

test: .venv/tools  ## run every test, the lessons included; ARGS go to pytest
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n auto --maxprocesses 4 \
		--dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

LESSONS ?= $(wildcard notebooks/[0-9]*.ipynb)
lessons: .venv/tools  ## run the lessons afresh, and save their outputs and figures
	$(BIN)/python -m dimred_lib.course.saving $(LESSONS)
	$(BIN)/dimred figures $(LESSONS)

bench: .venv/tools
	$(BIN)/python benchmarks/estimators.py
	$(BIN)/python benchmarks/scale.py
	PYTHONPATH=tests $(BIN)/python benchmarks/lessons.py
	$(BIN)/python benchmarks/publishing.py
	PYTHONPATH=tests $(BIN)/python benchmarks/grading.py

.venv/course: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 15) or sys.exit("Python 3.15 or newer is needed: make PYTHON=python3.15 ...")'
	@echo "Installing into .venv. The first time, this takes a minute or two."
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	@touch $@

.venv/tools: .venv/course
	$(INSTALL) --editable '.[test,lint]'
	@touch $@
