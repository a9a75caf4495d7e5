#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers
load journals

@test "an honest journal of any engine passes" {
  for engine in $(engines); do
    nqueens 8 --engine "$engine" --save "$engine"
    run -0 --separate-stderr nqueens audit "$engine"
    [[ $output == *'covered     100.00% '*'differing   0' && $stderr == *'matches the known'* ]]
  done
  [[ -n $engine ]]
}

@test "an audit takes another kernel where there is one, and says which route it took" {
  nqueens 8 --engine vector --kernel portable --save d
  run -0 nqueens audit d --kernel portable
  [[ $output == *'the same code that counted, kernel portable'* ]]
  [[ $(nqueens --version) == *'portable, '* ]] || skip 'this CPU has one kernel'
  run -0 nqueens audit d
  [[ $output == *'on another kernel'* && $output != *portable* ]]
}

@test "forged counts with valid checksums are caught when sampled, and only then" {
  nqueens 6 --engine naive --save d
  alter d/* 9 -1
  alter d/* 0 1
  prints 4 nqueens merge d

  run -1 --separate-stderr nqueens audit d --sample all
  [[ $output == *'differing   2' && $stderr == *'task 0 is saved as 1, but recounts as 0'* &&
    $stderr == *'task 9 is saved as 0, but recounts as 1'* ]]
  verdicts=''
  for seed in {1..12}; do
    run nqueens audit d --sample 9 --seed "$seed"
    [[ $output == *"9 of 36 saved tasks, with seed $seed"*'covered     25.00% '* ]]
    verdicts+=$status
  done
  [[ $verdicts == *0* && $verdicts == *1* ]]
}

@test "shards of an audit cover the count between them" {
  nqueens 6 --engine naive --save d
  alter d/* 0 1
  run -1 nqueens audit d --sample all --shard 0/2
  [[ $output == *'covered     50.00% '* ]]
  run -0 nqueens audit d --sample all --shard 1/2
  [[ $output == *'covered     50.00% '* ]]
  run -0 nqueens audit d --shard 1/1000
  [[ $output == *'0 of 0 saved tasks'* ]]
}

@test "a wrong total fails an audit whose sample agrees" {
  nqueens 6 --engine naive --save d
  alter d/* 0 1
  run -1 nqueens audit d --sample 1 --seed 1
  [[ $output == *'differing   0'* && $output == *'MISMATCH: N=6 counted 5, but the known value is 4'* ]]
}

@test "a conflict is always recounted, and the wrong line named" {
  nqueens 9 --engine vector --save right
  cp -r right wrong
  alter wrong/* 70 8
  run -1 nqueens audit wrong right --sample 1
  [[ $output == *'DIFFERS: wrong/'*'task 70 '* && $output != *'DIFFERS: right/'* ]]
}

@test "a task that fails the engine's own checks is named" {
  nqueens 12 --engine vector --save d
  run -1 "$BUILD/tests/faults/failing_recount" audit d --threads 3
  [[ $(grep DIFFERS <<<"$output") == "failing_recount: DIFFERS: task 5 failed the engine's own"*d &&
    $output == *'second method'*'differing   1'* ]]
}

@test "a stopped audit says what it covered, and exits 3" {
  nqueens 32 --engine naive --save d --prepare
  fails_with 3 'nothing to audit' nqueens audit d
  forged d/* '2177 0 1' >record # queens in columns 0, 2, 4 and 1
  mv record d/endless.journal
  run -3 timeout --preserve-status 0.5 nqueens audit d --threads 1
  [[ $output == *'0 of 1 saved tasks'*stopped* ]]
}

@test "a bad sample or seed is refused" {
  refuses "unless it is 'all', must be a whole number from 1 to" nqueens audit . --sample 0
  refuses "--seed must be a whole number" nqueens audit . --seed x
}
