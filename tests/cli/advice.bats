#!/usr/bin/env bats
# What the command tells someone who is about to count for a long time.
# shellcheck disable=SC2016,SC2154 # jq has variables of its own, and bats' run sets stderr
load helpers
load journals

# says PATTERN COMMAND...: sooner or later, on standard error. The command is then stopped.
says() {
  "${@:2}" 2>log &
  local result=0
  eventually grep -Eq "$1" log || result=$?
  kill $!
  wait $! || true
  return "$result"
}

@test "a shard's progress names the shard and its tasks" {
  nqueens 18 --engine vector --save d --prepare
  tasks=$(nqueens status d --json | jq .tasks)
  says "N=18, shard 1/2: .* left, [0-9]+ of ($((tasks / 2 - 1))|$((tasks / 2))|$((tasks / 2 + 1))) tasks" \
    nqueens 18 --save d --shard 1/2 --kernel portable --threads 1 --progress
}

@test "an estimate suggests shards that fit the jobs" {
  run -0 "$BUILD/tests/faults/known_task_times" estimate 16 --engine vector --job-hours 0.00000001 --json
  prints true jq '(.wall_seconds_range[1] / 0.000036) as $jobs
    | .shards > 1 and .shards >= $jobs - 0.01 and .shards < $jobs + 1.01' <<<"$output"
  [[ $(nqueens estimate 8 --job-hours 12) == *'shards      1, for jobs of 12 h'* ]]
  refuses "a number above zero, such as 12 or 0.5, not '12:00'" nqueens estimate 8 --job-hours 12:00
}

@test "no more shards are suggested than there are tasks" {
  run -0 --separate-stderr nqueens estimate 12 --engine split --job-hours 0.0000000001 --json
  [[ $stderr == *'jobs will take longer than that'* ]]
  prints 41 jq .shards <<<"$output"
}

@test "a long count that is not saved suggests saving" {
  says 'nothing is saved; with --save DIR' nqueens 15 --engine permutation --threads 1 --progress
}

@test "running out of memory points to --memory" {
  (ulimit -v 400000 && nqueens 4 >/dev/null) || skip 'this build cannot run under a memory limit'
  run -4 bash -c 'ulimit -v 400000; nqueens 26 --threads 1 --memory 4G'
  [[ $output == *'a lower --memory'* ]]
}

@test "an estimate gives the number of solutions, with its standard error" {
  run -0 nqueens estimate 24 --seconds 0.3 --threads 1 --json
  prints true jq '(.solutions - 227514171973736 | fabs) < 5 * .solutions_error
    and .solutions_error < 0.05 * .solutions' <<<"$output"
  [[ $(nqueens estimate 6) == *'solutions   about 4, with a standard error of 0.00%'* ]]
  run -0 --separate-stderr nqueens estimate 3
  [[ $output == *'solutions   none found'* && $stderr == *'few random walks, or none'* ]]
}

@test "an estimate shows its progress" {
  says 'N=24, sampling: [0-9.]+% in .* left' nqueens estimate 24 --seconds 600 --threads 1 --progress
}

@test "an estimate is of a table's row, or of the whole table" {
  samples() { nqueens estimate 8 --engine naive --threads 1 --seconds 0.000000001 --json "$@" | jq .samples; }
  prints 1 samples
  prints 4 samples --row 1
  prints 10 samples --row all
  refuses "from 1 to 8, not '9'" nqueens estimate 8 --row 9
}

@test "an estimate for more threads than are here assumes their memory, unless it is given" {
  memory() { nqueens estimate 22 --seconds 0.01 --json "$@" 2>log | jq .memory_bytes; }
  one=$(memory --threads 1)
  ((one > 10000000 && $(memory --threads 4096) > 2048 * one))
  grep -q 'more than this machine has, so the estimate assumes [0-9.]* GiB' log
  (($(memory --threads 4096 --memory 1G) <= 2 ** 30))
  [[ $(<log) != *assumes* ]]
}

@test "the default memory is within a Slurm job's" {
  SLURM_MEM_PER_NODE=400 nqueens estimate 24 --seconds 0.1 --json | jq -e '.memory_bytes <= 300 * 1048576'
}
