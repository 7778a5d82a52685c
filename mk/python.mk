.PHONY: wheel python-lint python-test

# These take their tools from PATH or CI_TOOLS, as in logs.mk, and fetch nothing.
pip_here = $(with_tools) python3 -m pip --quiet --disable-pip-version-check
alone = --no-deps --no-build-isolation --no-index

wheel:
	rm -rf build/wheel
	$(pip_here) wheel $(alone) --wheel-dir build/wheel ./python

python_files = . ../examples/logs/replay_dask.py
python-lint:
	cd python && $(with_tools) ruff check --no-cache --config pyproject.toml $(python_files)
	cd python && $(with_tools) ruff format --no-cache --config pyproject.toml --check $(python_files)
	cd python && $(with_tools) mypy --cache-dir /dev/null

# The tests run on the installed wheel. Those of pm4py skip unless it is installed, or PM4PY is a folder with its source.
python-test: build wheel
	rm -rf build/python
	$(pip_here) install $(alone) --root-user-action ignore --target build/python build/wheel/*.whl
	cd python && $(with_tools) ADA_PROGRAM="$(CURDIR)/bin/ada" PYTHONPATH="$(CURDIR)/build/python$(if $(PM4PY),:$(PM4PY))" \
		python3 -m pytest --quiet -p no:cacheprovider

CI_CONDA += pip hatchling pytest dask-core pyarrow
CI_TARGETS += python-lint python-test
