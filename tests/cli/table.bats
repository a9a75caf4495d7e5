#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers

@test "csv is bare lines from the top, and the first is OEIS A059963" {
  prints $'0,1,1,0\n1,0,0,1\n1,0,0,1\n0,1,1,0' nqueens table 4 --format csv
  prints 4,8,16,18,18,16,8,4 head -1 < <(nqueens table 8 --format csv)
  prints $'0,0,1,0\n1,0,0,0\n0,0,0,1\n0,1,0,0' nqueens table 4 --block b4 --format csv
}

@test "text labels the ranks and files, and gives the total" {
  prints $'4 |  0  1  0  0\n3 |  0  0  0  1\n2 |  1  0  0  0\n1 |  0  0  1  0\n     a  b  c  d\ntotal 1' \
    nqueens table 4 --place b4
}

@test "--row takes the number in the squares' names" {
  prints 500,806,1165,1359,1631,1639,1639,1631,1359,1165,806,500 nqueens table 12 --row 1 --format csv
  prints 0,8,0,0,0,0,0,0 nqueens table 8 --place b1 --row 1 --format csv
  refuses '--row must be a whole number from 1 to 8' nqueens table 8 --row 0
}

@test "json has counts as strings, and names a board that is not empty" {
  prints '[5,"10","match",null,["2","2","2","2","2"],5]' \
    jq -c '[.n, .total, .check, .board, .table[0], (.table | length)]' <(nqueens table 5 --json)
  prints '["1",[".Q..","....","....","...."],3,[["0","0","0","1"]]]' \
    jq -c '[.total, .board, .row, .table]' <(nqueens table 4 --place b4 --row 3 --format json)
}

@test "svg shades each square, from the least count to the greatest" {
  nqueens table 8 --format svg >map.svg
  prints 64 grep -c '<title>[a-h][1-8]: ' map.svg
  grep -q 'fill="#fff6cc".*<title>a1: 4<' map.svg
  grep -q 'fill="#301254".*<title>d1: 18<' map.svg
  nqueens table 8 --place b4 --format svg >map.svg
  prints 1 grep -c '<path' map.svg
  for n in 1 2 5; do
    run -0 nqueens table "$n" --format svg
    [[ $output == *'</svg>' && $output != *nan* ]]
  done
}

@test "--time says what was checked" {
  run -0 --separate-stderr nqueens table 8 --time
  [[ $stderr == *'adds up to 92'*'matches the known value'*'10 squares counted'* ]]
}

@test "a wrong count gives no table" {
  fails_with 1 'MISMATCH: N=8 counted 100' "$BUILD/tests/faults/one_too_many" table 8
  fails_with 1 'CHECK FAILED: N=8: the top row adds up to' \
    "$BUILD/tests/faults/one_too_many" table 8 --block a1 --engine vector
}

@test "--save keeps a count for each orbit, in shards if asked" {
  prints '' nqueens table 8 --save d --shard 0/2
  prints "$(nqueens table 8)" nqueens table 8 --save d
  prints 10 wc -l < <(ls d)
  prints 18 nqueens merge d/row-0-column-3
  refuses 'a journal of another board' nqueens table 9 --save d
}

@test "a signal stops a table, and none of it is printed" {
  fails_with 3 'the same command resumes' timeout --preserve-status 0.5 nqueens table 22 --save d
}

@test "bad usage is refused" {
  refuses 'the formats are text, csv, json, svg' nqueens table 8 --format png
  refuses 'give one of them' nqueens table 8 --json --format csv
  refuses 'takes one N' nqueens table 4..8
  refuses 'N is missing' nqueens table
}
