#!/usr/bin/env bats
load ../cli/helpers

@test "check passes all 2279184 solutions for N=15, which come in order" {
  nqueens list 15 --format columns >boards
  prints 2279184 grep -c ': solution$' < <(nqueens check boards)
  for row in {1..15}; do keys+=("-k$row,${row}n"); done
  LC_ALL=C sort -cu "${keys[@]}" boards
}

@test "check --distinct stops at its limit on memory" {
  # Each board has some 1,000 blocks, and spells its own number in the first row.
  # shellcheck disable=SC2016 # the inner shell expands it
  run -2 --separate-stderr bash -c 'awk "$0" 2>&- | nqueens check --distinct >/dev/null' 'BEGIN {
    for (row = 1; row < 32; row++) rest = rest "/xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
    for (board = 0; board < 600000; board++) {
      first = ""
      for (bit = 0; bit < 32; bit++) first = first (int(board / 2 ^ bit) % 2 ? "x" : ".")
      print first rest
    }
  }'
  # shellcheck disable=SC2154 # bats' run sets stderr
  [[ $stderr == *'--distinct has used its 1 GiB'* ]]
}

@test "--unique matches A002562 at N=18" {
  prints 83263591 nqueens 18 --unique
}
