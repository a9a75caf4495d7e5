#!/usr/bin/env bats
# Totals with no known value are held against an independent estimate.
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers
load journals

@test "a complete journal of zeros for N=30 gives no total" {
  nqueens 30 --save d --prepare
  tasks=$(nqueens status d --json | jq .tasks)
  file=(d/*)
  run=$(grep -o ' run=[^ ]*' "${file[0]}")
  seq -f "%.0f 0 1 0 ${run#*=}" 0 $((tasks - 1)) >>"${file[0]}"
  revalue "${file[0]}" 0
  withholds 'give 0 solutions, but an independent estimate is 3.' nqueens merge d
}

@test "a gutted shard is refused by every route" {
  board=(15 --block diagonals --engine split)
  nqueens "${board[@]}" --save d --shard 0/4
  revalue d/* 'count % 24'
  withholds 'independent estimate' nqueens "${board[@]}" --save d
  withholds 'independent estimate' nqueens "${board[@]}" --save d --unique
  withholds 'independent estimate' nqueens merge d
  run -1 nqueens report d
  [[ $output == *'There is no total'*'independent estimate | **FAILED**'* ]]
}

@test "an audit whose sample agrees still holds the total against the estimate" {
  nqueens 14 --block a1 --save d --shard 0/2 --machine bad
  revalue d/* 'count % 24'
  nqueens 14 --block a1 --save d --shard 1/2 --machine good
  run -1 nqueens audit d --counted-by good --sample 1
  [[ $output == *'independent estimate'*'differing   0'* ]]
}

@test "2% is caught in a saved N=18 with a few blocks, as the report says" {
  total=$(nqueens 18 --block a1,c7,k12 --save d)
  prints "[\"$total\",true]" reported '[.count, .estimate.catches < 0.02]' d
  revalue d/* 'count + count // 300 * 6'
  withholds 'independent estimate' nqueens merge d
}

@test "the report gives the estimate, the same each time" {
  nqueens 12 --block a1 --save d
  run -0 nqueens report d --threads 1
  [[ $output == *'independent estimate | passed'*'It would catch an error of '*'% in the'* ]]
  [[ $(nqueens report d --threads 2) == "$output" ]]
  prints true reported '(.count | tonumber) - .estimate.solutions | fabs < 500' d
}

@test "a sample that is too thin says so, passes, and is listed as no check" {
  prints 0 nqueens 12 --place a1,b2 --save d
  [[ $stderr == *'too thin'* ]]
  prints '["0",null,[]]' reported '[.count, .estimate.catches, [.checks[].claim | select(test("estimate"))]]' d
}

@test "a known value needs no estimate" {
  nqueens 8 --save d
  prints null reported .estimate d
}

@test "a wrong square of a saved table is refused" {
  nqueens table 12 --block a1 --engine vector --row 3 --save t
  squares=(t/*)
  revalue "${squares[5]}"/*.journal 'count * 2'
  withholds 'independent estimate' nqueens table 12 --block a1 --row 3 --save t
}

@test "an unsaved count is held against the estimate if it took over a second" {
  doubled=$BUILD/tests/faults/slow_and_doubled
  right=$(nqueens 10 --block a1)
  SECONDS_TAKEN=0.9 prints $((2 * right)) "$doubled" 10 --block a1
  SECONDS_TAKEN=0.9 withholds 'independent estimate' "$doubled" table 10 --block a1 --row 2
  export SECONDS_TAKEN=1.1
  withholds 'independent estimate' "$doubled" 10 --block a1
  withholds 'independent estimate' "$doubled" 10 --block diagonals --unique
  printf '%s\n' x....... ........ ........ ........ ........ ........ ........ ........ >boards
  withholds 'independent estimate' "$doubled" count --each --board boards
}
