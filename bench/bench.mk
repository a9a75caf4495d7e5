# docs/benchmarking.md and docs/development.md explain these targets.
PYTHON ?= /usr/bin/python3
BENCH_OBJECTS := $(call objects,$(wildcard bench/*.c)) $(BUILD)/bench/harness.o
BENCH_LIBRARIES := -lbenchmark -lstdc++ $(LIBRARIES)

# Each bench/NAME/NAME.c is a program of its own.
BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(foreach folder,$(wildcard bench/*/), \
                    $(wildcard $(folder)$(notdir $(folder:/=)).c)))

.PHONY: bench bench-features bench-gpu replay choices perf-check results bench-programs test-bench lint-python bench-tools

bench: $(BUILD)/bench/benchmarks ## the Google Benchmark suite, with FILTER=regex and ARGS
	@$< $(if $(FILTER),--benchmark_filter="$$FILTER") $(ARGS)

FEATURE_PROGRAMS := $(BUILD)/nqueens $(BUILD)/bench/features/calls
PACKAGE := $(BUILD)/bench/python/nqueens

bench-features: $(FEATURE_PROGRAMS) $(PACKAGE) ## time each feature by the command, C and Python; FILTER, SEED
	@PYTHONPATH='$(dir $(PACKAGE))' scripts/benchmarking/launch timing features $(FEATURE_PROGRAMS) \
	  --filter="$$FILTER" $(if $(SEED),--seed=$(SEED))

bench-gpu: $(BUILD)/bench/gpu/gpu ## time the GPUs, or those of KERNEL, on BOARDS; about ten minutes
	@$< $(or $(KERNEL),gpu) $(or $(BOARDS),22 24 25 28-shard 30-shard)

replay: $(BUILD)/bench/replay/replay ## time every task of N, and replay them on many threads
	@$< $(N)

choices: $(BUILD)/bench/choices/choices ## judge auto and estimate; ARGS="BOARDS SEED"
	@$< $(ARGS)

perf-check results: export NQ_CACHE := $(BUILD)/cache

perf-check: $(BUILD)/nqueens ## compare work and instructions with BASE, built with BASE_MAKE
	@scripts/perf-check $< $${BASE+--base="$$BASE"} $${BASE_MAKE:+--base-make="$$BASE_MAKE"} \
	  $(if $(filter-out 0,$(INSTRUCTIONS_ONLY)),--instructions-only) $(if $(JSON),--json="$$JSON")

results: ## measure this machine, with ARGS, and redraw results/
	scripts/measure $(ARGS)
	scripts/render

bench-programs: all $(BENCH_PROGRAMS) $(BUILD)/bench/benchmarks $(BUILD)/bench/one_too_many \
                $(BUILD)/tests/faults/one_too_many $(FEATURE_PROGRAMS) $(PACKAGE)

test-all: test-bench

test-bench: bench-programs ## the benchmarks, and the scripts that compare builds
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

$(BUILD)/bench/features/calls: $(call objects,bench/features/calls.c $(wildcard src/formats/*.c)) \
                               $(BUILD)/bench/harness.o $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ $(BENCH_LIBRARIES) -o $@

# The Python package with this build's objects, where pip would compile its own.
$(PACKAGE): $(BUILD)/libnqueens-python.so $(wildcard src/python/nqueens/*.py)
	$(call say,COPY) rm -rf $@ && mkdir -p $@ && cp $(filter %.py,$^) $@ && cp $< $@/libnqueens.so

$(BENCH_PROGRAMS): $(BUILD)/%: $(BUILD)/%.o $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ $(call wrapped,$*.c) $(LIBRARIES) -o $@

$(BUILD)/bench/one_too_many: $(BUILD)/tests/faults/one_too_many.o $(BENCH_OBJECTS) \
                             $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ $(call wrapped,tests/faults/one_too_many.c) $(BENCH_LIBRARIES) -o $@
