# `make help` lists the targets. CC, CFLAGS, CPPFLAGS, LDFLAGS, PREFIX and DESTDIR apply.
# BUILD is taken from the command line alone, since conda's compilers export one of their own.
BUILD := build
N ?= 17

VERSION := $(shell sed -n 's/.*define NQ_VERSION "\(.*\)"/\1/p' src/nqueens.h)
include scripts/make/system.mk

WARNINGS := -Wall -Wextra -Wpedantic -Wstrict-prototypes -Wmissing-prototypes
SOURCE_FLAGS := -std=c11 -D_GNU_SOURCE -Isrc $(OPENMP_CFLAGS) $(WARNINGS)
# The user's flags come after ours, so they replace -O3 only by naming another level.
OPTIMIZE := -O3
COMPILE = $(CC) $(SOURCE_FLAGS) -fPIC -fvisibility=hidden $(OPTIMIZE) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(OPENMP_LDFLAGS) $(OPTIMIZE) $(CFLAGS) $(LDFLAGS)

# Only kernel_*.c files get these flags, so one binary runs on every CPU of its architecture.
# src/core/kernel.c tests for the same features.
ISAS_x86_64 := avx2 avx512bw avx512
ISAS_aarch64 := neon
ISAS := portable $(ISAS_$(ARCHITECTURE))
ISA_FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
ISA_FLAGS_avx512bw := $(ISA_FLAGS_avx2) -mavx512f -mavx512bw -mavx512cd -mavx512dq -mavx512vl
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx512bw) -mavx512bitalg -mavx512vpopcntdq

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
KERNEL_SOURCES := $(wildcard src/*/kernel_*.c src/*/*/kernel_*.c)
COMMAND_SOURCES := $(wildcard src/cli/*.c src/cli/*/*.c src/formats/*.c)
PYTHON_SOURCES := src/core/system/plain_team.c $(wildcard src/python/*.c)
LIBRARY_SOURCES := $(filter-out $(KERNEL_SOURCES) $(COMMAND_SOURCES) $(PYTHON_SOURCES) src/textbook/%, \
                     $(wildcard src/*/*.c src/*/*/*.c))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES)) \
                   $(foreach isa,$(ISAS),$(KERNEL_SOURCES:%.c=$(BUILD)/%_$(isa).o)) \
                   $(BUILD)/opencl/join_source.o $(BUILD)/opencl/matrix_source.o
LIBRARIES := -lm -ldl
COMMAND_OBJECTS := $(call objects,$(COMMAND_SOURCES))
PROGRAMS := $(BUILD)/nqueens

# `make V=1` shows the commands in full.
say = $(if $(V),,@echo '  $(1) $@' >&2;)

.PHONY: all run check clean help FORCE
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS) $(BUILD)/libnqueens.a $(BUILD)/$(SHARED_NAME) ## the commands and the libraries

run: $(BUILD)/nqueens ## count the solutions for N (default 17), with ARGS
	@$< $(N) --time $(ARGS)

check: $(BUILD)/nqueens ## test this build on this machine, in seconds and with no other tools
	@scripts/check $<

$(BUILD)/nqueens: $(COMMAND_OBJECTS) $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ $(LIBRARIES) -o $@

$(BUILD)/libnqueens.a: $(LIBRARY_OBJECTS)
	$(call say,AR) rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/$(SHARED_NAME): $(LIBRARY_OBJECTS)
	$(call say,LINK) $(LINK) $(SHARED_FLAGS) $^ $(LIBRARIES) -o $@ && ln -sf $(@F) $(@D)/$(SONAME)

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,CC) $(COMPILE) -c $< -o $@

define kernel_rule
$$(BUILD)/%_$(1).o: %.c $$(BUILD)/flags
	@mkdir -p $$(@D)
	$$(call say,CC) $$(COMPILE) -DNQ_ISA=$(1) $$(ISA_FLAGS_$(1)) -c $$< -o $$@
endef
$(foreach isa,$(ISAS),$(eval $(call kernel_rule,$(isa))))

# The GPU's two programs are built into the library as text. Each is these files, in this order.
opencl = $(addprefix src/split/gpu/kernels/,arguments.h common.cl $(1))
$(BUILD)/opencl/join_source.c: $(call opencl,workspace.cl tables.cl sieve.cl record.cl tally.cl join.cl)
$(BUILD)/opencl/matrix_source.c: $(call opencl,matrix.cl)
$(BUILD)/opencl/join_source.c $(BUILD)/opencl/matrix_source.c: scripts/make/embed
	@mkdir -p $(@D)
	@scripts/make/embed nq_$(basename $(@F)) $(filter src/%,$^) >$@

$(BUILD)/opencl/%.o: $(BUILD)/opencl/%.c $(BUILD)/flags
	$(call say,CC) $(COMPILE) -c $< -o $@

# Rewritten only when it would differ, so that a new compiler or new flags rebuild everything.
$(BUILD)/flags: export FLAGS := $(COMPILE) $(LDFLAGS) $(foreach isa,$(ISAS),$(ISA_FLAGS_$(isa)))
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@{ printf '%s\n' "$$FLAGS"; $(CC) --version; } >$@.$$$$; \
	  if cmp -s $@.$$$$ $@; then rm $@.$$$$; else mv $@.$$$$ $@; fi

# Likewise, so that a new commit recompiles the one file that holds it.
$(BUILD)/src/core/system/provenance.o: $(BUILD)/commit
$(BUILD)/src/core/system/provenance.o: SOURCE_FLAGS += -DNQ_COMMIT="\"$$(cat $(BUILD)/commit)\""
$(BUILD)/commit: FORCE
	@mkdir -p $(@D)
	@commit=$$(scripts/make/commit-name) && { echo "$$commit" | cmp -s - $@ || echo "$$commit" >$@; }

# A small program is linked first, so that a missing OpenMP is named once, and early.
$(call objects,src/core/system/team.c $(filter src/cli/%,$(COMMAND_SOURCES))): | $(BUILD)/has-openmp
$(BUILD)/has-openmp: $(BUILD)/flags
	@echo 'int main(void) { return !_OPENMP + !omp_get_max_threads(); }' >$@.c
	@$(CC) $(OPENMP_CFLAGS) $(CPPFLAGS) $(CFLAGS) -include omp.h -c $@.c -o $@.o && $(LINK) $@.o -o $@ || \
	  { echo 'nqueens needs a C compiler with OpenMP. $(OPENMP_ADVICE)' >&2; false; }

# `nqueens bench` reports these flags, so they become a C string.
$(BUILD)/src/cli/bench/score.o: export REPORTED_FLAGS := $(strip $(OPTIMIZE) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS))
$(BUILD)/src/cli/bench/score.o: SOURCE_FLAGS += \
  -DNQ_FLAGS="\"$$(printf %s "$$REPORTED_FLAGS" | sed 's/[\\"?]/\\&/g')\""

clean: ## remove the build folder
	rm -rf -- '$(BUILD)'

help: ## this list
	@awk -F ':.*## ' '/^[a-z0-9-]*:.*## / { printf "%-15s%s\n", $$1, $$2 }' $(MAKEFILE_LIST)

include $(filter-out scripts/make/system.mk,$(wildcard scripts/make/*.mk tests/*.mk bench/*.mk))
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
