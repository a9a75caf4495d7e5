#!/usr/bin/env bats
# What can be seen of a build for macOS without a Mac to run it.
load ../cli/helpers

# is_installed ARCHITECTURE KERNEL
is_installed() {
  cd "$BUILD/macos-$1/staged/opt/nqueens" || return
  for file in bin/nqueens bin/nqueens-textbook lib/libnqueens.dylib; do
    llvm-objdump --macho --private-header "$file" | grep -qiw "$1"
    llvm-objdump --macho --dylibs-used "$file" | awk 'NR > 1 { print $1 }' >"$BATS_TEST_TMPDIR/used"
    prints 'libSystem.B.dylib libomp.dylib' xargs < <(sed '/libnqueens/d; s|.*/||' "$BATS_TEST_TMPDIR/used" | LC_ALL=C sort)
  done
  llvm-nm bin/nqueens | grep -q "_nq_join_dense_$2\$"
  llvm-nm bin/nqueens | grep -q 'U ___kmpc_fork_call'

  llvm-objdump --macho --dylib-id lib/libnqueens.1.dylib | grep -qx @rpath/libnqueens.1.dylib
  grep -q 'IMPORTED_SONAME "@rpath/libnqueens.1.dylib"' lib/cmake/nqueens/nqueens-config.cmake
  grep -qx '.SS nqueens count' share/man/man1/nqueens.1
  PKG_CONFIG_PATH=lib/pkgconfig pkg-config --libs nqueens | grep -q -- -rpath,/opt/nqueens/lib
}

@test "arm64 links with libomp, and has the NEON kernels" { is_installed arm64 neon; }

@test "x86_64 links with libomp, and has the AVX kernels" { is_installed x86_64 avx512; }
