# The tests again, in other builds. Each has a folder inside the build folder, and allows no warning.
SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer \
            -DNQ_COSTLY_ASSERTS

# $(call variant,FOLDER[,CFLAGS])
variant = --no-print-directory BUILD='$(BUILD)/$(1)' CFLAGS='$(2) -Werror'

.PHONY: test-clang test-sanitize test-threads test-arm test-avx512 test-old-cpus

test-clang: ## build everything with clang, and run the library's tests
	@scripts/setup clang
	$(MAKE) $(call variant,clang) CC=clang test-programs
	$(MAKE) $(call variant,clang) CC=clang -j1 test-lib

# A sanitizer's own exit status, 1, would pass for a failed check. GCC 12's leak checker misjudges the
# thread-local storage of a library that is opened at run time, as PoCL is, and may then crash.
test-sanitize: export ASAN_OPTIONS := exitcode=99:intercept_tls_get_addr=0
test-sanitize: export LSAN_OPTIONS := suppressions="$(CURDIR)/tests/support/leaks.supp":print_suppressions=0
test-sanitize: export UBSAN_OPTIONS := exitcode=99:print_stacktrace=1
test-sanitize: ## the quick tests under ASan and UBSan
	$(MAKE) $(call variant,sanitizers,-O1 -g $(SANITIZE)) test-programs
	$(MAKE) $(call variant,sanitizers,-O1 -g $(SANITIZE)) -j1 test-lib test-cli

# LLVM's OpenMP runtime is not instrumented, so its tool Archer tells ThreadSanitizer how it orders
# the threads. The last program has a planted race, and must end with the sanitizer's exit status.
THREAD_TESTS := $(addprefix $(BUILD)/threads/tests/lib/test_,runner scheduler journal saving repeat \
                  split_sharing)
PLANTED_RACE := $(BUILD)/threads/tests/races/no_locks

test-threads: export TSAN_OPTIONS := exitcode=99:halt_on_error=1:ignore_noninstrumented_modules=1
test-threads: ## the tests of what threads share, under ThreadSanitizer
	@scripts/setup clang
	$(MAKE) $(call variant,threads,-O1 -g -fsanitize=thread -DNQ_COSTLY_ASSERTS) CC=clang \
	  $(THREAD_TESTS) $(PLANTED_RACE)
	$(call run_each,$(THREAD_TESTS))
	$(PLANTED_RACE) >$(PLANTED_RACE).log 2>&1; test $$? = 99
	grep 'SUMMARY: ThreadSanitizer: data race' $(PLANTED_RACE).log

test-arm: | test-tools ## the NEON kernels, cross-compiled and run under qemu
	@scripts/setup emulate arm
	$(MAKE) $(call variant,arm) CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
	  '$(BUILD)/arm/nqueens' '$(BUILD)/arm/tests/lib/test_split_cells'
	$(BATS) tests/emulated/arm.bats

# qemu has no AVX-512. SIMDe's intrinsics are plain C, and the CPU is made to claim every feature.
SIMDE := $(foreach isa,avx512bw avx512,ISA_FLAGS_$(isa)='-isystem tests/emulated/simde -Wno-psabi') \
         CPPFLAGS="'-D__builtin_cpu_supports(feature)=1'"
SIMDE_TESTS := $(addprefix $(BUILD)/simde/tests/lib/test_,engines split_cells list unique)

test-avx512: ## the AVX-512 kernels on a CPU with AVX2, with their intrinsics emulated
	@scripts/setup emulate
	$(MAKE) $(call variant,simde,-O2) $(SIMDE) $(SIMDE_TESTS)
	$(call run_each,$(SIMDE_TESTS))

test-old-cpus: $(BUILD)/nqueens | test-tools ## the x86-64 command on older CPUs, under qemu
	@scripts/setup emulate
	$(BATS) tests/emulated/old_x86.bats
