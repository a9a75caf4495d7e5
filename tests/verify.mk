# The large boards take minutes, and so run in `make test-all` alone.
VERIFY = BUILD='$(abspath $(BUILD))' $(PYTHON) -m pytest -q tests/python/test_verify_task.py

.PHONY: test-verify test-verify-large

test-verify: $(BUILD)/nqueens | bench-tools ## the split's tasks against scripts/verify-task
	$(VERIFY) -k 'not large_board'

test-all: test-verify test-verify-large

test-verify-large: $(BUILD)/nqueens | bench-tools
	$(VERIFY) -k large_board
