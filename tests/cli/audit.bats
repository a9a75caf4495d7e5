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

  verdicts=''
  for seed in {1..12}; do
    run nqueens audit d --sample 9 --seed "$seed"
    [[ $output == *"9 of 36 saved tasks, with seed $seed"*'covered     25.00% '* ]]
    verdicts+=$status
    rm -f d/disputed-*
  done
  [[ $verdicts == *0* && $verdicts == *1* ]]
  run -1 --separate-stderr nqueens audit d --sample all
  [[ $output == *'differing   2' &&
    $stderr == *'task 0: '*' counted 1 ('*' recounted 0 ('*'task 9: '*' counted 0 ('*' recounted 1 ('* ]]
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

@test "a conflict is always recounted" {
  nqueens 9 --engine vector --save right
  cp -r right wrong
  alter wrong/* 70 8
  run -1 nqueens audit wrong right --sample 1
  [[ $output == *'task 70: '*'(right/'*'task 70: '*'(wrong/'*'task 70: '*'(this audit'* ]]
}

@test "a task that fails the engine's own checks is named" {
  nqueens 12 --engine vector --save d
  run -1 "$BUILD/tests/faults/failing_recount" audit d --threads 3
  [[ $(grep DIFFERS <<<"$output") == *'task 5: '*' failed its own checks ('* &&
    $output == *'in exchanged roles'*'differing   1'* ]]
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

# The recounts that are saved in a folder.
recounts() { cat "$1"/*.audit | grep '^[0-9]' | cut -d' ' -f1,2 | sort -n; }

@test "a plain audit changes nothing, and --json has its findings" {
  nqueens 6 --engine naive --save d
  before=$(cksum d/*)
  run -0 --separate-stderr nqueens audit d --sample 9 --seed 18446744073709551615 --json
  prints '[9,0,36,"18446744073709551615",0.25,"the same code that counted","portable",0,0,0]' \
    jq -c '[.[]]' <<<"$output"
  [[ $(cksum d/*) == "$before" && $(ls -d ./*/) == ./d/ ]]
}

