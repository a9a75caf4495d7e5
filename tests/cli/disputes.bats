#!/usr/bin/env bats
# Records that disagree, on a board with no known value. tests/lib/test_ruling.c has the rule's cases.
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers
load journals

BOARD=(13 --block diagonals --engine split)

# The first task in a folder that has solutions.
busy_task() { records "$1" | sort -n | awk '$2 > 0 && !found++ { print $1 }'; }

# `counter` saves a count in d that is 8 too high.
miscount() {
  prints 2080 nqueens "${BOARD[@]}" --save d --machine counter
  alter d/*.journal "$(busy_task d)" 24
}

# `auditor` finds that, and saves it in a.
miscount_and_audit() {
  miscount
  run -1 nqueens audit d --save a --machine auditor
}

# The count in d is right, but the audit in a has one false recount.
count_and_misaudit() {
  nqueens "${BOARD[@]}" --save d --machine counter
  nqueens audit d --save a --machine auditor
  alter a/*.audit "$(busy_task d)" 24
}

# follow PATTERN DIR...: runs the command that a merge suggests, and that has this pattern.
follow() {
  run -1 --separate-stderr nqueens merge "${@:2}"
  eval "$(sed -n 's/^nqueens:     //p' <<<"$stderr" | grep -m1 -e "$1" || echo false)"
}

@test "no route gives a total while a record is disputed" {
  miscount_and_audit
  withholds 'on a third machine' nqueens merge d a
  [[ $stderr == *'counter counted '*'(d/shard-'*'auditor recounted '*'(a/shard-'* ]]
  withholds DISPUTED nqueens merge d --json
  withholds DISPUTED nqueens "${BOARD[@]}" --save d
  withholds DISPUTED nqueens "${BOARD[@]}" --save d --unique
  withholds DISPUTED nqueens report d --tasks
  run -1 nqueens status d
  run -1 nqueens report d
  [[ $output == *'There is no total'*'Still disputed: 1 (task '* && $output != *2088* ]]
  prints '[null,"failed",1,null]' reported '[.count, .check, .disputed, .wrong_work_bound]' d a
}

# ---- Differences beside the count ----

@test "a difference is left beside the count once, and is no further recount" {
  miscount_and_audit
  before=$(cksum d/* a/*)
  run -1 nqueens audit d --save a --machine auditor
  [[ $(cksum d/* a/*) == "$before" && $(grep -c '^[0-9]' d/*.audit) == 1 ]]
  prints '[["auditor",0,1]]' reported '[.auditors[] | [.name, .repeats, .differing]]' d a
  prints '[["auditor",1,1]]' reported '[.auditors[] | [.name, .tasks, .differing]]' d
}

@test "an audit that is not saved leaves its differences too, in the folders that hold those tasks" {
  nqueens "${BOARD[@]}" --save d --shard 0/2
  nqueens "${BOARD[@]}" --save e --shard 1/2
  alter e/*.journal "$(busy_task e)" 24
  run -1 nqueens audit d e --sample all --machine auditor
  withholds 'auditor recounted' nqueens merge d e
  [[ $(echo ./*/*.audit) == ./e/disputed-????????????????.audit ]]
}

