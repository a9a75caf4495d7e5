#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers
load journals

machines() { nqueens status "$1" --json 2>/dev/null | jq -c '[.machines[].name]'; }

@test "a drop covers a table's squares" {
  nqueens table 8 --save d --shard 0/2 --machine flaky
  nqueens table 8 --save d --machine good >before
  fails_with 0 'dropped 10 runs of flaky' nqueens drop d --counted-by flaky
  prints '["good"]' machines d
  prints "$(<before)" nqueens table 8 --save d --machine mended
  prints '["good","mended"]' machines d
}

@test "a drop that fails or is killed leaves the folder as it was" {
  for shard in {0..7}; do nqueens 9 --save d --shard "$shard/8" --machine flaky; done
  cp -r d before
  run -4 bash -c 'ulimit -f 1; nqueens drop d --counted-by flaky'
  [[ $output == 'nqueens: cannot save to d: File too large' ]]
  diff -r before d
  run -137 "$BUILD/tests/faults/killed_in_sync" drop d --counted-by flaky
  prints 352 nqueens merge d
  nqueens drop d --counted-by flaky
  prints '[]' machines d
}

@test "a drop covers records that have lost their header, since they may be the machine's" {
  nqueens 9 --save d --shard 0/3 --machine flaky
  nqueens 9 --save late --shard 1/3 --machine flaky
  nqueens 9 --save d --shard 2/3 --machine good
  sed -i 1s/flaky/fluky/ late/*
  nqueens drop d --counted-by flaky
  run -3 nqueens merge d late
  [[ $output == *'passing over 49 records, as in late/'*'the header is lost'* ]]
}

@test "a drop is incomplete if only such records may be the machine's" {
  nqueens 9 --save d --shard 0/2 --machine flaky
  nqueens 9 --save d --shard 1/2 --machine good
  sed -i 1d d/shard-0-*
  run -3 nqueens drop d --counted-by flaky
  [[ $output == *shard-0-of-2-*'74 records name no machine'*incomplete* ]]
  prints '["good",null]' machines d
  nqueens drop d --file d/shard-0-*
  prints '["good"]' machines d
}

@test "a lost header does not matter if another file has the run's, nor does a torn record" {
  nqueens 9 --save d --machine flaky
  tail -n +2 d/*.journal >rest
  printf '12 34 5 6' >>rest
  mv rest d/rest.journal
  run -0 nqueens drop d --counted-by flaky
  [[ $output == *'dropped 1 run of flaky'* ]]
  prints '[]' machines d
}

@test "format 1 gets a remark, and fails a drop only in the machine's own file" {
  cp -r "$ROOT/tests/journals/frames-1" d
  nqueens 9 --save d --machine flaky
  run -0 nqueens drop d --counted-by flaky
  [[ $output == *'74 records name no machine, as format 1 has none'* ]]
  mkdir joined && cat d/*.journal >joined/all.journal
  run -3 nqueens drop joined --counted-by flaky
}

@test "a dropped machine's late records never count, unless their run saw the drop" {
  nqueens 9 --save d --shard 0/3 --machine flaky
  nqueens 9 --save late --shard 1/3 --machine flaky
  nqueens drop d --counted-by flaky
  rewrite_header late/* 's/ date=2[0-9]*/ date=2999/'
  mkdir mended && cp d/*.dropped mended
  nqueens 9 --save mended --shard 2/3 --machine flaky
  cp late/* mended/* d
  run -0 --separate-stderr nqueens status d --shards 3 --json
  [[ $stderr == *"passing over 49 records, as in d/shard-1-"*"'flaky' is dropped"* ]]
  prints '[0,1]' jq -c .unfinished_shards <<<"$output"
  nqueens drop d --counted-by flaky
  prints '[]' machines d
}

@test "so too in a square of a table that the machine had not reached" {
  nqueens table 6 --save late --machine flaky
  nqueens table 6 --save d --shard 0/2 --machine good
  cp late/row-0-column-0/* d/row-0-column-0
  rm -r d/row-1-column-1
  nqueens drop d --counted-by flaky
  cp -r late/* d
  prints '["good"]' machines d
  mkdir mended && cp d/*.dropped mended
  nqueens table 6 --save mended --machine flaky
  prints true jq '.squares_done == .squares' <(nqueens status d mended --json)
}

@test "one run can be dropped, with its header or without" {
  for shard in 0 1 2; do nqueens 9 --save d --shard $shard/3 --machine node; done
  run_of() { tail -1 d/shard-"$1"-* | cut -d' ' -f5; }
  sed -i 1d d/shard-1-*
  nqueens drop d --run "$(run_of 0)"
  nqueens drop d --run "$(run_of 1)"
  prints '[0,1]' jq -c .unfinished_shards <(nqueens status d --shards 3 --json)
  prints 352 nqueens 9 --save d --machine node
}

@test "a file of format 1 can be dropped, and stays so when files are joined" {
  cp -r "$ROOT/tests/journals/frames-1" d
  old=$(echo d/*.journal)
  nqueens 9 --save d --machine new
  nqueens drop d --file "$old"
  mkdir joined && cat d/*.journal >joined/all.journal && cp d/*.dropped joined
  prints '[74,["new"]]' reported '[.dropped_records, [.machines[].name]]' joined
  prints 352 nqueens 9 --save joined
}

@test "a drop names one thing that is there" {
  nqueens 6 --save d --machine flaky
  nqueens 6 --save e
  refuses 'say what to drop' nqueens drop d
  refuses 'say what to drop' nqueens drop d --counted-by flaky --run 0000000a
  refuses 'eight hexadecimal digits' nqueens drop d --run 0x12
  refuses 'hold no run 0000000a' nqueens drop d --run 0000000a
  refuses 'is not a file of records in these folders' nqueens drop d --file e/*
  prints 4 nqueens merge d
}
