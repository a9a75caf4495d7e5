#!/usr/bin/env bats
# What a report tells a referee. The tasks of this count all cost the same.
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers
load journals

COUNT=(9 --engine vector --scheme prefix-1)

count_on_two_machines() {
  nqueens "${COUNT[@]}" --save d --shard 0/4 --machine north
  nqueens "${COUNT[@]}" --save d --machine south
}

# near FILTER VALUE DIR...
near() { prints true reported "($1) - ($2) | fabs < 0.001" "${@:3}"; }

@test "only another machine confirms a task, by an audit or by a second count" {
  count_on_two_machines
  cp -r d copy
  nqueens audit d --save own --counted-by north --machine north
  prints 0 reported .confirmed_fraction d copy own
  [[ $(nqueens report d own --names) == *'| north | 0.00% | 100.00% |'*'that it also counted'* ]]

  nqueens audit d --save a --counted-by north --machine south
  near .confirmed_fraction '.machines[0].fraction' d a
  run -0 nqueens report d a --names
  [[ $output == *'is confirmed |'*'| north | 100.00% |'*'| south | 0.00% |'* ]]
  [[ $output != *'also counted'* ]]

  nqueens "${COUNT[@]}" --save second --machine north
  near .confirmed_fraction '.machines[1].fraction' d second
  prints '[1,true]' reported \
    '[.confirmed_fraction, all(.machines[]; .confirmed_fraction == .fraction)]' d second a
}

@test "a lone machine that has audited itself is shown as audited" {
  nqueens "${COUNT[@]}" --save d
  nqueens audit d --save d --sample all
  [[ $(nqueens report d) == *'Audits have recounted 100.00% of the work, and a second machine has confirmed 0.00%'* ]]
  prints '[1,0]' reported '[.audited_fraction, .wrong_work_bound]' d
}

@test "the default sample has work of every machine, however short the time" {
  for i in 0 1 2 3 4; do nqueens "${COUNT[@]}" --save d --shard "$i/40" --machine "small$i"; done
  nqueens "${COUNT[@]}" --save d --machine large
  nqueens audit d --save a --seconds 0.000000001
  prints '[[1,1,1,1,1,1],1]' reported '[[.machines[].audited_tasks], .random_recounts]' d a
}

@test "a targeted audit does not stand in for a random one" {
  count_on_two_machines
  nqueens audit d --save a --counted-by north --sample all
  prints '[0,null]' reported '[.random_recounts, .wrong_work_bound]' d a
  prints '{"unfinished_shards":[0]}' nqueens audit d a --shards 1 --sample 10 --json
  prints 10 jq '.recounted - .earlier' <(nqueens audit d --save a --sample 10 --json)
  prints 0 jq '.recounted - .earlier' <(nqueens audit d --save a --sample 10 --json)
  near .wrong_work_bound '(20 | log) / 10' d a
  [[ $(nqueens report d a) == *'95% confidence, at most'*'**29.96%** of the work is wrong'* ]]
}

@test "the bound allows for shards and tasks that no audit could draw" {
  nqueens "${COUNT[@]}" --save d --shard 0/2
  nqueens audit d --save early --sample 20
  nqueens audit d --save half --sample 10 --shard 0/2
  nqueens "${COUNT[@]}" --save d
  prints null reported .wrong_work_bound d early
  near .wrong_work_bound '0.5 + (20 | log) / 20' d half
  nqueens audit d --save other --sample 10 --shard 1/2
  near .wrong_work_bound '(20 | log) / 20' d half other
  nqueens audit d --save whole --sample all
  prints 0 reported .wrong_work_bound d whole
}

@test "an older audit is taken for random only in a count by one machine" {
  count_on_two_machines
  nqueens "${COUNT[@]}" --save alone
  nqueens audit d --save a --sample 10
  rewrite_header a/*.audit 's/ sample=.*//'
  prints '[10,10]' reported '[.audited_tasks, .random_recounts]' alone a
  prints '[10,0]' reported '[.audited_tasks, .random_recounts]' d a
}

@test "the page numbers the machines unless asked for names, and the JSON names them" {
  count_on_two_machines
  nqueens audit d --save a --sample 5 --machine south
  nqueens audit d --save b --sample 5 --machine unsound
  nqueens drop b --counted-by unsound
  run -0 nqueens report d a b
  [[ $output != *north* && $output != *south* && $output != *unsound* ]]
  [[ $output == *'dropped machine'*'| machine 3 | 5 | 0 |'*'did the recounting'*'| machine 2 | 5 |'* ]]
  [[ $(nqueens report d a b --names) == *north*south*unsound* ]]
  prints '["north","south"]' reported '[.machines[].name]' d
}

@test "mirrored subtotals are not offered as a check" {
  nqueens 8 --engine split --save even
  nqueens 9 --engine split --save odd
  [[ $(nqueens report even) == *'That they agree is no check'* ]]
  [[ $(nqueens report odd) != *'mirror images'* ]]
}
