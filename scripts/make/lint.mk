# Format and static checks. Files are found by pattern, so a new one is covered from the start.
CODE_FOLDERS := $(wildcard src tests bench scripts .ci)
C_FILES := $(sort $(shell find $(CODE_FOLDERS) -name '*.[ch]' -o -name '*.cl' -o -name '*.cc' -o -name '*.cpp'))
SHELL_FILES = $(shell find $(CODE_FOLDERS) -type f -exec awk \
                'FILENAME ~ /\.(bash|bats|sh)$$/ || /^.!.*[ \/](ba)?sh( |$$)/ { print FILENAME } \
                 { nextfile }' {} +)

# There is a target for each file, and for each instruction set of a kernel, so that -j can check
# them in parallel.
TIDY = clang-tidy --quiet $< -- $(filter-out $(WARNINGS),$(SOURCE_FLAGS)) -Itests \
         -fno-caret-diagnostics
TIDY_ISAS := $(sort $(ISAS) neon)
TIDY_FLAGS_neon := --target=aarch64-linux-gnu
TIDY_TARGETS := $(addprefix tidy/,$(filter-out $(KERNEL_SOURCES),$(filter %.c,$(C_FILES)))) \
                $(foreach isa,$(TIDY_ISAS),$(addprefix tidy-$(isa)/,$(KERNEL_SOURCES)))

.PHONY: lint lint-includes lint-format lint-tidy lint-shell format lint-tools $(TIDY_TARGETS)

lint: lint-includes lint-format lint-shell lint-tidy ## includes, clang-format, shellcheck, clang-tidy

format: lint-tools ## lay out the C code
	@clang-format -i $(C_FILES)

lint-includes:
	@scripts/make/check-includes

lint-format: lint-tools
	@clang-format --dry-run --Werror $(C_FILES)

lint-shell: lint-tools
	@shellcheck --external-sources --source-path=SCRIPTDIR $(SHELL_FILES)

lint-tidy: $(TIDY_TARGETS)

$(filter tidy/%,$(TIDY_TARGETS)): tidy/%: % lint-tools
	$(call say,LINT) $(TIDY)

define tidy_kernel_rule
$$(filter tidy-$(1)/%,$$(TIDY_TARGETS)): tidy-$(1)/%: % lint-tools
	$$(call say,LINT) $$(TIDY) -DNQ_ISA=$(1) $$(ISA_FLAGS_$(1)) $$(TIDY_FLAGS_$(1))
endef
$(foreach isa,$(TIDY_ISAS),$(eval $(call tidy_kernel_rule,$(isa))))

# clang-tidy reads the headers of cmocka, of clang's OpenMP and of the Arm C library.
lint-tools:
	@scripts/setup lint test clang emulate
