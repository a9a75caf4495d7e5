#!/usr/bin/env bats
load helpers

on_arm() {
  qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=/usr/local/lib/aarch64-linux-gnu \
    -cpu cortex-a53 "$BUILD/arm/$1" "${@:2}"
}

emulated() { on_arm nqueens "$@"; }

@test "Arm offers NEON and refuses the x86 kernels" {
  [[ $(emulated --version) == *'kernels: portable, neon' ]]
  refuses "unsupported kernel 'avx2'" emulated 8 --kernel avx2
}

@test "every engine counts on Arm, with NEON if it has kernels" {
  every_engine_matches neon
}

@test "the split's cells and carries are right on NEON" {
  run -0 on_arm tests/lib/test_split_cells
  [[ $output == *PASSED* ]]
}
