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

@test "the user's flags come after -O3, from the environment or the command line" {
  local object=build/src/core/board.o
  run -0 env CFLAGS=-I/opt/include make V=1 "$object"
  [[ $output == *' -O3 '*' -I/opt/include '* ]]
  run -0 make V=1 "$object" CFLAGS=-O1
  [[ $output == *' -O3 '*' -O1 '* && $output != *' -O1 '*' -O3 '* ]]
}

@test "an exported BUILD neither moves the build nor redirects make clean" {
  mkdir x86_64-conda-linux-gnu
  BUILD=x86_64-conda-linux-gnu compiles 2
  BUILD=x86_64-conda-linux-gnu make clean
  [[ ! -e build ]]
  rmdir x86_64-conda-linux-gnu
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
  compiles 1 --what-if=src/simd/portable.h
  compiles 2 --what-if=src/util/bits.h
}

@test "make run builds in BUILD alone, and prints just the count" {
  prints 724 make -j2 run N=10 BUILD="$BATS_TEST_TMPDIR/elsewhere" CFLAGS=-O0
  prints '' git status --porcelain --ignored
  make clean BUILD="$BATS_TEST_TMPDIR/elsewhere"
  [[ ! -e $BATS_TEST_TMPDIR/elsewhere ]]
}

# apple_clang TRIPLE: prints what Apple's clang would, and otherwise lacks omp.h.
apple_clang() {
  printf '#!/bin/sh\ncase "$*" in\n-dumpmachine) echo %s ;;\n--version) echo Apple clang ;;\n*) exit 1 ;;\nesac\n' \
    "$1" >apple-cc
  chmod +x apple-cc
}

@test "Apple's triple gets the NEON kernels and a dylib" {
  apple_clang arm64-apple-darwin23.4.0
  run -0 make --dry-run CC=./apple-cc LIBOMP=/omp
  [[ $output == *'-Xpreprocessor -fopenmp -isystem /omp/include'*_neon.o* ]]
  [[ $output == *-install_name,@rpath/libnqueens.1.dylib* && $output != *-soname* ]]
}

@test "a compiler without OpenMP stops the build, and the fix is named" {
  apple_clang x86_64-apple-darwin23.4.0
  run -2 make CC=./apple-cc
  [[ $output == *'brew install libomp'* && $output != *'  CC '* ]]
  run -2 make CFLAGS=-fno-openmp
  [[ $output == *libomp-dev* && $output != *'  CC '* ]]
}

@test "Python's library asks for no OpenMP" {
  apple_clang arm64-apple-darwin23.4.0
  run -0 make --dry-run CC=./apple-cc build/libnqueens-python.so
  [[ $output == *plain_team.o* && $output != *omp.h* && $output != *-lomp* ]]
}

@test "setup refuses a tool that is too old, and names the version" {
  mkdir tools
  printf '#!/bin/sh\necho Bats 1.2.1\n' >tools/bats
  chmod +x tools/bats
  PATH=$PWD/tools:$PATH fails_with 1 'needs bats 1.7 or later, and found 1.2.1' scripts/setup slow
  PATH=$PWD/tools:$PATH scripts/setup test
}

@test "a build without assertions has no warning" {
  env -u MAKEFLAGS make -s -j2 -C "$ROOT" BUILD="$PWD/plain" CFLAGS='-O0 -DNDEBUG -Werror' all
}
