#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers
load journals

# saved_by MACHINE BEGAN TASK:ENDED...: a run in the folder d that began and saved each task that
# many minutes ago. The count has 36 tasks of equal cost, and each took a minute.
saved_by() {
  nqueens 6 --engine naive --save new --prepare --machine "$1"
  local file=d/$1-$2.journal header record task
  mkdir -p d && mv new/* "$file"
  rewrite_header "$file" "s/date=[^ ]*/date=$(date -u -d "$((-$2)) minutes" +%FT%TZ)/"
  header=$(head -1 "$file")
  [[ $header =~ \ run=([^ ]+) ]]
  for task in "${@:3}"; do
    record="${task%:*} 0 60000000 $((60 * ($2 - ${task#*:}))) ${BASH_REMATCH[1]}"
    echo "$record $(crc32 "${header% program=*}$record")"
  done >>"$file"
}

hours_left() { nqueens status d --json | jq '.seconds_left | if . then . / 3600 | round else . end'; }

@test "status gives the share, the time and the unfinished shards" {
  nqueens 6 --engine naive --save d --prepare
  file=(d/*)
  prints '[0,null,null,null,[]]' jq -c '[.fraction, .core_seconds_left, .seconds_left,
    .unfinished_shards, .machines]' <(nqueens status d --json)
  nqueens 6 --engine naive --save real --shard 1/4
  for task in $(records real | cut -d' ' -f1); do
    forged "${file[0]}" "$task 0 3600000000"
  done >d/hours.journal
  rewrite_header "${file[0]}" 's/ run=[^ ]*/ run=00000001/'
  prints 'count       N=6, engine naive, scheme prefix-1
done        22.22% of the work, 8 of 36 tasks
spent       8.00 core-hours (8.0 h on one core)
left        28.00 core-hours (28 h on one core)
time left   unknown: nothing was saved lately
machine      22.22% by (no name)
unfinished  6 of 8 shards: 0-1,4-7' nqueens status d --shards 8
  prints '[6,36,8,0.222222222,57600,100800,[0,2,3]]' jq -c '[.n, .tasks, .tasks_done, .fraction,
    .core_seconds_spent, .core_seconds_left, .unfinished_shards]' \
    <(nqueens status d d --shards 4 --json)
}

@test "a dead machine can be told from a slow one, and only recent work sets the pace" {
  saved_by dead 900 0:800 1:700 2:600 3:600
  prints null hours_left
  saved_by slow 900 4:500 5:50 6:20 6:20
  run -0 nqueens status d
  [[ $output == *'11.11% by dead, last saved 10 h ago ('*'8.33% by slow, last saved 2'?' min ago ('* ]]
  [[ $output =~ time\ left\ +1[45]\ h ]] # 29 tasks at 2 an hour
}

@test "a pause before the present runs does not slow the pace" {
  saved_by a 900 0:800 1:700
  saved_by a 30 2:20 3:10
  prints 8 hours_left
  nqueens 6 --save d --shard 0/1
  prints 0 hours_left
}

@test "the machines are as in the report, whatever the order of the folders" {
  nqueens 9 --save a --shard 0-1/3 --machine 'Zoë "a"'
  nqueens 9 --save b --shard 1-2/3 --machine b
  echo torn >b/torn.journal
  run -0 --separate-stderr nqueens status b a --json
  [[ ${#stderr_lines[@]} == 1 ]]
  # shellcheck disable=SC2016 # the variable is jq's
  prints '[2,true]' jq -cs '.[0].machines as $these | [($these | length),
    (.[1].machines | contains($these))]' <(echo "$output") <(nqueens report a b --json)
}

@test "status covers a table's squares, in any number of folders" {
  nqueens table 8 --save a --shard 0/2 --machine a
  prints '[10,[1],["a"]]' jq -c '[.squares, .unfinished_shards, [.machines[].name]]' \
    <(nqueens status a --shards 2 --json)
  nqueens table 8 --save b --shard 1/2 --machine b
  run -0 nqueens status a b
  [[ $output == 'table       N=8, '*'100.00% of the work, 10 of 10 squares'*'by a,'*'by b,'* ]]
  rm {a,b}/row-1-column-1/*
  prints '[9,0.9,[0,1],90]' jq -c '[.squares_done, .fraction, .unfinished_shards,
    ([.machines[].fraction] | add * 100 | round)]' <(nqueens status a b --shards 2 --json)
}

@test "the squares that a stopped table has not begun are still to do" {
  nqueens table 22 --save d --threads 1 &
  eventually has_records d/row-0-column-0
  kill $! && wait $! || true
  prints '[66,0]' jq -c '[.squares, .squares_done]' <(nqueens status d --json)
}

@test "commands that take one count name a table's subfolders" {
  nqueens table 8 --save d
  for command in merge report; do
    refuses 'subfolders: d/row-0-column-0 to d/row-3-column-3' nqueens $command d
  done
  refuses 'another board' nqueens table 9 --save d
  prints 10 wc -l < <(ls d)
}

@test "a machine whose clock is ahead does not look alive" {
  saved_by ahead -600 0:-600
  touch -d '5 hours ago' d/*
  run -0 nqueens status d
  [[ $output == *'nothing was saved lately'*'by ahead, last saved 5.0 h ago'* ]]
  touch -d '600 minutes' d/*
  [[ $(nqueens status d) == *'by ahead, last saved at an unknown time: its clock is at least 10 h ahead' ]]
}

@test "a table that shares its folder with a count follows it, and can be audited" {
  nqueens 8 --save d
  prints null jq .table <(nqueens status d --json)
  fails_with 3 'no table is saved' nqueens audit d --table
  nqueens table 8 --save d --shard 0/2
  [[ $(nqueens status d) == 'count '*$'\n\ntable '*'0 of 10 squares'* ]]
  prints '[[],10,[1]]' jq -c '[.unfinished_shards, .table.squares, .table.unfinished_shards]' \
    <(nqueens status d --shards 2 --json)
  prints 10 jq .recounted <(nqueens audit d --table --sample 1 --json)
}
