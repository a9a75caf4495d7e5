#!/usr/bin/env bats
load ../cli/helpers
load ../cli/journals

@test "a count that is killed again and again ends with the right total" {
  RANDOM=1
  for kills in {0..500}; do
    run timeout -s KILL "0.$((RANDOM % 3))$((RANDOM % 9 + 1))" \
      nqueens 17 --engine vector --threads $((RANDOM % 2 + 1)) --save d
    ((status == 137)) || break
  done
  ((kills > 0 && status == 0))
  prints 95815104 nqueens merge d
  nqueens audit d --sample 100
}

@test "status and merge read five million records in under 100 bytes each" {
  invented=$BUILD/tests/faults/invented_counts
  THIRDS=2400000000000000000000 "$invented" 32 --engine vector --threads 1 --save d
  folders=(d)
  saved=$(records d | wc -l)
  while ((${#folders[@]} * saved < 5000000)); do folders+=(d); done
  prints 800000000000000000000 /usr/bin/time -o kilobytes -f %M "$invented" merge "${folders[@]}"
  (($(<kilobytes) * 1024 < 100 * ${#folders[@]} * saved))
  prints 1 jq '.fraction + 0' <("$invented" status "${folders[@]}" --shards 1000 --json)
}

# No sample journal can show this: from N=24 a frame is several tasks, each of many seconds.
@test "frames-1 keeps its numbering where frames are split" {
  nqueens 24 --engine vector --save d --shard 72/1000000
  [[ $(head -1 d/*) == *' scheme=frames-1 tasks=539088 '* && $(records d) == '68260 504241104 '* ]]
}
