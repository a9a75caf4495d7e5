#!/usr/bin/env bats
# Counting boards, --unique, and check.
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers

columns_of() { nqueens list --format columns --board "$@"; }

@test "every spelling in tests/boards is the same board, however it is saved" {
  for file in "$ROOT"/tests/boards/*; do
    echo "$file"
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$file"; } >windows
    { printf '\n \n' && sed G "$file"; } >spaced
    tr 'a-zA-Z\n' 'A-Za-z\r' <"$file" >swapped
    for copy in "$file" windows spaced swapped; do
      [[ $(columns_of "$copy") == '1 3 0 2' ]]
    done
  done
  [[ -f $file ]]
}

@test "--place, --block and --board narrow the count, and add up" {
  prints 2 nqueens 8 --place b4,d5 # Nauck's puzzle of 1850
  prints 2 nqueens 8 --place B4 --place d5,b4
  prints 2 nqueens count --board - <<<'8/8/8/3Q4/1Q6/8/8/8 w - - 0 1'
  prints 2 nqueens 8 --board - --place d5 <<<b4
  prints 88 nqueens 8 --block a1
  prints $'7 4\n8 4' nqueens 7..8 --place a1
  prints unknown jq -r .check <(nqueens 8 --block a1 --json)
}

@test "--block takes lines and diagonals, also for a range" {
  prints "$(nqueens 6 --block a1,b2,c3,d4,e5,f6)" nqueens 6 --block f6-a1
  prints "$(nqueens 8 --block b7,c6,d5,c1,d1,e1)" nqueens 8 --block B7-D5,c1-e1
  prints 0 nqueens 8 --block a1-a8
  prints 88 nqueens 8 --block a1-a1
  for n in 4 5 6 7 8 9; do
    echo "$n $(nqueens list $n --format columns |
      awk '{ for (i = 1; i <= NF; i++) if ($i == i - 1 || $i == NF - i) next; kept++ } END { print kept + 0 }')"
  done >expected
  prints "$(<expected)" nqueens count 4..9 --block diagonals
  refuses "along a rank, file or diagonal, not 'a1-b3'" nqueens 8 --block a1-b3
  refuses "from a1 to g7, not 'a1-h8'" nqueens 7..9 --block a1-h8
  refuses "not 'a1-'" nqueens 8 --block a1-
  refuses "--place takes squares from a1 to h8, not 'a1-h8'" nqueens 8 --place a1-h8
}

@test "titles get one note, comments none, and a mistyped square is refused" {
  prints 2 nqueens 8 --board - <<<$'Nauck, 1850\n# a comment\nb4\nd5\nThe end'
  [[ $stderr == "nqueens: standard input: skipped 2 lines that are no board, from line 1: 'Nauck, 1850'" ]]
  prints 2 nqueens 8 --board - <<<$'# a comment\nb4\nd5'
  [[ -z $stderr ]]
  refuses "line 2: this may be part of the list" nqueens 8 --board - <<<$'b4\nd5.'
}

@test "--queen and --blocked name marks, and a grid that needs one is refused" {
  printf '%s\n' .X.. ...X X... ..X. >board
  refuses 'give --blocked X, or else --queen X' nqueens check board
  prints 'line 1: partial: 0 of 4 queens' nqueens check board --blocked X
  prints 1 nqueens --board board --blocked X
  prints 'line 1: solution' nqueens check board --queen X
  [[ -z $stderr ]]
  prints 2 nqueens --board board --queen '*'
  [[ $stderr == *"no square has the mark '*'"* ]]
  prints '1 3 0 2' columns_of - --queen ♕ <<<$'o♕oo\noooo\noooo\noooo'
  prints 1 nqueens --board - <<<$'.x..\n....\n....\n....'
  [[ -z $stderr ]]
  for mark in '' ',' 'a b'; do refuses '--queen takes one mark' nqueens check board --queen "$mark"; done
  refuses 'there is no --board' nqueens 8 --queen X
  refuses 'for squares, use --block' nqueens 8 --blocked c3
  refuses 'name the same mark' nqueens check board --queen X --blocked X
}

@test "check --distinct names repeats, however they are spelt" {
  printf '%s\n' '1 3 0 2' '2 0 3 1' 'b4 d3 a2 c1' 1Q2/3Q/Q3/2Qx 2413 >boards
  run -0 nqueens check boards
  run -1 nqueens check boards --distinct
  [[ $output == 'line 1: solution
line 2: solution
line 3: solution; a repeat of line 1
line 4: solution
line 5: solution; a repeat of line 1' ]]
  nqueens list 9 | nqueens check --distinct >verdicts
  prints 352 grep -c ': solution$' verdicts
}

@test "queens that cannot stand give 0 and a note" {
  prints 0 nqueens 8 --place a1,c3,c7,h8
  [[ $stderr == *'attack each other: c7 and c3 share a column; h8, c3 and a1 share a diagonal' ]]
  prints 0 nqueens 8 --place a1 --block a1
  [[ $stderr == *'the queen on a1 stands on a blocked square' ]]
}

@test "bad board options are refused with the cause" {
  for square in i1 a9 a0 4b ''; do
    refuses "--place takes squares from a1 to h8, not '$square'" nqueens 8 --place "$square"
  done
  refuses "--block takes squares from a1 to af32, not 'ag1'" nqueens 32 --block a1,ag1
  refuses 'N is missing' nqueens --place a1
  refuses "cannot open 'nowhere'" nqueens --board nowhere
  refuses 'Is a directory' nqueens --board .
  refuses 'it is empty' nqueens --board /dev/null
  refuses 'line 1: this is not text' nqueens --board /dev/zero
  refuses 'line 1: longer than 64 KiB' bash -c 'yes . 2>&- | tr -d "\n" 2>&- | nqueens --board -'
  refuses 'the board is 4 x 4, but N is 8' nqueens 8 --board - <<<'1 3 0 2'
  refuses 'line 2: a second board' nqueens --board - <<<$'1 3 0 2\n2 0 3 1'
  refuses 'fit any board from 5 up; give N' nqueens --board - <<<'a1 b5'
  refuses "takes one N, not the range '4..5'" nqueens 4..5 --board -
  refuses '--board is given 2 times' nqueens --board a --board b
  refuses 'there is no --board' nqueens 8 --base 1
  refuses "from 0 to 1, not '2'" nqueens --board - --base 2
}

@test "--base settles a list, for count, list and check alike" {
  echo '2 4 0 0' >board
  refuses 'give --base 1' nqueens --board board
  prints 1 nqueens --board board --base 1
  prints '1 3 0 2' columns_of board --base 1
  prints 'line 1: partial: 2 of 4 queens' nqueens check board --base 1
}

@test "--unique counts classes, and --json gives what the turns fix" {
  prints '1 1 2 0 3 0 4 1 5 2 6 1 7 6 8 12' xargs < <(nqueens 1..8 --unique)
  prints '["1787","14200","80","8","match"]' \
    jq -c '[.count, .all, .half_turn, .quarter_turn, .check]' <(nqueens 12 --unique --json)
  refuses 'changes when it is reflected from left to right' nqueens 8 --unique --place a1
  refuses 'changes when it is reflected in a long diagonal' nqueens list 8 --unique --block a1,h1
}

@test "--unique takes a board with all 8 symmetries" {
  prints 1 nqueens 5 --unique --place c3
  prints "$(nqueens 12 --unique --block diagonals)" \
    wc -l < <(nqueens list 12 --unique --block diagonals --format fen)
}

@test "--unique gives no count if either of its parts is wrong" {
  fails_with 1 'MISMATCH: N=8 counted 93' "$BUILD/tests/faults/one_too_many" 8 --unique
  run -1 --separate-stderr "$BUILD/tests/faults/wrong_half_turn" 8 --unique
  [[ -z $output && $stderr == *'12 solutions fixed by a half turn, but the known value is 4'* ]]
}

@test "check gives a verdict for each board, and exits 1 on any conflict" {
  printf '%s\n' '1 3 0 2' '' QQ.. .... .Q.. .... 'a1 b5' '0 -1 -1 -1' >boards
  run -1 nqueens check boards
  [[ $output == 'line 1: solution
line 3: conflict: a4 and b4 share a row; b4 and b2 share a column
line 7: partial: 2 queens
line 8: partial: 1 of 4 queens' ]]
}

@test "check keeps the verdicts that came before an error" {
  run -2 --separate-stderr nqueens check <<<$'1 3 0 2\n1 3 0 9'
  [[ $output == 'line 1: solution' && $stderr == *'line 2: 4 rows, but a column 9' ]]
}

@test "check reads all that list writes" {
  for format in grid binary columns algebraic fen json; do
    for n_and_boards in 1:1 2:0 4:2 5:10 11:50 28:50; do
      nqueens list "${n_and_boards%:*}" --limit 50 --format $format >boards
      nqueens check boards >verdicts
      [[ $(grep -c ': solution$' verdicts):$(wc -l <verdicts) == "${n_and_boards#*:}:${n_and_boards#*:}" ]]
    done
  done
}

@test "check streams" {
  prints 'line 1: solution' bash -c 'yes 1 3 0 2 | nqueens check | head -1'
  fails_with 4 'cannot write' bash -c 'yes 1 3 0 2 2>&- | nqueens check >/dev/full'
}

@test "a mistyped list is refused even after a label, and a measurement is not" {
  for line in 'Solution 2: 24l3' '1-3-0-2'; do
    run -2 nqueens check <<<$'2 4 1 3\n'"$line"
    [[ $output == *'line 2: unexpected'* ]]
  done
  for line in 'Time: 120ms' 'Time: 0.125s' 'Date: 2026-12-26' 'Version: 1.2.3' 'Board: 10x10'; do
    run -0 nqueens check <<<$'2 4 1 3\n'"$line"
    [[ $output == *'skipped line 2'* ]]
  done
}

@test "check exits 2 on text with no board, and 0 on a blank file" {
  refuses 'nothing in it is a board' nqueens check <<<'No solutions today'
  refuses 'nothing in it is a board' nqueens check <<<'-----'
  prints '' nqueens check <<<''
}
