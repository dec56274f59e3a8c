PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint gpu

demo: .venv/installed
	$(BIN)/python scripts/demo.py

test: .venv/installed
	$(BIN)/pytest -n 2 --dist loadgroup

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The CUDA tests, then the GPU rows of the benchmark. ARGS are the benchmark's, as in docs/speed.md.
gpu: .venv/installed
	$(BIN)/pytest tests/gpu
	$(BIN)/python scripts/benchmark.py --rows gpu $(ARGS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	touch $@
