#!/usr/bin/env bats
load ../cli/helpers

@test "check passes all 2279184 solutions for N=15, which come in order" {
  nqueens list 15 --format columns >boards
  prints 2279184 grep -c ': solution$' < <(nqueens check boards)
  for row in {1..15}; do keys+=("-k$row,${row}n"); done
  LC_ALL=C sort -cu "${keys[@]}" boards
}

@test "--unique matches A002562 at N=18" {
  prints 83263591 nqueens 18 --unique
}
