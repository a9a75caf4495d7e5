# The Python package. pip builds it in build/wheel, by a make of its own that inherits nothing.
.PHONY: test-python

test-all: test-python

test-python: $(BUILD)/nqueens $(BUILD)/tests/faults/invented_counts ## the Python package, and installing it with pip
	@scripts/setup python
	rm -rf $(BUILD)/python
	env -u MAKEFLAGS $(PYTHON) -m pip install --quiet --no-index --no-build-isolation \
	  --target $(BUILD)/python .
	BUILD='$(abspath $(BUILD))' PYTHONPATH='$(abspath $(BUILD))/python' \
	  $(PYTHON) -m pytest -q tests/wheel
