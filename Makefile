PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
COMPILED := .venv/compiled

# The tests start scores of programs, and each would otherwise compile every module again.
unexport PYTHONDONTWRITEBYTECODE
IN_PARALLEL := --dist loadfile --no-loadscope-reorder --numprocesses

.PHONY: run demo quick test browsers fuzz agreement nights soak soak-typed faults ladder-coverage competitions weaknesses luck leagues screen lint format openapi pictures compiled bench check-platforms check-deploy rehearse-deploy clean

run: $(READY)
	$(BIN)/meldhall serve $(ARGS)

demo: $(READY)
	$(BIN)/meldhall demo --exit $(ARGS)

quick: $(READY)
	$(BIN)/pytest $(IN_PARALLEL) 2 -m 'smoke or not (database or slow)' $(ARGS)

# More workers than a small machine has cores, since tests spend part of their time waiting.
test: $(READY)
	$(BIN)/pytest $(IN_PARALLEL) 4 $(ARGS)

browsers: $(READY)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[browsers]'
	$(BIN)/pytest tests/other_browsers/phone_journey.py $(ARGS)

fuzz: $(READY)
	FUZZ_EXAMPLES=100 $(BIN)/pytest -o faulthandler_timeout=0 tests/api/web/test_schemathesis.py tests/engine/tournament/test_any_night.py

agreement: compiled
	PYTHONPATH=$(CURDIR)/$(COMPILED) $(BIN)/python -m tests.long_runs.agreement $(ARGS)

nights: $(READY)
	$(BIN)/python -m tests.paper.long_run $(ARGS)

soak: $(READY)
	$(BIN)/python -m tests.long_runs.soak $(ARGS)

soak-typed: $(READY)
	$(BIN)/python -m tests.long_runs.soak --typed $(ARGS)

faults: $(READY)
	$(BIN)/python -m tests.faults $(ARGS)

ladder-coverage: $(READY)
	$(BIN)/python -m tests.long_runs.ladder_coverage $(ARGS)

weaknesses: $(READY)
	$(BIN)/python -m tests.long_runs.weaknesses $(ARGS)

competitions: $(READY)
	$(BIN)/python -m tests.long_runs.competitions $(ARGS)

luck: compiled
	PYTHONPATH=$(CURDIR)/$(COMPILED) $(BIN)/python -m benchmarks.luck

leagues: compiled
	PYTHONPATH=$(CURDIR)/$(COMPILED) $(BIN)/python -m benchmarks.leagues $(ARGS)

screen: compiled
	PYTHONPATH=$(CURDIR)/$(COMPILED) $(BIN)/python -m benchmarks.screening $(ARGS)

check-platforms: $(READY)
	$(BIN)/pytest tests/deploy/platforms.py $(ARGS)

check-deploy: $(READY)
	deploy/check.sh

rehearse-deploy: $(READY)
	$(BIN)/python -m tests.deploy.rehearsal

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

openapi: $(READY)
	$(BIN)/python -m meldhall_api.server.openapi_yaml openapi.yaml

pictures: $(READY)
	PICTURES=docs/pictures $(BIN)/pytest tests/api/pages/test_guides.py

# The wheel, unpacked. With this folder as PYTHONPATH, it runs in place of the checkout.
compiled: $(READY)
	rm -rf $(COMPILED)
	MELDHALL_REQUIRE_COMPILED=1 $(BIN)/python -m hatchling build --target wheel --directory $(COMPILED)
	$(BIN)/python -m zipfile --extract $(COMPILED)/*.whl $(COMPILED)

bench: compiled
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[bench]'
	PYTHONPATH=$(CURDIR)/$(COMPILED) $(BIN)/python -m benchmarks $(ARGS)

clean:
	rm -rf .venv dist .hypothesis .schemathesis .*_cache

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Meldhall needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
