# Other compilers and systems. scripts/setup puts those that come from conda-forge in TOOLCHAINS.
export TOOLCHAINS ?= $(HOME)/.cache/nqueens
SYSTEM_TESTS := test-gcc-8 test-clang-11 test-musl test-macos-arm64 test-macos-x86_64

.PHONY: test-systems $(SYSTEM_TESTS) lint-workflow

test-all: test-systems lint-workflow

test-systems: $(SYSTEM_TESTS) ## gcc 8, clang 11, musl, and links for macOS; needs micromamba

# $(call system,FOLDER)
system = $(call variant,$(1),$(SYSTEM_CFLAGS))

# It builds against glibc 2.28, as on RHEL 8.
test-gcc-8:
	@scripts/setup gcc-8
	$(MAKE) $(call system,gcc-8) CC='$(TOOLCHAINS)/gcc-8/bin/x86_64-conda-linux-gnu-gcc' \
	  all check '$(BUILD)/gcc-8/libnqueens-python.so'

# The fork is tested too, since the runtime of that release differs there. It needs this system's
# cmocka, and so this system's C library.
test-clang-11: | test-tools
	@scripts/setup clang-11
	$(MAKE) $(call system,clang-11) \
	  CC='$(TOOLCHAINS)/clang-11/bin/clang --target=x86_64-linux-gnu --sysroot=/' \
	  CPPFLAGS='-isystem $(TOOLCHAINS)/clang-11/include' \
	  LDFLAGS='-L$(TOOLCHAINS)/clang-11/lib -Wl,-rpath,$(TOOLCHAINS)/clang-11/lib' \
	  all check '$(BUILD)/clang-11/tests/lib/test_threads'
	$(BUILD)/clang-11/tests/lib/test_threads

test-musl:
	@scripts/setup musl
	@mkdir -p $(BUILD)/musl
	musl-gcc -c tests/systems/musl_libgomp.c -o $(BUILD)/musl/libgomp.o
	$(MAKE) $(call system,musl) CC=musl-gcc LDFLAGS='-static $(BUILD)/musl/libgomp.o' \
	  '$(BUILD)/musl/nqueens-textbook' check

# Zig has Apple's headers and a linker, but not the part of clang's runtime that probes an x86 CPU.
# And unlike clang's own driver, it turns off assertions and the 512-bit registers by default.
ZIG = $(TOOLCHAINS)/zig/bin/zig
ZIG_TARGET_arm64 := -target aarch64-macos.11.0
ZIG_TARGET_x86_64 := -target x86_64-macos.11.0 -mevex512
MACOS_LDFLAGS_x86_64 = $$(echo '$(TOOLCHAINS)'/macos-x86_64/lib/clang/*/lib/darwin/libclang_rt.osx.a)

test-macos-arm64 test-macos-x86_64: test-macos-%: all | test-tools
	@scripts/setup macos
	rm -rf $(BUILD)/macos-$*/staged
	$(MAKE) $(call system,macos-$*) CC='$(ZIG) cc -UNDEBUG $(ZIG_TARGET_$*)' \
	  AR='$(ZIG) ar' LIBOMP='$(TOOLCHAINS)/macos-$*' LDFLAGS="$(MACOS_LDFLAGS_$*)" \
	  '$(BUILD)/macos-$*/libnqueens-python.so' \
	  install PREFIX=/opt/nqueens DESTDIR='$(BUILD)/macos-$*/staged' HELP_FROM='$(BUILD)'
	$(BATS) tests/systems/macos.bats --filter $*

lint-workflow: ## actionlint on the GitHub workflow, and the one in the docs; needs micromamba
	@scripts/setup actionlint
	'$(TOOLCHAINS)/actionlint/bin/actionlint' .github/workflows/*.yml docs/*.yml
