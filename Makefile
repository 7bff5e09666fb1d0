PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11 python,\
	$(shell $(name) -c 'import sys; sys.version_info >= (3, 11) and print("$(name)")' 2>/dev/null)))
BIN := .venv/bin
SOURCE := cli engine parsers queries
# The editable install is a tree of links, which is made again when a folder gains a file.
FOLDERS := $(shell find $(SOURCE) -type d -not -name __pycache__)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
EDITABLE := --config-settings editable_mode=strict --editable
DEMO := HANDAUDIT_DB=demo.duckdb $(BIN)/handaudit
INSTALLED := build/installed/bin

.PHONY: demo test lint fuzz faults test-installed test-wine bench docs clean
unexport PYTHONDONTWRITEBYTECODE

demo: .venv/.run
	@rm -f demo.duckdb demo.duckdb.wal
	$(DEMO) replay sample_data/disputed.hands --hand 3
	$(DEMO) ingest sample_data/no-limit-night.hands
	$(DEMO) report --last --html demo.html

test: .venv/.dev
	$(BIN)/pytest -q -n auto --dist worksteal -m "not slow"

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict $(SOURCE)
	$(BIN)/lint-imports --no-cache

fuzz: .venv/.dev
	FUZZ_ROUNDS=$(or $(ROUNDS),3000) FUZZ_SEED=$(or $(SEED),$$$$) \
		$(BIN)/pytest -q -n auto tests/parsers/test_fuzz.py \
		tests/queries/ingest/test_any_order.py tests/faults/test_planted.py \
		tests/engine/test_random_rulings.py tests/parsers/dealer_log/test_shorthand.py \
		tests/cli/deal/test_session.py tests/engine/test_random_hands.py \
		tests/engine/test_tournaments.py tests/engine/test_house_games.py \
		tests/cli/test_careless_host.py tests/parsers/dealer_log/test_every_word.py \
		tests/engine/test_one_line_or_several.py tests/engine/test_dealers_logs.py \
		tests/cli/deal/test_scribe.py

faults: .venv/.dev
	$(BIN)/python -m tests.faults $(if $(CORPUS),--corpus "$(CORPUS)")

docs: .venv/.dev
	$(BIN)/python -m tests.manual

# As users get it: built into a wheel, and compiled where there is a compiler.
test-installed: $(INSTALLED)/handaudit
	$(INSTALLED)/pytest -q -n auto --dist worksteal

test-wine:
	PYTHON=$(PYTHON) .ci/wine

bench: $(INSTALLED)/handaudit
	$(INSTALLED)/python -m benchmarks "$(or $(CORPUS),$(error Give CORPUS=FOLDER))"

$(INSTALLED)/handaudit: pyproject.toml setup.py $(shell find $(SOURCE) -type f -not -name '*.pyc')
	$(PYTHON) -m venv build/installed
	$(INSTALLED)/python -m pip install --quiet --disable-pip-version-check '.[dev]'

$(BIN)/python:
	$(or $(PYTHON),$(error Python 3.11 or later is needed)) -m venv .venv

.venv/.run: pyproject.toml $(FOLDERS) | $(BIN)/python
	$(INSTALL) $(EDITABLE) .
	@touch $@

.venv/.dev: pyproject.toml $(FOLDERS) | $(BIN)/python
	$(INSTALL) $(EDITABLE) '.[dev]'
	@touch $@ .venv/.run

clean:
	rm -rf .venv build dist *.egg-info demo.duckdb demo.html
