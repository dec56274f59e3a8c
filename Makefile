PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: demo test lint oldest gpu

demo: .venv/installed
	$(BIN)/python scripts/demo.py

test: .venv/installed
	$(BIN)/pytest -n 2 --dist loadgroup

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The `pacs` extra at the oldest versions that it allows.
OLDEST = $(shell sed -n '/^pacs = /,/^]/s/ *"\(.*\)>=\(.*\)",/\1==\2/p' pyproject.toml)
oldest: .venv/installed
	rm -rf .venv/oldest
	$(BIN)/pip install --quiet --no-deps --target .venv/oldest $(OLDEST)
	PYTHONPATH=$(CURDIR)/.venv/oldest $(BIN)/pytest -n 2 tests/pacs -k 'stow or in_part or another_parser or dirty_lens'

# The CUDA tests, then the GPU rows of the benchmark. ARGS are the benchmark's, as in docs/speed.md.
gpu: .venv/installed
	$(BIN)/pytest tests/gpu
	$(BIN)/python scripts/benchmark.py --rows gpu $(ARGS)

# pip would compile on one core. Some libraries hold files that do not compile, and never import them.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	$(BIN)/python -m compileall -qq -j 0 -x '/tests?/' .venv/lib || true
	touch $@
