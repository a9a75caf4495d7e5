#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers

@test "each text format is as documented" {
  prints $'. Q . .\n. . . Q\nQ . . .\n. . Q .\n\n. . Q .\nQ . . .\n. . . Q\n. Q . .' nqueens list 4
  [[ -z $stderr ]]
  prints $'0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0' nqueens list 4 --format binary --limit 1
  prints $'1 3 0 2\n2 0 3 1' nqueens list 4 --format columns
  prints $'b4 d3 a2 c1\nc4 a3 d2 b1' nqueens list 4 --format algebraic
  prints $'1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2' nqueens list 4 --format fen
  prints $'[1,3,0,2]\n[2,0,3,1]' nqueens list 4 --format json
  prints '' nqueens list 3
}

@test "a long listing is whole" {
  prints 73712 wc -l < <(nqueens list 13 --format columns | sort -u)
}

@test "--unique lists the first of each class, and --limit counts those" {
  prints $'0 2 4 1 3\n1 4 2 0 3' nqueens list 5 --unique --format columns
  prints 341 wc -l < <(nqueens list 11 --unique --format fen)
  prints 300 wc -l < <(nqueens list 11 --unique --format fen --limit 300)
}

@test "svg is a sheet of boards, up to its limit" {
  nqueens list 6 --format svg >sheet.svg
  prints 4 xmllint --xpath 'count(//*[local-name()="g"])' sheet.svg
  prints 24 xmllint --xpath 'count(//*[local-name()="use"])' sheet.svg
  prints 3 xmllint --xpath 'string((//*[local-name()="use"])[2]/@x)' sheet.svg
  nqueens list 2 --format svg | xmllint --noout -
  nqueens list 20 --format svg --limit 1000 | xmllint --noout -
  refuses 'holds 1000 boards, and there are more; give --limit' nqueens list 20 --format svg
}

@test "a closed pipe ends it quietly, a full disk loudly, and a signal with status 3" {
  prints 1 bash -o pipefail -c 'nqueens list 20 --format json | head -1 | wc -l'
  [[ -z $stderr ]]
  fails_with 4 'cannot write to standard output' bash -c 'nqueens list 20 >/dev/full'
  run -3 bash -c 'timeout --preserve-status -k 20 0.3 nqueens list 32 >/dev/null'
}

@test "a terminal gets the total" {
  run -0 script -qec 'nqueens list 6' /dev/null
  [[ $output == *'nqueens: 4 solutions'* ]]
}

@test "bad usage is refused" {
  refuses "unknown format 'png'; the formats are grid, " nqueens list 8 --format png
  refuses "--limit must be a whole number from 1" nqueens list 8 --limit 0
  refuses 'not the range' nqueens list 4..5
  refuses 'N is missing' nqueens list
}
