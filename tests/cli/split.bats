#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers

engine_for() { nqueens "$@" --json | jq -r .engine; }

@test "auto picks the engine that suits the board" {
  prints vector engine_for 10
  prints split engine_for 16
  prints split engine_for 17 --place a1
  prints vector engine_for 26 --place a1,b3,c5,d2,e4,f9,g11,h13,i15,j21,k23,l25,m20,n22,o24,p26
  prints tight engine_for 12 --place a1,b3,c5,d8,e10
}

@test "--double-check counts with split and vector" {
  prints 73712 nqueens 13 --double-check
  [[ $stderr == 'nqueens: N=13: split and vector agree' ]]
  prints 2 nqueens 8 --place b4,d5 --double-check
  prints 1787 nqueens 12 --unique --double-check
}

@test "--double-check exits 1 when they differ, even with no known value" {
  fails_with 1 'MISMATCH: N=8: split counted 2, but vector counted 10' \
    "$BUILD/tests/faults/vector_off_by_eight" 8 --place b4,d5 --double-check
}

@test "--double-check warns first when it will take long" {
  run -3 --separate-stderr timeout --preserve-status 3 nqueens 23 --double-check --memory 64M
  [[ -z $output && $stderr == *'with vector will take about '*stopped* ]]
}

@test "--double-check refuses what it cannot honour" {
  refuses 'leave out the engine' nqueens 8 --double-check --engine naive
  refuses 'nqueens audit' nqueens 8 --double-check --save d
  [[ ! -e d ]]
}

@test "--memory lowers the threads, or names a need that is enough" {
  [[ $(nqueens 16 --threads 8 --memory 9M --json | jq -c '[.count, .threads]') == '["14772512",2]' ]]
  fails_with 4 'it needs at least ' nqueens 16 --memory 1M
  need=${stderr#*at least }
  prints 14772512 nqueens 16 --memory "${need% (*}"
}

@test "a cap that slows a long count says so once, and names one that will do" {
  run -0 --separate-stderr nqueens 26 --threads 8 --memory 400M --save d --prepare
  [[ $stderr =~ ^'nqueens: memory is short: with 400 MiB, N=26 runs at about '[0-7]?[0-9]'% of its speed; '([0-9]+)' MiB would do'$ ]]
  prints '' nqueens 26 --threads 8 --memory "${BASH_REMATCH[1]}M" --save d --prepare
  [[ -z $stderr ]]
  run -0 --separate-stderr nqueens table 27 --row 1 --threads 2 --memory 20M --save t --shard 0/1000000
  [[ $(grep -c 'memory is short' <<<"$stderr") == 1 ]]
}

@test "the default cap obeys a limit on the address space" {
  [[ $BUILD != */sanitizers ]] || skip 'a sanitizer reserves terabytes'
  in_3_gigabytes() (ulimit -v 3000000 && nqueens "$@")
  in_3_gigabytes_briefly() (ulimit -v 3000000 && timeout --preserve-status 2 nqueens "$@")
  prints '' in_3_gigabytes 25 --threads 4 --save d --shard 0/1000000
  prints 1 jq .tasks_done <(nqueens status d --json)
  run -3 --separate-stderr in_3_gigabytes_briefly estimate 30 --threads 128
  [[ $stderr == *stopped* ]]
}

@test "many small counts on many threads stay under their cap" {
  [[ $BUILD != */sanitizers ]] || skip 'a sanitizer has memory of its own'
  for command in 'table 12' 4..16; do
    # shellcheck disable=SC2086
    /usr/bin/time -o kilobytes -f %M nqueens $command --threads 512 --memory 60M >/dev/null
    (($(<kilobytes) < 60 * 1024))
  done
}

@test "estimate gives the sum of the tasks' times, and a range around it" {
  # shellcheck disable=SC2016 # $tasks is jq's
  for engine in $(nqueens count --help | listed_under Engines); do
    nqueens 14 --engine "$engine" --save "$engine" --prepare
    tasks=$(nqueens status "$engine" --json | jq .tasks)
    "$BUILD/tests/faults/known_task_times" estimate 14 --engine "$engine" --threads 2 --json >figures
    prints "[\"$engine\",2,[100,87,115,50,43,57]]" jq -c --argjson tasks "$tasks" '[.engine, .threads,
      ([.core_seconds, .core_seconds_range[], .wall_seconds, .wall_seconds_range[]]
       | map(. * 1e8 / $tasks - 0.01 | round))]' figures
  done
  [[ -n $engine ]]
}

@test "estimate prints time, core-hours and memory, and obeys the board options" {
  run -0 nqueens estimate 19 --place a1 --threads 300 --engine split --memory 100G
  [[ $output == *'300 threads; projected'*'wall time '*'core-hours '*'memory      8'???' MiB at most'* ]]
  [[ $(nqueens estimate 8 --place a1,b2 --json 2>/dev/null | jq '.core_seconds < 0.1') == true ]]
  refuses 'takes one N' nqueens estimate 8..9
}

@test "a signal stops an estimate" {
  fails_with 3 stopped timeout --preserve-status 0.5 nqueens estimate 32
}
