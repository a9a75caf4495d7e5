#!/usr/bin/env bats
load helpers

emulated() { qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu cortex-a53 "$BUILD/arm/nqueens" "$@"; }

@test "Arm offers NEON and refuses the x86 kernels" {
  [[ $(emulated --version) == *'kernels: portable, neon' ]]
  refuses "unsupported kernel 'avx2'" emulated 8 --kernel avx2
}

@test "every engine counts on Arm, with NEON if it has kernels" {
  every_engine_matches neon
}
