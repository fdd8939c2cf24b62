PYTHON ?= python3
BIN := .venv/bin
NATIVE := $(shell find native -type f)
BUILD = --no-build-isolation -Cbuild-dir=build/$(1) -Ccmake.define.RIZUME_STRICT=$(if $(CI),ON,OFF)
PIP := $(BIN)/python -m pip --disable-pip-version-check -q

.PHONY: demo install test programs browser lint format translations test-slow sanitize fuzz wheels test-windows test-arm site test-site clean

demo: install
	$(BIN)/python -m tools.demo

install: .venv/installed

test: lint .venv/clients programs browser
	$(BIN)/pytest -n auto --maxprocesses 4

# qqwing and Solo, whose files we read and write. Their tests skip without them, so a failure here stops nothing.
programs: | .venv/build-tools
	-$(BIN)/python -m tools.system_packages

# Without a browser the page's tests skip, or in CI fail, so a failure here need stop nothing.
browser: .venv/dev-tools
	-$(BIN)/python -m tools.chromium

lint: .venv/dev-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@$(BIN)/clang-format --dry-run -Werror $(NATIVE)
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/dev-tools
	@$(BIN)/clang-format -i $(NATIVE)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

# Needs only Babel and the source, so it builds nothing.
translations:
	$(BIN)/python -m tools.translations

test-slow: .venv/dev-tools
	$(BIN)/pytest -m 'slow and not site'

# Python itself is not instrumented, so the sanitizer's runtime must load first, and the C++ library with it
# for exceptions to work. The interpreter never frees everything, hence no leak check.
sanitize: .venv/dev-tools
	$(PIP) install $(call BUILD,sanitize) -Ccmake.define.RIZUME_SANITIZE=ON --no-deps -U -t build/sanitized .
	LD_PRELOAD="$$($(CXX) -print-file-name=libasan.so) $$($(CXX) -print-file-name=libstdc++.so)" \
	ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc \
	PYTHONPATH=build/sanitized:$$($(BIN)/python -c 'import site; print(site.getsitepackages()[0])') \
	$(BIN)/python -S -m pytest --capture=sys tests/test_core.py tests/sudoku tests/magic tests/numberlink tests/cube

# Each reader in turn, or those in READERS. Inputs that fail are left in build/fuzz.
SECONDS ?= 60
fuzz: .venv/fuzzer
	$(BIN)/python -m tools.fuzz --seconds $(SECONDS) $(READERS)

wheels: .venv/build-tools
	$(BIN)/python -m tools.wheels build

test-windows: .venv/build-tools
	$(BIN)/python -m tools.wheels test-windows

test-arm: .venv/build-tools
	$(BIN)/python -m tools.wheels test-arm

site: .venv/dev-tools
	$(BIN)/python -m tools.site

test-site: site .venv/clients browser
	$(BIN)/pytest -m site tests/site

clean:
	rm -rf .venv build

.venv/build-tools:
	$(PYTHON) -m venv .venv
	$(PIP) install 'pip>=23.1' scikit-build-core nanobind cmake ninja
	touch $@

.venv/installed: .venv/build-tools pyproject.toml CMakeLists.txt $(NATIVE)
	@echo "Compiling Rizume..."
	$(PIP) install $(call BUILD,release) -e '.[web]'
	$(BIN)/python -m compileall -q src
	touch $@

.venv/dev-tools: pyproject.toml | .venv/installed
	$(PIP) install $(call BUILD,release) -e '.[dev]'
	touch $@

.venv/fuzzer: | .venv/installed
	$(PIP) install atheris
	touch $@

# The real clients for puzz.link and f-puzzles URLs, and the page's accessibility checker. Their tests skip without them,
# so a failure here stops nothing.
.venv/clients: Makefile | .venv/build-tools
	-command -v npm >/dev/null && npm install --prefix .venv --silent --no-audit --no-fund --ignore-scripts pzpr@0.10.1 lz-string@1.5.0 axe-core@4.14.1 && touch $@
