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

@test "a drop is incomplete while records remain that may be the machine's" {
  nqueens 9 --save d --shard 0/3 --machine flaky
  nqueens 9 --save d --shard 1/3 --machine flaky
  nqueens 9 --save d --shard 2/3 --machine good
  for damage in 1s/flaky/fluky/ 1d; do
    sed -i $damage d/shard-1-*
    run -3 nqueens drop d --counted-by flaky
    [[ $output == *shard-1-of-3-*'49 records name no machine'*incomplete* ]]
    prints '["good",null]' machines d
  done
  mv d/shard-1-* .
  fails_with 0 'dropped 1 run of flaky' nqueens drop d --counted-by flaky
}

@test "a lost header does not matter if another file has the run's, nor does a torn record" {
  nqueens 9 --save d --machine flaky
  tail -n +2 d/*.journal >rest
  printf '12 34 5 6' >>rest
  mv rest d/rest.journal
  fails_with 0 'dropped 1 run of flaky' nqueens drop d --counted-by flaky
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
