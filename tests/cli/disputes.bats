#!/usr/bin/env bats
# Records that disagree, on a board with no known value.
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers
load journals

BOARD=(13 --block diagonals --engine split)

# The first task in a folder that has solutions.
busy_task() { records "$1" | sort -n | awk '$2 > 0 && !found++ { print $1 }'; }

# `counter` saves a count in d that is 8 too high, and `auditor` finds that and saves it in a.
miscount_and_audit() {
  prints 2080 nqueens "${BOARD[@]}" --save d --machine counter
  alter d/*.journal "$(busy_task d)" 24
  run -1 nqueens audit d --save a --machine auditor
}

# The count in d is right, but the audit in a has one false recount.
count_and_misaudit() {
  nqueens "${BOARD[@]}" --save d --machine counter
  nqueens audit d --save a --machine auditor
  alter a/*.audit "$(busy_task d)" 24
}

@test "no route gives a total while a record is disputed" {
  miscount_and_audit
  withholds 'on a third machine' nqueens merge d a
  withholds 'DIFFERS: d/' nqueens merge d
  withholds DISPUTED nqueens merge d --json
  withholds DISPUTED nqueens "${BOARD[@]}" --save d
  withholds DISPUTED nqueens "${BOARD[@]}" --save d --unique
  withholds DISPUTED nqueens report d --tasks
  run -1 nqueens status d
  run -1 nqueens report d
  [[ $output == *'There is no total'*'Still disputed: 1 (task '* && $output != *2088* ]]
  prints '[null,"failed",1,null]' reported '[.count, .check, .disputed, .wrong_work_bound]' d a
}

@test "a disputed square withholds a table and its row" {
  nqueens table "${BOARD[@]}" --row 1 --save t
  square=$(echo t/*-column-3)
  alter "$square"/*.journal "$(busy_task "$square")" 24
  run -1 nqueens audit "$square" --save a
  withholds DISPUTED nqueens table "${BOARD[@]}" --row 1 --save t
}

@test "a difference is left beside the count once, and is no further recount" {
  miscount_and_audit
  before=$(cksum d/* a/*)
  run -1 nqueens audit d --save a --machine auditor
  [[ $(cksum d/* a/*) == "$before" && $(grep -c '^[0-9]' d/*.audit) == 1 ]]
  prints '[["auditor",0,1]]' reported '[.auditors[] | [.name, .repeats, .differing]]' d a
  prints '[["auditor",1,1]]' reported '[.auditors[] | [.name, .tasks, .differing]]' d
}

@test "an audit that is not saved leaves nothing, and says so" {
  nqueens "${BOARD[@]}" --save d
  alter d/*.journal "$(busy_task d)" 24
  before=$(cksum d/*)
  run -1 nqueens audit d
  [[ $output == *'this audit is not saved'* && $(cksum d/*) == "$before" ]]
}

@test "a count's folder that cannot be written costs an audit nothing" {
  ((EUID)) || skip 'root can write anywhere'
  nqueens "${BOARD[@]}" --save d
  alter d/*.journal "$(busy_task d)" 24
  chmod a-w d
  run -1 nqueens audit d --save a
  chmod u+w d
  [[ $output == *'cannot write to d'*DIFFERS* ]]
  withholds DISPUTED nqueens merge d a
}

@test "a third machine overrules a false count" {
  miscount_and_audit
  run -1 nqueens audit d --save c --sample 1 --machine third
  [[ $output == *'OVERRULED: d/'*'.journal:'* ]]
  prints 2080 nqueens merge d a c
  prints 2080 nqueens merge d
  prints 2080 nqueens "${BOARD[@]}" --save d
  prints '["2080",1,0,1]' reported '[.count, .settled, .disputed, .machines[0].differing]' d a c
  nqueens "${BOARD[@]}" --save right
  cmp <(nqueens report d --tasks) <(nqueens report right --tasks)
}

@test "a third machine overrules a false recount" {
  count_and_misaudit
  run -1 nqueens audit d --save a --machine auditor
  withholds DISPUTED nqueens merge d
  nqueens audit d --save c --sample 1 --machine third
  prints 2080 nqueens merge d a c
  [[ $stderr == *'OVERRULED: a/'* ]]
  prints 2080 nqueens merge d
  prints 2080 nqueens "${BOARD[@]}" --save d
}

@test "a third machine decides between two counts" {
  nqueens "${BOARD[@]}" --save d --machine one
  nqueens "${BOARD[@]}" --save e --machine other
  alter e/*.journal "$(busy_task e)" 24
  cp e/* d
  withholds CONFLICT nqueens "${BOARD[@]}" --save d
  run -1 nqueens audit d --save c --sample 1 --machine third
  prints 2080 nqueens "${BOARD[@]}" --save d
}

@test "neither party, nor a further count, settles a dispute" {
  count_and_misaudit
  nqueens audit d --save own --machine counter
  nqueens audit d --save again --machine auditor
  nqueens "${BOARD[@]}" --save second --machine third
  withholds DISPUTED nqueens merge d a own again second
}

@test "two machines against two settle nothing" {
  count_and_misaudit
  nqueens audit d --save b --machine fourth
  alter b/*.audit "$(busy_task d)" 24
  nqueens audit d --save c --machine third
  withholds DISPUTED nqueens merge d a b c
}

@test "a recount beside the count may accuse, but not vouch" {
  nqueens "${BOARD[@]}" --save d --machine counter
  task=$(busy_task d)
  nqueens audit d --save forged --machine invented
  alter d/*.journal "$task" 24
  alter forged/*.audit "$task" 24
  cp forged/* d
  run -1 nqueens audit d --save a --machine referee
  withholds DISPUTED nqueens merge d a
  withholds DISPUTED nqueens merge d
  run -1 --separate-stderr nqueens audit d --sample 1 --save b --machine referee --json
  prints '[0,1]' jq -c '[.earlier, .disputed]' <<<"$output"
}

@test "a machine under suspicion is heard against itself" {
  count_and_misaudit
  rewrite_header a/*.audit s/machine=auditor/machine=counter/
  run -1 nqueens audit d a --counted-by counter --sample 1 --save b --machine counter
  [[ $output == *DISPUTED* ]]
}

@test "a fault in the audit's own route cannot outvote a right count" {
  nqueens 9 --save d --machine counter
  for machine in one two; do
    run -1 "$BUILD/tests/faults/wrong_recount" audit d --save "$machine" --machine "$machine"
  done
  withholds "failed the engine's own checks" nqueens merge d one two
}

@test "dropping the auditor settles a dispute, and the report says why" {
  count_and_misaudit
  run -1 nqueens audit d --save a --machine auditor
  nqueens drop d a --counted-by auditor
  prints 2080 nqueens merge d
  prints '[1,0,"auditor",1]' reported '[.differing, .disputed, (.dropped[] | .name, .differing)]' d a
}

@test "dropping the counter settles a dispute, and the report says why" {
  miscount_and_audit
  tasks=$(records d | wc -l)
  nqueens drop d --counted-by counter
  prints 2080 nqueens "${BOARD[@]}" --save d --machine other
  run -0 nqueens report d a --names
  [[ $output == *'recount differs: 1 (task '*'Still disputed: 0'*"| counter | $tasks | 1 |"* ]]
}

@test "a machine that is overruled twice gives no total until all its work is recounted" {
  nqueens "${BOARD[@]}" --save d --machine counter
  revalue d/*.journal 'count + 24'
  run -1 nqueens audit d --save a --machine auditor --sample 2 --seed 1
  run -1 nqueens audit d a --save b --machine third --sample 1
  withholds "--counted-by 'counter'" nqueens merge d a b
  prints '[null,0,null]' reported '[.count, .disputed, .wrong_work_bound]' d a b
  run -1 nqueens audit d --save a --machine auditor --sample all
  run -1 nqueens audit d a --save b --machine third --sample 1
  prints 2080 nqueens merge d a b
  prints null reported .wrong_work_bound d a b
}

@test "a count that names no machine cannot be supported by its own machine's audit" {
  miscount_and_audit
  rm d/*.audit
  nqueens "${BOARD[@]}" --save right
  nqueens audit right --save own --machine counter
  alter own/*.audit "$(busy_task d)" 24
  nqueens "${BOARD[@]}" --save identity --prepare
  sed -i '1s/program=/program=x/' d/*.journal
  withholds DISPUTED nqueens merge d identity a own
}

@test "damage to a difference that was left beside the count is refused" {
  miscount_and_audit
  truncate -s -4 d/disputed-*
  refuses 'resume the audit that left it' nqueens merge d
}

@test "an audit that is killed has left its first difference beside the count" {
  nqueens 15 --block a1 --engine vector --save d
  revalue d/*.journal 'count + 1'
  nqueens audit d --save a --sample all --kernel portable --threads 1 3>&- &
  eventually compgen -G 'd/disputed-*'
  kill -KILL $! || true
  wait
  withholds DISPUTED nqueens merge d
}

@test "recounts that lie beside the count neither confirm it nor bound its errors" {
  nqueens "${BOARD[@]}" --save d --machine counter
  nqueens audit d --save a --machine auditor --sample all
  prints '[1,0]' reported '[.confirmed_fraction, .wrong_work_bound]' d a
  mv a/*.audit d
  prints '[0,null]' reported '[.confirmed_fraction, .wrong_work_bound]' d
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
