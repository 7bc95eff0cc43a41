PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint lock

install: .venv/.installed

.venv/.installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.lock
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

demo: install
	@folder=$$(mktemp -d) && trap 'rm -r "$$folder"' EXIT && \
	printf '%s\n' Europe no "3 March 2030" "just me" 34 no "10 March 2030" standard none no | \
	$(BIN)/askfirst chat --ask --rules travel-insurance --today 2030-01-02 --data-dir "$$folder"

test: install
	$(BIN)/pytest --numprocesses auto

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

lock: install
	$(BIN)/uv pip compile pyproject.toml --extra all --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock
