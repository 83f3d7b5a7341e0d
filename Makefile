VENV = .venv
PYTHON = $(VENV)/bin/python
PIP = $(PYTHON) -m pip install --quiet --disable-pip-version-check

.PHONY: demo test test-python test-install bench

demo: $(VENV)/.runtime
	@cd "$$($(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')/logging" \
		&& echo "Undocumented code in $$PWD/config.py:" && "$(CURDIR)/$(VENV)/bin/gloss" summarize config.py

test: test-python test-extension

test-python: $(VENV)/.test
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports
	$(PYTHON) -m pytest

# Runs every job from a wheel, from the last commit by its git URL, and with the oldest dependencies that are allowed.
test-install: $(VENV)/.test
	$(PYTHON) -m pytest tests/install/check_install.py

bench: $(VENV)/.bench
	$(PYTHON) -m benchmarks.run

$(PYTHON):
	python3 -m venv $(VENV)

$(VENV)/.runtime: pyproject.toml | $(PYTHON)
	$(PIP) --editable .
	@touch $@

$(VENV)/.test $(VENV)/.bench: $(VENV)/.%: pyproject.toml | $(PYTHON)
	$(PIP) --editable '.[$*]'
	@touch $@ $(VENV)/.runtime

include extension/rules.mk
