# tests/lib and tests/cli are quick; tests/slow holds the rest, in cmocka or bats.
TEST_SUPPORT := $(call objects,$(wildcard tests/support/*.c))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/lib/test_*.c))
SLOW_UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/slow/test_*.c))
FAULTY_COMMANDS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/faults/*.c))
GPU_RACES := $(BUILD)/tests/races/gpu_kernels
BATS = BUILD='$(abspath $(BUILD))' bats $$(bats --help | grep -o -- --print-output-on-failure)
run_each = @set -e; test -n "$(strip $(1))"; for program in $(1); do echo "$$program"; "$$program"; done

# A test that defines __wrap_NAME takes the place of NAME, wherever another file calls it.
wrapped = $$(grep -oh '__wrap_[a-z0-9_]*' $(1) | sed 's/__wrap_/-Wl,--wrap=/' | sort -u)

.PHONY: test test-all test-lib test-lib-quietly test-cli test-large test-install test-release test-gpu-races test-programs test-tools slow-tools cluster-tools

# The two halves take about equally long, so they go side by side, and only one of them prints.
test: | test-tools ## the quick tests; installs the tools that they need
	@$(MAKE) --no-print-directory --jobs=2 test-lib-quietly test-cli

test-lib-quietly: $(UNIT_TESTS)
	@$(MAKE) --no-print-directory test-lib >$(BUILD)/test-lib.log 2>&1 || \
	  { tail -40 $(BUILD)/test-lib.log; false; }
	@echo '# the $(words $^) programs of tests/lib have passed'

test-all: test $(SLOW_UNIT_TESTS) cluster-tools ## all the tests: large boards, Slurm, the scripts
	$(call run_each,$(SLOW_UNIT_TESTS))
	$(BATS) tests/slow

test-lib: $(UNIT_TESTS)
	$(call run_each,$(UNIT_TESTS))

test-cli: all $(FAULTY_COMMANDS) | test-tools
	$(BATS) tests/cli

test-large: $(BUILD)/nqueens ## count N=19, the first total (OEIS A000170) that passes 2^32
	count=$$($< 19) && test "$$count" = 4968057848

test-all: test-gpu-races

# Oclgrind reports what it finds in its log, and goes on.
OCLGRIND = OCL_ICD_VENDORS=/usr/lib/oclgrind/liboclgrind-rt-icd.so OCLGRIND_DATA_RACES=1 \
           OCLGRIND_CHECK_API=1 OCLGRIND_LOCAL_MEM_SIZE=131072 OCLGRIND_GLOBAL_MEM_SIZE=1000000000 \
           OCLGRIND_LOG=$<.log

test-gpu-races: $(GPU_RACES) ## the GPU's kernels under Oclgrind, with a planted race
	@scripts/setup oclgrind
	$(OCLGRIND) $< && test ! -s $<.log || { head -60 $<.log; false; }
	$(OCLGRIND) $< plant && grep -m1 'data race' $<.log

test-install: | slow-tools ## the slow tests of the build and of installing
	$(BATS) tests/slow/build.bats tests/slow/install.bats

test-release: all | slow-tools ## programs and journals of past releases, against this build
	$(BATS) tests/slow/release.bats

# Builds them and runs none, which is the part that gains from -j.
test-programs: all $(UNIT_TESTS) $(SLOW_UNIT_TESTS) $(GPU_RACES) $(FAULTY_COMMANDS)

test-tools:
	@scripts/setup test

slow-tools: | test-tools
	@scripts/setup slow

cluster-tools: | slow-tools
	@scripts/setup cluster

$(TEST_SUPPORT) $(UNIT_TESTS:=.o) $(SLOW_UNIT_TESTS:=.o) $(GPU_RACES).o: | test-tools
$(BUILD)/tests/%.o: SOURCE_FLAGS += -Itests -Wno-missing-prototypes -Wno-unused-parameter

$(BUILD)/libcommand.a: $(filter-out %/main.o,$(COMMAND_OBJECTS))
	$(call say,AR) rm -f $@ && $(AR) rcs $@ $^

$(UNIT_TESTS) $(SLOW_UNIT_TESTS) $(GPU_RACES): $(BUILD)/%: $(BUILD)/%.o $(TEST_SUPPORT) \
                                                $(BUILD)/libcommand.a $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ $(call wrapped,$*.c) -lcmocka $(LIBRARIES) -o $@

$(BUILD)/tests/races/no_locks: $(addprefix $(BUILD)/,tests/races/no_locks.o tests/lib/test_runner.o) \
                               $(TEST_SUPPORT) $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ $(call wrapped,tests/races/no_locks.c tests/lib/test_runner.c) \
	  -lcmocka $(LIBRARIES) -o $@

# The command with one fault built in, to show that its checks can fail.
$(FAULTY_COMMANDS): $(BUILD)/%: $(BUILD)/%.o $(COMMAND_OBJECTS) $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ $(call wrapped,$*.c) $(LIBRARIES) -o $@
