#!/usr/bin/env bats
load sources

setup() {
  clone_sources "$BATS_TEST_TMPDIR/clone"
  cd "$BATS_TEST_TMPDIR/clone" || return
}

# compiles COUNT [VARIABLE...]: of one plain object and one kernel's, make compiles that many.
compiles() {
  run -0 make build/src/core/board.o build/src/backtrack/kernel_pools_portable.o "${@:2}"
  [[ $(grep -c '^  CC ' <<<"$output") == "$1" ]]
}

@test "a change of flags rebuilds, and no change does not" {
  compiles 2
  compiles 0
  for change in CFLAGS=-O1 "CPPFLAGS=-DNOTE='\"a b\"'" LDFLAGS=-s; do
    compiles 2 "$change"
    compiles 0 "$change"
    compiles 2
  done
}

@test "another compiler rebuilds, and so does a new version of the same one" {
  compiler_of_version() {
    printf '#!/bin/sh\ncase "$*" in --version) echo %s ;; *) exec cc "$@" ;; esac\n' "$1" >other-cc
    chmod +x other-cc
  }
  compiles 2
  compiler_of_version 1
  compiles 2 CC=./other-cc
  compiles 0 CC=./other-cc
  compiler_of_version 2
  compiles 2 CC=./other-cc
}

@test "a changed header rebuilds what includes it" {
  compiles 2
  touch src/simd/portable.h
  compiles 1
  touch src/util/bits.h
  compiles 2
}

@test "make run builds in BUILD alone, and prints just the count" {
  prints 724 make -j2 run N=10 BUILD="$BATS_TEST_TMPDIR/elsewhere" CFLAGS=-O0
  prints '' git status --porcelain --ignored
  make clean BUILD="$BATS_TEST_TMPDIR/elsewhere"
  [[ ! -e $BATS_TEST_TMPDIR/elsewhere ]]
}
