#!/usr/bin/env bats
# nqueens merge and nqueens status
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers
load journals

@test "shards in separate folders merge, once all are there" {
  for i in 0 1; do prints '' nqueens 10 --engine vector --save $i --shard $i/3; done
  fails_with 3 'tasks are missing' nqueens merge 0 1
  nqueens 10 --engine vector --save 2 --shard 2/3
  prints 724 nqueens merge 0 1 2
  [[ $stderr == *'matches the known value'* ]]
  prints '{"n":10,"count":"724","check":"match","engine":"vector"}' nqueens merge 0 1 2 --json
}

@test "files may be copied together, joined, or saved by an editor" {
  for i in 0 1; do nqueens 8 --save $i --shard $i/2; done
  mkdir copied joined edited
  cp 0/* 1/* copied
  touch copied/{notes.txt,empty.journal}
  echo 'left by macOS' >copied/._a.journal
  cat 0/* 1/* >joined/all.journal
  { printf '\xef\xbb\xbf' && sed 's/$/\r\n/' joined/*; } >edited/all.journal
  for folder in copied joined edited; do
    prints 92 nqueens merge $folder
    [[ ${#stderr_lines[@]} == 1 ]]
  done
}

@test "empty shards are finished" {
  for i in {0..9}; do prints '' nqueens 4 --engine vector --save d --shard "$i/10"; done
  prints 2 nqueens merge d
}

@test "equal duplicates are accepted, and unequal ones exit 1" {
  nqueens 9 --engine vector --save a
  nqueens 9 --engine vector --save b
  prints 352 nqueens merge a b a
  alter b/* 70 8
  run -1 --separate-stderr nqueens merge a b
  [[ -z $output && $stderr == *'DIFFERS: task 70: '*'(a/'*'DIFFERS: task 70: '*'(b/'* ]]
  run -1 nqueens status a b
  cp b/* a
  run -1 --separate-stderr nqueens 9 --save a
  [[ -z $output && $stderr == *DISPUTED* ]]
}

@test "a line from another count, or past the last task, is not believed" {
  nqueens 8 --engine vector --save d --shard 0/2
  nqueens 9 --engine vector --save other
  file=(d/*)
  { records other | head -12 && forged "${file[0]}" '99999 0 0'; } >d/pasted.journal
  prints 92 nqueens 8 --save d
  [[ ${#stderr_lines[@]} == 11 && $stderr == *'13 torn or corrupt lines in all' ]]
}

@test "a folder with no journal says so" {
  mkdir empty
  for command in status merge audit; do
    refuses 'DIR is missing' nqueens $command
    refuses 'cannot read absent: No such file' nqueens $command absent
    fails_with 3 'no count is saved in empty' nqueens $command empty
  done
}

@test "a total past 2^64 is exact" {
  invented=$BUILD/tests/faults/invented_counts
  THIRDS=86696759831484474984 "$invented" 29 --engine bitboard --threads 1 --save d --shard 0/1
  prints 28898919943828158328 "$invented" merge d
}

@test "a total with no known value must divide, and be right modulo 8" {
  invented=$BUILD/tests/faults/invented_counts
  count() { THIRDS=$1 "$invented" 30 --engine bitboard --threads 1 "${@:2}"; }
  prints 400000000000000000000 count 1200000000000000000000
  fails_with 1 'CHECK FAILED' count 1200000000000000000001
  fails_with 1 'CHECK FAILED' count 1200000000000000000012

  count 1200000000000000000012 --save d --shard 0/1
  run -1 --separate-stderr "$invented" merge d
  [[ -z $output && $stderr == *'4 modulo 8, but its symmetric solutions require 0'* ]]
}