@test "an audit that is killed has left every difference that it found" {
  nqueens 15 --block a1 --engine vector --save d
  revalue d/*.journal 'count + 1'
  nqueens audit d --save a --sample all --kernel portable --threads 1 3>&- &
  has_several() { (($(cat a/*.audit 2>/dev/null | grep -c '^[0-9]') > 2)); }
  eventually has_several
  kill -KILL $! || true
  wait
  (($(reported .disputed d) >= $(cat a/*.audit | grep -c '^[0-9]')))
}

@test "an audit brings the differences of earlier ones to the count's folder" {
  count_and_misaudit
  prints 2080 nqueens merge d
  run -1 nqueens audit d a --sample 1 --machine auditor
  withholds DISPUTED nqueens merge d
}

@test "an audit says so if it cannot leave a difference" {
  miscount
  run -1 bash -c 'ulimit -f 0; nqueens audit d'
  [[ $output == *'cannot write to d (File too large), so a merge of it will not know'*DIFFERS* ]]
}

@test "damage to a difference that was left beside the count is refused" {
  miscount_and_audit
  seed=$(grep -o ' seed=[0-9]*' d/disputed-*)
  truncate -s -4 d/disputed-*
  refuses "repeat it with its options and --seed ${seed#*=}" nqueens merge d
  sed -i '$d' d/disputed-*
  run -1 nqueens audit d --save a --machine auditor
  withholds DISPUTED nqueens merge d
}

# ---- Settling ----

@test "more machines show which side is wrong, and decide nothing" {
  miscount_and_audit
  for machine in third fourth; do run -1 nqueens audit d --sample 1 --machine $machine; done
  withholds DISPUTED nqueens merge d a
  [[ $stderr == *'third recounted'* && $stderr == *'fourth recounted'* ]]
  prints '[0,1,1]' reported '[.settled, .disputed, .machines[0].differing]' d a
}

@test "dropping the counter settles a dispute, and the report says why" {
  miscount_and_audit
  tasks=$(records d | wc -l)
  follow '=counter' d
  fails_with 3 'tasks are missing' nqueens merge d
  prints 2080 nqueens "${BOARD[@]}" --save d --machine other
  run -0 nqueens report d a --names
  [[ $output == *'recount differs: 1 (task '*'Still disputed: 0'*"| counter | $tasks | 1 |"* ]]
}

@test "dropping an auditor who was wrong settles a dispute once another agrees with the count" {
  count_and_misaudit
  run -1 nqueens audit d --save a --machine auditor
  follow '=auditor' d a
  withholds 'an audit must now agree' nqueens merge d
  prints '{"unfinished_shards":[0]}' nqueens audit d a --shards 1 --sample 1 --json
  follow ' audit ' d a
  prints 2080 nqueens merge d
  prints '[1,0,"auditor",1]' reported '[.differing, .disputed, (.dropped[] | .name, .differing)]' d a
}

@test "dropping an auditor who was right frees nothing" {
  miscount_and_audit
  nqueens drop d a --counted-by auditor
  withholds DISPUTED nqueens merge d
  run -1 nqueens audit d --sample 1 --machine third
  withholds DISPUTED nqueens merge d a
}

@test "another machine repeats a machine's audit of itself, and a total that rests on that says so" {
  nqueens "${BOARD[@]}" --save d --machine counter
  nqueens audit d --save d --sample all --machine counter
  task=$(busy_task d)
  alter d/*.journal "$task" 24
  alter d/*.audit "$task" 24
  run -1 nqueens audit d --sample all --machine auditor
  nqueens drop d --counted-by auditor
  run -0 nqueens merge d
  [[ $output == *"such as $task, one machine's count and audit stand against a dropped machine"* ]]
}

@test "someone with one machine can drop it and count again" {
  nqueens "${BOARD[@]}" --save d
  revalue d/*.journal 'count + 24'
  run -1 nqueens audit d --sample 2
  follow ' drop ' d
  withholds 'an audit must now agree' nqueens "${BOARD[@]}" --save d
  follow ' audit ' d
  prints 2080 nqueens "${BOARD[@]}" --save d
}

@test "a record that names no machine is dropped by its file" {
  miscount_and_audit
  sed -i 1d d/*.journal
  nqueens "${BOARD[@]}" --save d --prepare
  follow --file= d
  prints 2080 nqueens "${BOARD[@]}" --save d
}

@test "the commands of a message keep odd names as text" {
  folder=$'./-it\'s $(here)' machine=$'-a \'b\' `touch c`'
  nqueens "${BOARD[@]}" --save "$folder" --machine "$machine"
  alter "$folder"/*.journal "$(busy_task "$folder")" 24
  run -1 nqueens audit "$folder" --machine auditor
  follow touch "$folder"
  [[ ! -e c && $(reported '.dropped_machines[0]' "$folder" | jq -r .) == "$machine" ]]
}

@test "a fault in the audit's own route withholds the total" {
  nqueens 9 --save d --machine counter
  run -1 "$BUILD/tests/faults/wrong_recount" audit d --machine auditor
  withholds 'task 5: auditor recounted' nqueens merge d
}

# ---- Tables ----

@test "an audit takes a table, and a difference in any square withholds it" {
  table=(nqueens table "${BOARD[@]}" --row 1 --save t)
  right=$("${table[@]}" --machine counter)
  squares=(t/*)
  prints "[${#squares[@]},0]" jq -c '[.recounted, .earlier]' <(nqueens audit t --sample 1 --save a --json)
  prints "[${#squares[@]},${#squares[@]}]" jq -c '[.recounted, .earlier]' <(nqueens audit t a --sample 1 --json)
  prints '{"unfinished_shards":[]}' nqueens audit t --save a --sample 1 --shards 1 --json
  prints '{"unfinished_shards":[0]}' nqueens audit t --save a --sample 2 --shards 1 --json

  square=$(echo t/*-column-3)
  alter "$square"/*.journal "$(busy_task "$square")" 24
  run -1 --separate-stderr nqueens audit t --sample all --json --machine auditor
  prints '[1,1,true]' jq -c '[.differing, .disputed, .recounted == .tasks_done]' <<<"$output"
  withholds 'nqueens drop t --counted-by=counter' "${table[@]}"
  nqueens drop t --counted-by counter
  prints "$right" "${table[@]}"
}

# ---- Folders ----

@test "it makes no difference to the evidence where an audit lies" {
  nqueens "${BOARD[@]}" --save d --machine counter
  nqueens audit d --save a --machine auditor --sample all
  apart=$(reported . d a)
  prints '[1,0]' jq -c '[.confirmed_fraction, .wrong_work_bound]' <<<"$apart"
  mv a/*.audit d
  prints "$apart" reported . d
}

@test "an older audit of one shard, or of an unfinished count, bounds no more than it saw" {
  as_older() { rewrite_header "$1" "s/ sample=[a-z]* shards=[0-9]*//; ${2:-}"; }
  nqueens 12 --engine vector --save d
  nqueens audit d --save shard --shard 0/16 --sample 20
  as_older shard/*.audit
  prints true reported '.wrong_work_bound > 0.9' d shard
  nqueens audit d --save whole --sample 60
  as_older whole/*.audit
  prints true reported '.wrong_work_bound < 0.1' d whole
  as_older whole/*.audit 's/ date=2[0-9]*/ date=2001/'
  prints null reported .wrong_work_bound d whole
}
