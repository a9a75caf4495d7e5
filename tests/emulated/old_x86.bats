#!/usr/bin/env bats
# qemu faults on any instruction that the CPU it emulates lacks.
load helpers

emulated() { qemu-x86_64 -cpu "$cpu" "$BUILD/nqueens" "$@"; }

@test "a CPU without AVX2 or POPCNT counts with the portable kernels" {
  cpu=qemu64,-popcnt,-abm
  [[ $(emulated --version) == *'kernels: portable' ]]
  refuses "unsupported kernel 'avx2'" emulated 8 --kernel avx2
  every_engine_matches portable
}

@test "a CPU with AVX2 but no AVX-512 counts with the AVX2 kernels" {
  cpu=max,-avx512f
  [[ $(emulated --version) == *'kernels: portable, avx2' ]]
  refuses "unsupported kernel 'avx512'" emulated 8 --kernel avx512
  every_engine_matches avx2
}

@test "AVX2 without BMI2 is not enough" {
  cpu=max,-avx512f,-bmi2
  [[ $(emulated --version) == *'kernels: portable' ]]
}
