#!/usr/bin/env bats
# What other machines and packagers rely on.
load helpers
load journals

@test "every engine and kernel fits on threads with stacks of 24 kB" {
  [[ -z ${ASAN_OPTIONS:-} ]] || skip "AddressSanitizer makes stack frames far larger"
  export OMP_STACKSIZE=24k
  for kernel in $(nqueens --version | sed -n 's/^kernels: //p' | tr -d ,); do
    prints 95815104 nqueens 17 --threads 4 --kernel "$kernel"
  done
  [[ $kernel ]]
  for engine in $(nqueens count --help | listed_under Engines); do
    prints 92 nqueens 10 --unique --threads 4 --engine "$engine" --save "$engine" --progress
    nqueens audit "$engine" --sample 20 --threads 4
  done
  [[ $engine ]]
  nqueens 14 --block a1 --engine vector --save wrong
  revalue wrong/* 'count + 1'
  run -1 nqueens audit wrong --sample 50 --threads 4
  nqueens estimate 17 --threads 4
}

@test "the script behind make check catches a wrong count" {
  run -1 "$ROOT/scripts/check" "$BUILD/tests/faults/one_too_many"
  [[ $output == *'FAILED: nqueens 1..17'* ]]
}

@test "the citation names this release" {
  grep -qx "version: $(nqueens --version | sed -n 's/^nqueens \([^ ]*\).*/\1/p')" "$ROOT/CITATION.cff"
}
