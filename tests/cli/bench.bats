#!/usr/bin/env bats
load helpers

@test "the signature is the same on any threads and kernel, and differs between boards" {
  signature=$(nqueens bench 12 --signature --threads 1)
  ((signature > 14200))
  prints "$signature" nqueens bench 12 --signature --threads 7 --kernel portable
  prints "{\"signature\":\"$signature\"}" nqueens bench 12 --signature --json
  (($(nqueens bench 11 --signature) < signature))
}

@test "the signature counts steps: the permutation engine tries at most 8! boards" {
  signature=$(nqueens bench 8 --engine permutation --signature)
  ((signature > 92 && signature <= 40320))
}

@test "a wrong count yields no score" {
  fails_with 1 'N=10 counted 725, but the known value is 724' "$BUILD/tests/faults/one_too_many" bench 10
  fails_with 1 MISMATCH "$BUILD/tests/faults/one_too_many" bench 10 --signature
}

@test "a stopped bench yields no score" {
  fails_with 3 stop timeout --preserve-status 0.5 nqueens bench 32 --engine bitboard
}

@test "bench refuses what it cannot time" {
  refuses 'from 8 to 32' nqueens bench 7
  refuses '--engine needs N' nqueens bench --engine vector
  refuses "unknown kernel 'mmx'" nqueens bench --kernel mmx
}
