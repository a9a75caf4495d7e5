# The large boards take minutes, and run with the rest of tests/python in `make test-all`.
.PHONY: test-verify

test-verify: $(BUILD)/nqueens | bench-tools ## the split's tasks against scripts/verify-task
	BUILD='$(abspath $(BUILD))' $(PYTHON) -m pytest -q tests/python/test_verify_task.py \
	  -k 'not large_board'
