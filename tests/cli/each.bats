#!/usr/bin/env bats
# count --each, and the boards that JSON objects name.
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers

@test "--each gives the same counts in order on any number of threads" {
  # More than one batch: the empty board, with a queen on each square of its top row in turn.
  rows=(Q7 1Q6 2Q5 3Q4 4Q3 5Q2 6Q1 7Q)
  yes "$(printf '%s/8/8/8/8/8/8/8\n' "${rows[@]}")" | head -4800 >boards
  for threads in 1 3; do
    nqueens count --board boards --each --threads "$threads" >counts
    prints '600 4 8 16 18 18 16 8 4' xargs < <(paste - - - - - - - - <counts | uniq -c)
  done
}

@test "boards may differ in size, and the options apply to each" {
  printf '%s\n' 4/4/4/4 15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 5/5/5/5/5 >boards
  prints $'2\n2279184\n10' nqueens --board boards --each
  prints $'1\n285053\n2' nqueens --board boards --each --unique
  prints 8 tail -1 < <(nqueens --board boards --each --block a1)
}

@test "the boards before a bad line are counted" {
  printf '%s\n' 8/8/8/8/8/8/8/8 '1 3 0 2' '1 3 O 2' 4/4/4/4 >boards
  run -2 --separate-stderr nqueens --board boards --each
  [[ $output == $'92\n1' && $stderr == *'line 3'* ]]
  run -2 --separate-stderr nqueens 8 --board boards --each
  [[ $output == 92 && $stderr == *'line 2: the board is 4 x 4'* ]]
  run -2 --separate-stderr nqueens --board boards --each --block h8
  [[ $output == 88 && $stderr == *'squares from a1 to d4'* ]]
}

@test "a failed check ends the counting, and names the line" {
  printf '%s\n' '1 3 0 2' 5/5/5/5/5 4/4/4/4 >boards
  run -1 --separate-stderr "$BUILD/tests/faults/one_too_many" --board boards --each
  [[ $output == $'2\n11' && $stderr == *'MISMATCH: N=5'*'line 2'* ]]
}

@test "a count comes out while the input is still open, and a signal ends the wait" {
  mkfifo boards counts
  nqueens --board - --each >counts <boards 3>&- &
  exec 5<counts 6>boards
  printf '%s\n' 5/5/5/5/5 4/4/4/4 4/4/4/4 >&6
  read -r -t 20 -u 5 count
  [[ $count == 10 ]]
  kill -TERM $!
  wait $! || status=$?
  [[ $status == 3 ]]
}

@test "--each refuses what takes one board" {
  refuses '--board FILE is missing' nqueens 8 --each
  refuses '--save takes one board' nqueens --board - --each --save d
  refuses '--double-check takes one board' nqueens --board - --each --double-check
}

@test "JSON names a board that is not empty, in a form that reads back" {
  board='["Q....",".....",".....",".....",".x..."]'
  options=(5 --place a5 --block b1 --json)
  prints null jq .board <(nqueens 5 --json)
  prints "$board" jq -c .board <(nqueens "${options[@]}" --save d)
  prints "$board" jq -c .board <(nqueens estimate "${options[@]}")
  prints "$board" jq -c .board <(nqueens status d --json)
  prints "$board" jq -c .board <(nqueens merge d --json)
  prints "[2,$board]" jq -c '[.line, .board]' <(printf '\n%s\n' "$board" | nqueens --board - --each --json)
}

@test "every board that --json writes reads back" {
  for options in '5 --place c3 --block c1-c5,a3-b3' '4 --block b4,d3,a2,c1' '1 --block a1' '2 --block a1-a2,b1-b2' \
    '5 --block c1-c2,c4-c5,a3-b3,d3-e3' '6 --place a1,b2'; do
    # shellcheck disable=SC2086 # the options are several words
    nqueens $options --json >whole
    for layout in --compact-output --tab; do
      jq "$layout" .board whole >board
      prints "$(jq -c '[.count, .board]' whole)" jq -c '[.count, .board]' <(nqueens --board board --json)
    done
  done
}

@test "a grid gets its count without waiting for the line after it" {
  mkfifo boards counts
  nqueens --board - --each >counts <boards 3>&- &
  exec 5<counts 6>boards
  printf '%s\n' .Q.. .... .... .... >&6
  read -r -t 20 -u 5 count
  exec 6>&-
  wait $!
  [[ $count == 1 ]]
}

@test "a pause within a grid changes nothing" {
  prints $'1\n1' nqueens --board - --each < <(printf '%s\n' .Q.. .... .... .... ..Q. && sleep 0.2 && printf '%s\n' .... .... ....)
}
