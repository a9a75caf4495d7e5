#!/usr/bin/env bats
# The command on gpu:0, which is PoCL on a machine with no GPU. The boards are small enough for one
# form of each join, since PoCL takes seconds to build one.
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers

GPU=(--kernel gpu:0)

without_drivers() { mkdir -p none && OCL_ICD_VENDORS=$PWD/none "$@"; }

@test "a GPU counts plain, unique and blocked boards, several boards, and tables" {
  prints 724 nqueens 10 "${GPU[@]}"
  prints 92 nqueens 10 --unique "${GPU[@]}"
  prints "$(nqueens 9 --block a1,c2 --place e5)" nqueens 9 --block a1,c2 --place e5 "${GPU[@]}"
  prints "$(nqueens table 6)" nqueens table 6 "${GPU[@]}"
  nqueens list 6 >boards
  prints $'1\n1\n1\n1' nqueens count --each --board boards "${GPU[@]}"
  prints 352 nqueens 9 --double-check "${GPU[@]}"
}

@test "the result names the device and its time" {
  run -0 --separate-stderr nqueens 10 --json --time "${GPU[@]}"
  jq -e '.engine == "split" and .kernel == "gpu" and .gpu_seconds > 0' <<<"$output"
  [[ $stderr == *"$(jq -r .gpu <<<"$output") worked for "* ]]
  nqueens table 5 --json "${GPU[@]}" | jq -e '.gpu != "" and .gpu_seconds > 0'
  nqueens 10 --json | jq -e 'has("gpu") or has("gpu_seconds") | not'
}

@test "an estimate gives GPU time beside the CPU's" {
  nqueens estimate 12 --json --seconds 1 "${GPU[@]}" |
    jq -e '.kernel == "gpu" and .gpu != "" and .core_seconds > 0 and
           .gpu_seconds_range[0] < .gpu_seconds and .gpu_seconds <= .wall_seconds'
  run -0 nqueens estimate 12 --seconds 1 "${GPU[@]}"
  [[ $output == *'kernel gpu'*$'\nGPU  '* ]]
}

@test "another engine, a bad name and the CPU's benchmark are refused" {
  refuses 'only the split engine' nqueens 8 --engine vector "${GPU[@]}"
  refuses "'gpu:x' names no devices" nqueens 8 --kernel gpu:x
  refuses 'gpu names the GPUs' nqueens 8 --kernel gpus
  refuses 'bench scores the CPU' nqueens bench "${GPU[@]}"
  nqueens 8 --engine vector --save q --shard 0/2
  refuses "this count's engine is vector" nqueens 8 --save q "${GPU[@]}"
  refuses "this count's engine is vector" nqueens audit q "${GPU[@]}"
}

@test "a device that is missing exits 2, with the list of those that there are" {
  run -2 --separate-stderr nqueens 8 --kernel gpu:0,63
  [[ -z $output && $stderr == *"missing for the kernel 'gpu:0,63'"*'gpu:0 is '*' GiB'* ]]
  refuses "install your GPU's driver" without_drivers nqueens 8 --kernel gpu
}

@test "without an OpenCL library the command starts, and says what to install" {
  run -1 grep -a 'NEEDED.*OpenCL' <(objdump -p "$BUILD/nqueens")
  : >libOpenCL.so.1
  LD_LIBRARY_PATH=$PWD refuses ocl-icd-libopencl1 nqueens 8 --kernel gpu
}

@test "nothing loads a driver unless a GPU is to count" {
  loads_opencl() { LD_DEBUG=files "$@" &>loaded && grep -q 'file=libOpenCL' loaded; }
  loads_opencl nqueens 10 --save q "${GPU[@]}"
  for command in --version '14' 'estimate 12' 'status q' 'audit q' 'report q' 'merge q' \
    '10 --save q --kernel gpu' '10 --save p --prepare --memory 1G --kernel gpu'; do
    read -ra words <<<"$command"
    nqueens "${words[@]}"
    run -1 loads_opencl nqueens "${words[@]}"
  done
  grep -q engine=split p/*.journal
}

@test "a cap that is too low for a GPU is refused when the count is prepared" {
  nqueens 12 --save q --prepare --memory 5M --engine split
  run -4 nqueens 12 --save q --prepare --memory 5M --kernel gpu
  [[ $output == *'it needs at least'* ]]
}

@test "a GPU and a CPU share a journal, and each audits the other" {
  nqueens 12 --save q --shard 0/2 --machine with "${GPU[@]}"
  nqueens 12 --save q --shard 1/2 --machine without
  grep -q '^nqueens-journal 3 .* kernel=gpu .* gpu=' q/shard-0-*
  grep -q '^nqueens-journal 2 ' q/shard-1-*
  prints 14200 nqueens merge q
  nqueens audit q --counted-by with --sample all --json --machine without --save a |
    jq -e '.kernel != "gpu" and .recounted > 0 and .differing == 0'
  nqueens audit q --counted-by without --sample all --json --machine with --save a "${GPU[@]}" |
    jq -e '.kernel == "gpu" and .recounted > 0 and .differing == 0'

  nqueens status q --json >summary
  jq -e '.gpu_seconds_spent > 0 and .gpu_seconds_left == 0 and
         (.machines[0].setups[0].gpu_seconds - .gpu_seconds_spent | fabs) < 1e-4 and
         (.machines[1].setups[0] | has("gpu") | not)' summary
  run -0 nqueens status q
  [[ $output == *GPU-hours*"by with, with $(jq -r '.machines[0].setups[0].gpu' summary)"* ]]
  nqueens report q a --json |
    jq -e '.confirmed_fraction == 1 and .gpu_seconds > 0 and .auditors[0].setups[0].gpu_seconds > 0'
  [[ $(nqueens report q a | grep -c '| GPU | GPU-hours |') == 2 ]]
}

@test "a GPU's runs can be dropped" {
  nqueens 10 --save q --machine faulty "${GPU[@]}"
  nqueens drop q --counted-by faulty
  nqueens status q --json | jq -e '.tasks_done == 0 and .damaged_lines == 0'
}

@test "a signal stops a count on a GPU, which shows its progress and keeps its finished tasks" {
  nqueens 22 --save q --progress "${GPU[@]}" 2>log &
  until grep -qs '^[0-9]* [1-9]' q/*.journal && grep -q ' of work by ' log; do
    kill -0 $!
    sleep 0.1
  done
  kill -USR1 $! # which a driver may have tried to take over
  status=0 && wait $! || status=$?
  ((status == 3))
  nqueens status q --json | jq -e '.tasks_done > 0 and .tasks_done < .tasks and .gpu_seconds_left > 0'
}
