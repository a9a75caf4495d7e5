#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats' run sets stderr, and jq has variables of its own
load helpers
load journals

# colours N [board options]: by_colour, from a list of the solutions. a1 has an even file plus rank.
colours() {
  nqueens list "$@" --format algebraic | jq -R -c -n '
    [inputs | [scan("([a-z])([0-9]+)") | select(((.[0] | explode[0]) + (.[1] | tonumber)) % 2 == 0)] | length]
    | group_by(.) | map({key: .[0] | tostring, value: length | tostring}) | from_entries'
}

@test "subtotals by colour are those of the listed solutions, on either scheme's boards" {
  while read -ra board; do
    for scheme in auto split-1; do
      rm -rf d
      nqueens "${board[@]}" --engine split --scheme "$scheme" --save d
      prints "$(colours "${board[@]}")" reported .by_colour d
    done
  done <<'END'
1
3
8
9
10
11
10 --block a1
10 --place b1
10 --place c1 --block d5
9 --place a1
9 --place b1 --block e5
10 --block diagonals
11 --block diagonals
END
  nqueens 8 --engine vector --save v
  prints null reported .by_colour v
}

@test "machines have their shares, dates and audits" {
  nqueens 6 --engine naive --save a --shard 0/2 --machine north
  nqueens 6 --engine naive --save b --machine south
  nqueens audit a b --save r --counted-by north --sample 9 --machine referee
  prints '["4","match",0.25,["referee"]]' \
    reported '[.count, .check, .audited_fraction, [.auditors[].name]]' a b r
  prints '[["north",18,0,0.5,9],["south",18,18,0.5,0]]' \
    reported '[.machines[] | [.name, .tasks, .repeats, .fraction, .audited_tasks]]' a b r
  prints true reported '.machines[0] | (.first_date | fromdate) as $first
    | now - 3600 < $first and $first <= (.last_date | fromdate) and .setups[0].cpu != null' a b r
  prints 4 reported '[.by_shard[] | tonumber] | add' a b

  run -0 nqueens report a b r --names
  [[ $output == *'The total is **4**.'*'| north | 9 | 50.00% | 0 |'*'| south | 0 | 0.00% | 0 |'* ]]
  [[ $output == *'does not show'*'No audit recounted 27 of'* && $output != *'also counted'* ]]
}

@test "a report on an unfinished count has no total" {
  nqueens 14 --save d --shard 0/2
  prints '[null,"incomplete",null,null,0]' \
    reported '[.count, .check, .by_colour, .by_shard, .audited_fraction]' d
  run -0 nqueens report d
  [[ $output == *'There is no total'* && $output != *Subtotals* ]]
  run -3 --separate-stderr nqueens report d --tasks
  [[ ${#lines[@]} == $(records d | wc -l) && $stderr == *'the list lacks'* ]]
}

@test "a wrong total, a conflict and a recount that differs each fail a report" {
  nqueens 6 --engine naive --save right --machine good
  nqueens 6 --engine naive --save wrong --machine bad
  alter wrong/* 0 1
  run -1 nqueens report wrong
  [[ $output == *'not to be trusted'*'known value'*'**FAILED**'* ]]
  prints '["5","mismatch"]' reported '[.count, .check]' wrong
  prints '[null,"failed",[0]]' reported '[.count, .check, .conflicting_tasks]' right wrong
  run -1 --separate-stderr nqueens report right wrong --tasks
  [[ -z $output ]]

  alter wrong/* 9 -1
  nqueens report wrong
  nqueens audit right --save a --sample all
  run -1 nqueens report wrong a
  prints '["failed",[0,9],2]' reported '[.check, .differing_tasks, .machines[0].differing]' wrong a
  prints '[["bad",2],["good",0]]' reported '[.machines[] | [.name, .differing]]' right wrong a
}

@test "the list of tasks is the same from any run" {
  nqueens 14 --save one --threads 1 --kernel portable
  for i in 2 0 1; do nqueens 14 --save "part$i" --shard "$i/3" --threads 3; done
  cmp <(nqueens report one --tasks) <(nqueens report part? part1 --tasks)
  cmp <(nqueens report one --tasks) <(records one | cut -d' ' -f1,2 | sort -n)
}

@test "records without provenance go to no machine, even after another's header" {
  cp -r "$ROOT/tests/journals/frames-1" old
  nqueens 9 --save north --shard 2/4 --machine north
  nqueens 9 --save south --shard 3/4 --machine south
  mkdir d
  { cat old/*.journal north/* && sed 1d south/*; } >d/all.journal
  prints "[\"352\",\"north\",$(records north | wc -l),null,null]" \
    reported '[.count, .machines[0].name, .machines[0].tasks, .machines[1].name, .machines[1].first_date]' d
  [[ $(nqueens report d) == *'Where or when every task ran'* ]]
}

@test "a machine's name stays text" {
  nqueens 6 --save d --machine $'"Zoë\\ |<b>*\xff\xed\xa0\x80'
  prints '"Zoë\ |<b>*????' jq -r '.machines[0].name' <(nqueens report d --json)
  nqueens report d --names | grep -qF '| "Zoë\\ \|\<b\>\*???? |'
}

@test "the deposited count of N=24 still gives its report, and its lightest tasks recount the same" {
  cp -r "$ROOT"/results/q24 "$ROOT"/results/q24-audit .
  prints '["match",64,0,0]' reported '[.check, .audited_tasks, .differing, .damaged_lines]' q24 q24-audit
  subtotals() { sed -n '/^## Subtotals/,/^## Machines/p' "$1" | grep '^| [0-9]'; }
  diff <(subtotals "$ROOT/results/q24-report.md") <(nqueens report q24 | subtotals -)
  grep -qF "$(nqueens report q24 --tasks | sha256sum | cut -c-64)" "$ROOT/docs/evidence.md"

  mkdir light
  { cat q24/* | sed -n 1p && records q24 | grep -E '^(165|913|2340) '; } >light/some.journal
  prints '[3,0]' jq -c '[.recounted, .differing]' <(nqueens audit light --sample all --json)
}
