#!/usr/bin/env bats
load ../cli/helpers

@test "the published count of N=24 gives the same solutions in whole tasks as in many windows" {
  cp -r "$ROOT/results/q24" d
  nqueens list 24 --random 2 --seed 1 --save d >boards
  prints $'1\n1' nqueens count --each --board boards
  prints "$(<boards)" nqueens list 24 --random 2 --seed 1 --save d --threads 2 --memory 24M
}

@test "a GPU draws what the CPU does, where the folds apply and the joins are long" {
  prints "$(nqueens list 16 --random 20 --seed 1)" nqueens list 16 --random 20 --seed 1 --kernel gpu:0
}
