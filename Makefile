# `make help` lists the targets. CC, CFLAGS, CPPFLAGS, LDFLAGS, BUILD, PREFIX and DESTDIR apply.
BUILD ?= build
CFLAGS ?= -O3
N ?= 17

VERSION := $(shell sed -n 's/.*define NQ_VERSION "\(.*\)"/\1/p' src/nqueens.h)
SONAME := libnqueens.so.$(firstword $(subst ., ,$(VERSION)))

WARNINGS := -Wall -Wextra -Wpedantic -Wstrict-prototypes -Wmissing-prototypes
SOURCE_FLAGS := -std=c11 -D_GNU_SOURCE -Isrc -fopenmp $(WARNINGS)
COMPILE = $(CC) $(SOURCE_FLAGS) -fPIC -fvisibility=hidden $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) -fopenmp $(CFLAGS) $(LDFLAGS)

# Only kernel_*.c files get these flags, so one binary runs on every CPU of its architecture.
# src/core/kernel.c tests for the same features.
ISAS_x86_64 := avx2 avx512bw avx512
ISAS_aarch64 := neon
ISAS := portable $(ISAS_$(firstword $(subst -, ,$(shell $(CC) -dumpmachine))))
ISA_FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
ISA_FLAGS_avx512bw := $(ISA_FLAGS_avx2) -mavx512f -mavx512bw -mavx512cd -mavx512dq -mavx512vl
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx512bw) -mavx512bitalg -mavx512vpopcntdq

objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
KERNEL_SOURCES := $(wildcard src/*/kernel_*.c src/*/*/kernel_*.c)
COMMAND_SOURCES := $(wildcard src/cli/*.c src/formats/*.c)
LIBRARY_SOURCES := $(filter-out $(KERNEL_SOURCES) $(COMMAND_SOURCES) src/textbook/%,$(wildcard src/*/*.c src/*/*/*.c))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES)) \
                   $(foreach isa,$(ISAS),$(KERNEL_SOURCES:%.c=$(BUILD)/%_$(isa).o))
COMMAND_OBJECTS := $(call objects,$(COMMAND_SOURCES))
PROGRAMS := $(BUILD)/nqueens

# `make V=1` shows the commands in full.
say = $(if $(V),,@echo '  $(1) $@' >&2;)

.PHONY: all run clean help FORCE
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS) $(BUILD)/libnqueens.a $(BUILD)/libnqueens.so ## the commands and the libraries

run: $(BUILD)/nqueens ## count the solutions for N (default 17), with ARGS
	@$< $(N) --time $(ARGS)

$(BUILD)/nqueens: $(COMMAND_OBJECTS) $(BUILD)/libnqueens.a
	$(call say,LINK) $(LINK) $^ -lm -o $@

$(BUILD)/libnqueens.a: $(LIBRARY_OBJECTS)
	$(call say,AR) rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/libnqueens.so: $(LIBRARY_OBJECTS)
	$(call say,LINK) $(LINK) -shared -Wl,-soname,$(SONAME) $^ -lm -o $@ && ln -sf $(@F) $(@D)/$(SONAME)

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,CC) $(COMPILE) -c $< -o $@

define kernel_rule
$$(BUILD)/%_$(1).o: %.c $$(BUILD)/flags
	@mkdir -p $$(@D)
	$$(call say,CC) $$(COMPILE) -DNQ_ISA=$(1) $$(ISA_FLAGS_$(1)) -c $$< -o $$@
endef
$(foreach isa,$(ISAS),$(eval $(call kernel_rule,$(isa))))

# Rewritten only when it would differ, so that a new compiler or new flags rebuild everything.
$(BUILD)/flags: export FLAGS := $(COMPILE) $(LDFLAGS) $(foreach isa,$(ISAS),$(ISA_FLAGS_$(isa)))
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@{ printf '%s\n' "$$FLAGS"; $(CC) --version; } >$@.$$$$; \
	  if cmp -s $@.$$$$ $@; then rm $@.$$$$; else mv $@.$$$$ $@; fi

# Likewise, so that a new commit recompiles the one file that holds it.
$(BUILD)/src/core/provenance.o: $(BUILD)/commit
$(BUILD)/src/core/provenance.o: private SOURCE_FLAGS += -DNQ_COMMIT="\"$$(cat $(BUILD)/commit)\""
$(BUILD)/commit: FORCE
	@mkdir -p $(@D)
	@commit=$$(scripts/commit-name) && { echo "$$commit" | cmp -s - $@ || echo "$$commit" >$@; }

clean: ## remove the build folder
	rm -rf -- '$(BUILD)'

help: ## this list
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 14

include $(wildcard scripts/*.mk tests/*.mk bench/*.mk)
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
