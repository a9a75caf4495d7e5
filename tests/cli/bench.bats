#!/usr/bin/env bats
load helpers

@test "the signature is the same on any threads and kernel, and differs between boards" {
  signature=$(nqueens bench 12 --signature --threads 1)
  ((signature > 14200))
  prints "$signature" nqueens bench 12 --signature --threads 7 --kernel portable
  prints "{\"signature\":\"$signature\"}" nqueens bench 12 --signature --json
  (($(nqueens bench 11 --signature) < signature))
}

@test "the signature counts steps: the permutation engine tries at most 8! boards" {
  signature=$(nqueens bench 8 --engine permutation --signature)
  ((signature > 92 && signature <= 40320))
}

@test "a wrong count yields no score" {
  fails_with 1 'N=10 counted 725, but the known value is 724' "$BUILD/tests/faults/one_too_many" bench 10
  fails_with 1 MISMATCH "$BUILD/tests/faults/one_too_many" bench 10 --signature
}

@test "a stopped bench yields no score" {
  fails_with 3 stop timeout --preserve-status 0.5 nqueens bench 32 --engine bitboard
}

@test "bench refuses what it cannot time" {
  refuses 'from 8 to 32' nqueens bench 7
  refuses '--engine needs N' nqueens bench --engine vector
  refuses "unknown kernel 'mmx'" nqueens bench --kernel mmx
}

@test "bench names a bad workload or length" {
  refuses 'the workloads are 1, 2, n22, n26' nqueens bench --workload 3
  refuses 'not both' nqueens bench 12 --workload 2
  refuses 'takes no --seconds or --sweep' nqueens bench --signature --sweep
  for seconds in 0 -1 '' . 1s nan 0x10 31536001; do
    refuses "--seconds must be a number above 0" nqueens bench --seconds "$seconds"
  done
}

@test "a miscounted piece yields no score, and nor does a stopped one" {
  fails_with 1 'a piece of N=22 was miscounted' "$BUILD/tests/faults/wrong_dot" bench --workload n22
  fails_with 3 stop timeout --preserve-status 0.5 nqueens bench --workload 2 --threads 1
}

@test "a sweep doubles the threads up to all, and its figures follow from its times" {
  nqueens bench 10 --sweep --threads 6 --seconds 0.02 --json >score
  prints '[1,2,4,6]' jq -c '[.sweep[].threads]' score
  jq -e '.sweep[0] == .one_thread and .sweep[3] == .all_threads' score
  jq -e '.one_thread.score as $one | all(.sweep[];
    (.score / $one / .threads - .efficiency | fabs) < 0.001 and
    ((.seconds[4] - .seconds[0]) / .seconds[2] - .spread | fabs) < 0.01)' score
  [[ $(nqueens bench 10 --sweep --threads 2 --seconds 0.02) == *efficiency*$'\n      1 '*100%*$'\n      2 '* ]]
}

@test "one CPU is timed once, and the score says so" {
  run -0 --separate-stderr env OMP_NUM_THREADS=1 nqueens bench 10 --seconds 0.02
  [[ $output == *'(1, the same run: only one CPU may be used)'* && $output != *'as fast'* ]]
  nqueens bench 10 --threads 1 --seconds 0.02 --json | jq -e '.one_thread == .all_threads'
}

@test "threads that lack a CPU each draw a warning" {
  run -0 --separate-stderr nqueens bench 10 --threads $((2 * $(nproc))) --seconds 0.02 --json
  jq -e '.busy and .all_threads.cpu_share < 0.9' <<<"$output"
  # shellcheck disable=SC2154 # bats' run sets it
  [[ $stderr == *'the machine was busy'* ]]
}

@test "the JSON says what was built, and where and when it ran" {
  nqueens bench 10 --seconds 0.02 --json >score
  prints "$(cat "$BUILD/commit")" jq -r .commit score
  jq -e '.flags != "unknown" and (.cpu_id | length > 0) and .cores <= .cpus and has("caches")' score
  jq -e '.date | fromdate > 1700000000' score
}

@test "threads that OpenMP withholds are not reported as a speedup" {
  OMP_THREAD_LIMIT=1 run -0 nqueens bench 10 --seconds 0.05 --threads 2 --sweep
  [[ $output == *'OpenMP gave only 1 of the 2 threads'* && $output != *'times as fast'* ]]
}
