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
  prints too_thin jq -r .estimate_check <(nqueens merge d --json)
  prints '"too_thin"' reported .estimate_check d
  [[ $(nqueens report d) == *'**No estimate has checked this total**'* ]]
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

@test "an unsaved count is held against the estimate by its modelled cost, and not by the clock" {
  instant=$BUILD/tests/faults/instant_count
  "$instant" 14 --block a1
  withholds 'independent estimate' "$instant" 20 --block a1
  withholds 'independent estimate' "$instant" 20 --block diagonals --unique
  withholds 'independent estimate' "$instant" table 17 --block a1 --row 2
}

@test "an unsaved total that passes a double check stands, and the dissent is shown" {
  instant=("$BUILD/tests/faults/instant_count" 20 --block a1 --json)
  withholds '--double-check' "${instant[@]}"
  run -0 --separate-stderr "${instant[@]}" --double-check
  [[ $stderr == *'independent estimate is'*'the total stands'* ]]
  prints '["2400","disagrees"]' jq -c '[.count, .estimate_check]' <<<"$output"
}

# audited_zeros ENGINE: the count in d and its audit there agree that every task has no solution.
audited_zeros() {
  nqueens 12 --block a1 --engine "$1" --save d
  nqueens audit d --sample all --save d
  revalue d/*.journal 0
  revalue d/*.audit 0
}

@test "a saved total stands once the second route has recounted every task" {
  audited_zeros split
  prints 0 nqueens 12 --block a1 --save d
  [[ $stderr == *'independent estimate is'*'the total stands'* ]]
  prints '["0","disagrees",true]' reported '[.count, .estimate_check, all(.checks[]; .passed)]' d
  [[ $(nqueens report d) == *'**An independent estimate disagrees'* ]]
  sed -i 2d d/*.audit
  withholds '--sample all --save DIR' nqueens merge d
  run -1 --separate-stderr nqueens report d --tasks
  [[ $output ]]
}

@test "a recount by the same code clears nothing" {
  audited_zeros vector
  withholds 'independent estimate' nqueens merge d
}
