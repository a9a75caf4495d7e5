#!/usr/bin/env bats
# nqueens list --random. tests/lib/test_draw_uniform.c shows that the draws are uniform.
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers
load journals

draw() { nqueens list "$@" --seed 1 --format columns; }

@test "each format has the same K draws, which are solutions of the board" {
  for format in grid binary columns algebraic fen json; do
    nqueens list 8 --random 5 --seed 1 --format $format >"$format"
  done
  prints $'1\n1\n1\n1\n1' nqueens count --each --board grid
  prints "$(<columns)" jq -r 'join(" ")' json
  prints "$(<binary)" tr .Q 01 <grid
  prints 10 wc -l < <(cat algebraic fen)
  nqueens list 8 --random 1000 --seed 1 --format svg >sheet.svg
  prints 1000 xmllint --xpath 'count(//*[local-name()="g"])' sheet.svg
  prints "$(nqueens list 9 --place e5 --block b1 --format columns)" \
    sort -u <(draw 9 --place e5 --block b1 --random 2000)
}

@test "without a seed it names one, which repeats the draws" {
  run -0 --separate-stderr nqueens list 12 --random 4
  [[ $stderr =~ ^nqueens:\ drawing\ with\ seed\ ([0-9]+)$ ]]
  prints "$output" nqueens list 12 --random 4 --seed "${BASH_REMATCH[1]}"
  [[ -z $stderr && $output != "$(nqueens list 12 --random 4)" ]]
}

# People will cite a seed, so a change to these boards should be made on purpose.
@test "a seed gives the boards that the documentation shows" {
  prints "$(sed -n '/^\$ nqueens list 8 --random 3/,/^```/{//!p}' "$ROOT/docs/random.md")" \
    draw 8 --random 3
}

@test "threads, memory and a GPU change no draw" {
  prints "$(draw 16 --random 50 --threads 1)" draw 16 --random 50 --threads 3 --memory 5M
  prints "$(draw 10 --random 50)" draw 10 --random 50 --kernel gpu:0
  prints "$(draw 9 --block a1,c2 --random 50)" draw 9 --block a1,c2 --random 50 --kernel gpu:0
}

@test "a board with no solution writes nothing, and says so" {
  fails_with 0 'no solution' nqueens list 3 --random 5
  fails_with 0 'no solution' nqueens list 4 --place a1 --random 5 --format svg
}

@test "--save makes an ordinary saved count, and a finished one is only read" {
  prints "$(draw 14 --random 9)" draw 14 --random 9 --save d
  prints 365596 nqueens merge d
  cp -r d before
  prints "$(draw 14 --random 9)" draw 14 --random 9 --save d --time
  [[ $stderr == *'(365596 solutions, engine split, scheme split-2)' ]]
  diff -r before d
  refuses 'd/' draw 13 --random 9 --save d
}

@test "a wrong saved count draws nothing, even if its total is right" {
  nqueens 10 --engine split --save d
  mapfile -t tasks < <(records d | awk '$2 > 24 { print $1 }')
  alter d/*.journal "${tasks[0]}" 24
  withholds MISMATCH draw 10 --random 1000 --save d
  alter d/*.journal "${tasks[1]}" -24
  withholds 'again did not confirm its count' draw 10 --random 1000 --save d
}

@test "a signal stops it with no board, and a closed pipe ends it quietly" {
  fails_with 3 stopped timeout --preserve-status -k 20 0.4 nqueens list 30 --random 1
  fails_with 3 'the same command resumes' \
    timeout --preserve-status -k 20 0.4 nqueens list 24 --random 1 --save d
  prints 1 bash -o pipefail -c 'nqueens list 8 --random 100000 --seed 1 | head -1 | wc -l'
  [[ -z $stderr ]]
}

@test "bad usage is refused before any counting" {
  refuses '--random must be a whole number from 1 to 10000000' nqueens list 32 --random 10000001
  refuses '--random must be a whole number from 1' nqueens list 32 --random 0
  refuses '--seed must be a whole number' nqueens list 32 --random 1 --seed x
  refuses 'leave out --unique' nqueens list 32 --random 1 --unique
  refuses 'leave out --limit' nqueens list 32 --random 1 --limit 1
  refuses 'give --random 1000 or less' nqueens list 32 --random 1001 --format svg
  refuses '--seed needs --random K' nqueens list 32 --seed 1
  refuses '--save needs --random K' nqueens list 32 --save d
  refuses 'a double check cannot be saved' nqueens list 32 --random 1 --double-check --save d
  fails_with 4 'it needs at least' nqueens list 32 --random 10000000 --memory 100M
}
