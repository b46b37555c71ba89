# `make train` and `make test` set up all that they need, inside this folder.
SUPPORTED := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))'
PYTHON ?= $(shell for each in python3 python3.13 python3.12 python3.11; do \
  $$each $(SUPPORTED) 2>/dev/null && echo $$each && exit; done; echo python3)
VENV ?= .venv
BIN := $(VENV)/bin
# Pinned, and installed first. For a build without CUDA on Linux, see the README.
TORCH ?= torch==2.13.0
# Free to reorder a sum, the compiler vectorises fastText's dot product. Its checks for NaN still work.
# Its own build script leaves AVX off.
FASTTEXT_FLAGS ?= -g0 -fassociative-math -fno-signed-zeros -fno-trapping-math \
  $(shell grep -qsw avx2 /proc/cpuinfo && echo -mavx2 -mfma)
ARGS ?=

ifneq ($(wildcard ../shared/data),)
export DICTEMB_DATA ?= $(abspath ../shared/data)
endif
ifeq ($(origin WNSEARCHDIR),undefined)
export WNSEARCHDIR := $(abspath .data/usr/share/wordnet)
endif

.PHONY: environment train test lint bench table2 table3 bosc best reference teacher weights wordnet

# The warm recipe's cost is known for this row: docs/results.md has it.
RECIPE := $(if $(filter dictionary=% model=% recipe=% structure=% +structure=%,$(ARGS)),,recipe=warm)
train: wordnet
	$(BIN)/python -m dictemb.train dictionary=wordnet model=cpae_p +structure=true $(RECIPE) $(ARGS)

table2 table3 best: wordnet
	$(BIN)/python -m dictemb.train -m experiment=$@ $(ARGS)
	$(BIN)/dictemb report outputs/$@

bosc: wordnet
	for table in 1 2 3; do $(BIN)/python -m dictemb.train -m experiment=bosc_table$$table $(ARGS) || exit; done
	$(BIN)/dictemb report outputs/bosc_table1 outputs/bosc_table2 outputs/bosc_table3

# Rebuilds the tables in the docs from the tracked results.
reference: $(VENV)/installed
	for page in docs/results.md docs/measurements/models.md; do $(BIN)/dictemb report outputs/reference --update $$page || exit; done

# Makes the English teacher's table again, from WordNet alone.
teacher: wordnet
	$(BIN)/python -m benchmarks.make_teacher

# Fits again the weights that check, match, tag and gloss use. FOLDOC must name foldoc.index, of Debian's dict-foldoc.
weights: wordnet $(VENV)/installed-dev
	$(BIN)/python -m benchmarks.weights
	$(BIN)/dictemb build english outputs/english
	$(BIN)/python -m benchmarks.sense_hints outputs/english
	$(BIN)/python -m benchmarks.senses outputs/english --fit

test: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist worksteal $(ARGS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: wordnet $(VENV)/installed-dev
	$(BIN)/python -m benchmarks.epoch
	$(BIN)/python -m benchmarks.recipes
	$(BIN)/python -m benchmarks.scaling
	$(BIN)/python -m dictemb.train model=graph hydra.run.dir=outputs/bench force=true
	$(BIN)/python -m benchmarks.queries outputs/bench
	$(BIN)/python -m benchmarks.install
	$(BIN)/python -m benchmarks.readers
	$(BIN)/python -m benchmarks.languages
	$(BIN)/python -m benchmarks.columns
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.site --senses 25000 --browser chromium
	$(BIN)/python -m benchmarks.formats
	$(BIN)/python -m benchmarks.weights --score
	$(BIN)/python -m benchmarks.findings
	$(BIN)/python -m benchmarks.editing
	$(BIN)/python -m benchmarks.fuzz
	$(BIN)/python -m benchmarks.kills
	$(BIN)/python -m benchmarks.answers

# Where WordNet is neither here nor downloadable, unpack Debian's copy without changing the system.
wordnet: $(VENV)/installed
	@$(BIN)/python -c "from dictemb.dictionaries.locate import locate; locate('wordnet', None)" 2>/dev/null \
	|| ! command -v apt-get >/dev/null || { \
	  echo "Unpacking Debian's wordnet-base into .data"; \
	  mkdir -p .data/lists/partial && cd .data && echo '#clear APT::Update;' > apt.conf \
	  && set -- -qq -c apt.conf -o Dir::State="$$PWD" -o Dir::Cache="$$PWD" -o APT::Sandbox::User="$$(id -un)" \
	  && apt-get "$$@" update && apt-get "$$@" download wordnet-base && dpkg-deb -x wordnet-base_*.deb .; }

# Hydra fails on Python 3.14, but only once everything is installed. So check first.
environment:
	@$(BIN)/python $(SUPPORTED) 2>/dev/null && test -x $(BIN)/pip || { \
	  $(PYTHON) $(SUPPORTED) || { \
	    echo "dictemb needs Python 3.11 to 3.13, but $(PYTHON) is $$($(PYTHON) -V 2>&1)." \
	      "Install one (uv python install 3.13), or name it: make PYTHON=PATH" >&2; exit 1; }; \
	  if test -e $(VENV); then \
	    echo "$(VENV) has no supported Python with pip, so it is moved to $(VENV)-old-$$$$"; \
	    mv $(VENV) $(VENV)-old-$$$$; fi; \
	  $(PYTHON) -m venv $(VENV) || { rm -rf $(VENV); exit 1; }; }

# fastText compiles on one core while the other installs the largest packages.
$(VENV)/installed: pyproject.toml | environment
	@test -f "$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" \
	  && command -v c++ >/dev/null || { echo "fastText needs a C++ compiler and Python's headers." \
	    "On Debian or Ubuntu: sudo apt install build-essential python3-dev" >&2; exit 1; }
	CPPFLAGS="$$CPPFLAGS $(FASTTEXT_FLAGS)" $(BIN)/pip wheel -q --no-deps -w $(VENV)/wheels fasttext & \
	$(BIN)/pip install $(TORCH) && $(BIN)/pip install pytorch-lightning gensim matplotlib wandb && wait
	$(BIN)/pip install --find-links $(VENV)/wheels -e .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(BIN)/pip install -e ".[dev]"
	touch $@
