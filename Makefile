PYTHON ?= python3
BIN = .venv/bin
PIP = $(BIN)/pip install --quiet --no-compile --constraint envs/constraints.txt

.PHONY: install tables test lint reference

install: .venv/installed

# torch goes first, so that a build of your own choosing (CPU only, say) is kept.
# pip compiles on one core, so compileall does it instead; it fails on files meant for other Pythons.
.venv/installed: pyproject.toml envs/constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) $$(grep '^torch==' envs/constraints.txt)
	$(PIP) --editable '.[workflow,dev]'
	$(BIN)/python -m compileall -qq -j 0 .venv/lib || true
	touch $@

# More Snakemake arguments go in ARGS: make tables ARGS='--configfile config/semeval.yaml'
tables: install
	$(BIN)/unidiom tables all_tables --cores 8 $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/lint-imports
	$(BIN)/mypy

test: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

# Tables that quote sentences are taken from the sample, because the real corpora may not be passed on.
QUOTING = table5 asmr/table7
REAL = --cores 8 --config mirror=$(MIRROR) --configfile
reference: tables
	$(BIN)/unidiom tables all_tables tune $(REAL) config/reference.yaml
	$(BIN)/unidiom tables asmr_tables $(REAL) config/semeval.yaml
	$(BIN)/unidiom tables rewrite_tables $(REAL) config/rewriting.yaml
	cp -r results/uncapped/scores.csv results/rewriting/tables results/reference/
	cp results/uncapped/tables/table* results/uncapped/tables/figure* results/uncapped/tables/submission.csv results/reference/tables/
	cd results/uncapped/tables && for sweep in sweep-*.md; do sed '/^!\[/d' $$sweep > ../../reference/sweeps/$${sweep#sweep-}; done
	cp results/uncapped/tables/comparison-*.md results/uncapped/tables/tuning/*.md results/reference/sweeps/
	cp -r results/semeval/tables/asmr results/reference/tables/
	for table in $(QUOTING); do cp results/sample/tables/$$table.* results/reference/tables/$$(dirname $$table); done
	cp results/sample/tables/figure-senses.png results/reference/tables/
