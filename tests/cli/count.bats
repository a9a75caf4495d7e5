#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers

@test "a bare N counts, and says nothing else" {
  prints 14200 nqueens 12
  [[ -z $stderr ]]
  prints 14200 nqueens count 12
  prints 14200 nqueens --threads 3 12
  prints 0 nqueens 3
}

@test "a range gives n and count on each line" {
  prints $'4 2\n5 10\n6 4' nqueens count 4..6
  prints '8 92' nqueens 8..8
}

@test "--json gives one object a line, with the count as a string" {
  nqueens 7..8 --json --engine vector --kernel portable --threads 3 >out
  prints '[7,"40","match","vector","portable",3,"number"]
[8,"92","match","vector","portable",3,"number"]' \
    jq -c '[.n, .count, .check, .engine, .kernel, .threads, (.seconds | type)]' out
}

@test "--time writes to standard error" {
  prints 92 nqueens 8 --time --engine bitboard --threads 1
  [[ $stderr == *'matches the known value (OEIS A000170)'*' s (engine bitboard, kernel portable, 1 thread)' ]]
}

@test "a wrong count is said loudly and exits 1" {
  run -1 --separate-stderr "$BUILD/tests/faults/one_too_many" 8 --json
  [[ $(jq -r .check <<<"$output") == mismatch ]]
  [[ $stderr == *'MISMATCH: N=8 counted 93, but the known value is 92'* ]]
}

@test "a bad N gets one line with the cause and the limits" {
  for n in 0 -1 -17 33 8x '' 4294967304 ' 8' 8.0 340282366920938463463374607431768211464; do
    refuses "from 1 to 32, not '$n'" nqueens "$n"
    refuses "from 1 to 32, not '$n'" nqueens count "$n"
  done
  refuses "'9..4' runs backwards; write 4..9" nqueens 9..4
  refuses "from 1 to 32, not '33'" nqueens 4..33
  refuses 'from 1 to 32' nqueens
  refuses 'N is missing' nqueens count
  refuses "unexpected argument '9'" nqueens 8 9
}

@test "a bad option gets one line with the cause and what is allowed" {
  refuses "--threads must be a whole number from 1 to 4096, not '0'" nqueens 8 --threads 0
  refuses "from 1 to 4096, not '1000000'" nqueens 8 --threads 1000000
  refuses '--threads needs a value' nqueens 8 --threads
  refuses '--json takes no value' nqueens 8 --json=yes
  refuses "unknown option '--fast'; count takes --" nqueens 8 --fast
  refuses "unknown option '--thr'" nqueens 8 --thr 2
  refuses "unknown option '-x'" nqueens 8 -x
  refuses "unknown engine 'warp'; the engines are auto, " nqueens 8 --engine warp
  refuses "unknown kernel 'mmx'; this CPU can run portable" nqueens 8 --kernel mmx
  refuses "unknown command 'cuont'" nqueens cuont 8
  for size in 0 -1G lots 1X 1e3 nan ''; do
    refuses "such as 512M or 1.5G, not '$size'" nqueens 8 --memory "$size"
  done
}

@test "control characters in an argument do not reach the terminal" {
  refuses "not '8?[2J?'" nqueens $'8\e[2J\n'
}

@test "--version names the kernels that run, and the others are refused" {
  supported=$(nqueens --version | sed -n 's/^kernels: //p')
  for kernel in portable avx2 avx512bw avx512 neon; do
    if [[ ", $supported," == *", $kernel,"* ]]; then
      prints 724 nqueens 10 --engine vector --kernel $kernel
    else
      refuses "unsupported kernel '$kernel'" nqueens 10 --kernel $kernel
    fi
  done
}

@test "threads follow OMP_NUM_THREADS if it is valid, else the affinity" {
  threads() { "$@" nqueens 12 --json 2>/dev/null | jq .threads; }
  cpu=$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)
  prints 5 threads env OMP_NUM_THREADS=5
  prints 3 threads env OMP_NUM_THREADS=3,2
  prints 1 threads taskset -c "$cpu"
  for invalid in 0 -2 3x ''; do
    prints 1 threads env OMP_NUM_THREADS="$invalid" taskset -c "$cpu"
  done
}

@test "the smallest boards start no threads unless asked to" {
  [[ $(nqueens 9 --json | jq .threads) == 1 ]]
  [[ $(OMP_NUM_THREADS=3 nqueens 9 --json | jq .threads) == 3 ]]
}

@test "a failed write to standard output exits 4" {
  fails_with 4 'cannot write to standard output' bash -c 'nqueens 8 >/dev/full'
  fails_with 4 'cannot write to standard output' bash -c 'nqueens --help >&-'
}

@test "a thread that cannot be created exits 4, not 1" {
  [[ $(readelf -d "$BUILD/nqueens") != *libomp* ]] || skip "LLVM's OpenMP runtime aborts instead"
  run -4 --separate-stderr env OMP_STACKSIZE=1000000000G nqueens 12 --threads 2
  [[ -z $output && $stderr == *'Thread creation failed'* ]]
}

@test "a memory cap that is too low exits 4, and names one that is enough" {
  fails_with 4 'it needs at least' nqueens 12 --engine vector --memory 1K
  need=${stderr#*at least }
  prints 14200 nqueens 12 --engine vector --memory "${need% (*}"
}

@test "a signal stops every engine at N=32, with no count" {
  for engine in $(nqueens count --help | listed_under Engines); do
    for signal in INT TERM; do
      fails_with 3 stopped timeout --preserve-status -k 20 -s $signal 0.4 nqueens 32 --engine "$engine"
    done
  done
  [[ -n $engine ]]
}

@test "--progress into a log writes plain lines" {
  run -3 --separate-stderr timeout --preserve-status 2.5 nqueens 21 --engine vector --progress
  [[ $stderr == 'nqueens: N=21: '*'% in '*' left'* && $stderr != *[$'\r\e']* ]]
}

@test "a terminal gets a bar, unless --no-progress" {
  run -3 script -qec 'timeout --foreground --preserve-status 2 nqueens 21 --engine vector' /dev/null
  [[ $output == *'N=21 [-'*' left'* ]]
  run -3 script -qec 'timeout --foreground --preserve-status 1.5 nqueens 21 --engine vector --no-progress' /dev/null
  [[ $output != *'N=21 ['* ]]
}
