# docs/benchmarking.md explains these targets.
PYTHON ?= /usr/bin/python3
BENCH_OBJECTS := $(call objects,$(wildcard bench/*.c)) $(BUILD)/bench/harness.o
BENCH_LIBRARIES := -lbenchmark -lstdc++ -lm

.PHONY: bench replay choices perf-check results test-bench lint-python bench-tools

bench: $(BUILD)/bench/benchmarks ## the Google Benchmark suite, with FILTER=regex and ARGS
	@$< $(if $(FILTER),--benchmark_filter="$$FILTER") $(ARGS)

replay: $(BUILD)/bench/replay/replay ## time every task of N, and replay them on many threads
	@$< $(N)

choices: $(BUILD)/bench/choices/choices ## judge auto and estimate; ARGS="BOARDS SEED"
	@$< $(ARGS)

perf-check: $(BUILD)/nqueens ## compare work and instructions with BASE; JSON=file saves them
	@scripts/perf-check $< $${BASE+--base="$$BASE"} $(if $(JSON),--json="$$JSON")

results: ## measure this machine, with ARGS, and redraw results/
	scripts/measure $(ARGS)
	scripts/render

test-all: test-bench

test-bench: all $(addprefix $(BUILD)/,bench/benchmarks bench/one_too_many bench/replay/replay \
                                      tests/faults/one_too_many tests/faults/slower)
	BUILD='$(abspath $(BUILD))' $(PYTHON) -m pytest -q tests/python --ignore=tests/python/test_verify_task.py

lint-python: ## flake8 on all the Python, and mypy on its source
	@scripts/setup lint bench python
	$(PYTHON) -m flake8
	$(PYTHON) -m mypy

bench-tools:
	@scripts/setup bench

$(BUILD)/bench/harness.o: bench/harness.cc $(BUILD)/flags | bench-tools
	@mkdir -p $(@D)
	$(call say,CXX) $(CXX) -std=c++17 -Isrc -Wall -Wextra -O2 -fPIC $(CPPFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/bench/benchmarks: $(BENCH_OBJECTS) $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ $(BENCH_LIBRARIES) -o $@

$(BUILD)/bench/replay/replay: $(BUILD)/bench/replay/replay.o $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ -lm -o $@

$(BUILD)/bench/real_tasks/real_tasks: $(BUILD)/bench/real_tasks/real_tasks.o $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ -lm -o $@

$(BUILD)/bench/choices/choices: $(BUILD)/bench/choices/choices.o $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ $(call wrapped,bench/choices/choices.c) -lm -o $@

$(BUILD)/bench/one_too_many: $(BUILD)/tests/faults/one_too_many.o $(BENCH_OBJECTS) \
                             $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ $(call wrapped,tests/faults/one_too_many.c) $(BENCH_LIBRARIES) -o $@
