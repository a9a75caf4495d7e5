# The Python package. pip builds it in build/wheel, by a make of its own that inherits nothing.
WHEEL_TEST_PROGRAMS := $(addprefix $(BUILD)/,nqueens tests/faults/invented_counts tests/faults/wrong_recount)

.PHONY: test-python

test-all: test-python

test-python: $(WHEEL_TEST_PROGRAMS) ## the Python package, and installing it with pip
	@scripts/setup python
	rm -rf $(BUILD)/python
	env -u MAKEFLAGS $(PYTHON) -m pip install --quiet --no-index --no-build-isolation \
	  --target $(BUILD)/python .
	BUILD='$(abspath $(BUILD))' PYTHONPATH='$(abspath $(BUILD))/python' \
	  $(PYTHON) -m pytest -q tests/wheel