@test "a saved audit says where it ran, and resumes to the sample that one run would draw" {
  nqueens 9 --save d
  nqueens audit d --save whole --sample 30 --seed 5 --machine referee
  [[ $(head -1 whole/*.audit) == 'nqueens-audit 2 '*' machine=referee '*' seed=5 route='* ]]
  nqueens audit d --save parts --sample 10 --seed 5
  run -0 nqueens audit d --save parts --sample 30 --seed 5
  [[ $output == *'recounted   30 of 147'*'earlier     10 of'* ]]
  [[ $(recounts parts) == "$(recounts whole)" && $(recounts parts | wc -l) == 30 ]]
  nqueens audit d --save parts --sample 30
  [[ $(recounts parts | wc -l) == 30 ]]
}

@test "a saved audit goes on with its seed, even if it had finished no task" {
  seed_of() { nqueens audit d --json "$@" | jq -r .seed; }
  nqueens 9 --save d
  for shard in 0 1; do nqueens audit d --save a --sample 5 --shard $shard/2 --seed "1$shard"; done
  sed -i '2,$d' a/shard-0-*
  prints 10 seed_of --save a --sample 9 --shard 0/2
  prints 11 seed_of --save a --sample 9 --shard 1/2
  [[ $(seed_of --save a --sample 30) == 1[01] && $(seed_of a --save b --sample 40) != 1[01] ]]
}

@test "shards of a saved audit combine, from any folders" {
  nqueens 9 --save d
  nqueens audit d --save a --sample all --shard 0/3
  nqueens audit d --save b --sample 4 --shard 2/3
  prints 'unfinished  2 of 3 shards: 1-2' nqueens audit d a b --shards 3
  prints '{"unfinished_shards":[1]}' nqueens audit d a --save b --shards 3 --sample 4 --json
  run -0 nqueens audit d a b --save c --sample all
  [[ $output == *'covered     100.00% '* ]]
  [[ $({ recounts a && recounts b && recounts c; } | sort -n) == "$(nqueens report d --tasks)" ]]
}

@test "a saved difference is not forgotten, until the count is mended" {
  nqueens 9 --save d
  alter d/* 70 8
  run -1 nqueens audit d --save a --sample all
  run -1 nqueens audit d --save a --sample 1
  [[ $output == *'DIFFERS: task 70: '* && $output == *'differing   1'* ]]
  alter d/*.journal 70 -8
  nqueens audit d --save a --sample 1
}

@test "a recount that failed its own checks is saved as such" {
  nqueens 12 --engine vector --save d
  run -1 "$BUILD/tests/faults/failing_recount" audit d --save a
  recounts a | grep -qx '5 failed'
  run -1 nqueens report d a
  [[ $output == *'recount differs: 1 (task 5)'* ]]
}

@test "recounts beside a count are not repeated, and never pass for the count" {
  nqueens 9 --save d
  nqueens audit d --save d --sample all
  prints 147 jq .earlier <(nqueens audit d --json)
  nqueens 9 --save e --prepare
  cat d/*.audit >e/renamed.journal
  prints 0 jq .tasks_done <(nqueens status e --json)
  nqueens 8 --save other
  refuses 'another board' nqueens audit other --save d
}

@test "one machine's tasks can be audited, dropped and counted again" {
  nqueens 9 --save d --shard 0/2 --machine flaky
  alter d/* 0 8
  nqueens 9 --save d --shard 1/2 --machine good
  cat d/* >all && rm d/* && mv all d/all.journal
  run -1 --separate-stderr nqueens audit d --counted-by good --json
  prints '[73,0]' jq -c '[.recounted, .differing]' <<<"$output"
  run -1 --separate-stderr nqueens audit d --counted-by flaky --json
  prints '[74,1]' jq -c '[.recounted, .differing]' <<<"$output"
  refuses "nothing here was counted by 'flakey'" nqueens audit d --counted-by flakey
  refuses "nothing here was counted by 'flakey'" nqueens drop d --counted-by flakey

  before=$(cksum d/all.journal)
  nqueens drop d --counted-by flaky
  fails_with 3 '74 of 147 tasks are missing' nqueens merge d
  prints 352 nqueens 9 --save d --machine flaky # once it is mended
  prints '[74,["flaky"]]' jq -c '[.dropped_records, .dropped_machines]' <(nqueens report d --json)
  [[ $(cksum d/all.journal) == "$before" ]]
  sed -i s/flaky/fluky/ d/*.dropped
  refuses 'make that drop again' nqueens merge d
}

@test "a machine under suspicion does not vouch for itself" {
  nqueens 9 --save d --machine flaky --kernel portable
  nqueens audit d --save a --sample all --machine flaky
  alter d/*.journal 70 8
  alter a/*.audit 70 8
  run -1 --separate-stderr nqueens audit d --counted-by flaky --sample all --save a --json
  prints '[0,147,1]' jq -c '[.earlier, .recounted, .differing]' <<<"$output"
}

@test "an audit of one machine avoids that machine's kernel" {
  fastest=$(nqueens 9 --json | jq -r .kernel)
  [[ $fastest != portable ]] || skip 'there is one kernel'
  nqueens 9 --save d --shard 0/8 --machine odd
  nqueens 9 --save d --machine usual --kernel portable
  [[ $(nqueens audit d --counted-by odd --json | jq -r .kernel) != "$fastest" ]]
}

@test "a false recount is traced to its line and its machine" {
  nqueens 9 --save d --machine counter
  nqueens audit d --save bad --sample all --machine flaky
  nqueens audit d --save fine --sample all --machine sound
  alter bad/*.audit 70 8
  run -1 --separate-stderr nqueens report d bad fine --json
  [[ $stderr == *'task 70: flaky recounted '*'(bad/'*'.audit:'* ]]
  prints '{"flaky":1,"sound":0}' jq -cS '.auditors | map({(.name): .differing}) | add' <<<"$output"
}

@test "a report does not depend on the order of its folders" {
  nqueens 9 --save a --machine one
  nqueens 9 --save b --machine other
  [[ $(nqueens report a b) == "$(nqueens report b a)" ]]
}

@test "a drop that names a missing folder changes none" {
  nqueens 6 --save d --machine flaky
  refuses 'lost' nqueens drop d lost --counted-by flaky
  prints 4 nqueens merge d
}

@test "an option is not taken for a forgotten name" {
  refuses "--save needs its DIR, not the option '-h'" nqueens 6 --save -h
  nqueens 6 --save d
  refuses "--save needs its DIR, not the option '--json'" nqueens 6 --save --json
  refuses "--save needs its DIR, not the option '--json'" nqueens audit d --save --json
  refuses "--machine needs its NAME" nqueens 6 --save e --machine --json
  [[ ! -e ./--json && ! -e e ]]
}
