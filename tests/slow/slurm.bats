#!/usr/bin/env bats
# scripts/slurm-count on a real Slurm, whose arrays hold three jobs at most.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../cli/helpers
load ../cli/journals
load cluster

# As installed: one file, beside the command.
setup_file() {
  mkdir "$BATS_FILE_TMPDIR/bin"
  cp "$BUILD/nqueens" "$BATS_FILE_TMPDIR/bin"
  cp "$ROOT/scripts/slurm-count" "$BATS_FILE_TMPDIR/bin"
  start_cluster "$BATS_FILE_TMPDIR"
}

teardown_file() { stop_cluster "$BATS_FILE_TMPDIR"; }

teardown() { cancel_jobs; }

slurm_count() { "$BATS_FILE_TMPDIR/bin/slurm-count" "$@"; }

listed() { squeue --noheader --array "$@"; }

@test "a count that is cancelled midway is finished by the same command" {
  slurm_count 18 d --shards 5 --engine vector
  eventually has_records d
  cancel_jobs
  [[ ! -e d/total ]]
  left=$(nqueens status d --shards 5 --json | jq '.unfinished_shards | length')
  ((left > 0))

  run -0 slurm_count 18 d --shards 5 --engine vector
  [[ $output == *"submitted $left of 5 shards"* ]]
  eventually queue_is_empty
  [[ $(<d/total) == 666090624 ]]
  [[ -z $(records d | cut -d' ' -f1 | sort | uniq -d) ]]

  run -0 slurm_count 18 d --shards 5
  [[ $output == *'the count is finished'* ]]
  queue_is_empty
}

@test "only shards that are neither finished nor queued are submitted" {
  for i in 0 4; do nqueens 10 --engine vector --save d --shard $i/7; done
  slurm_count 10 d --shards 7 -- --hold
  prints $'0/7 1\n0/7 2\n3/7 0\n3/7 2\n6/7 0\nmerge N/A' sort <(listed --format='%k %K')

  before=$(listed --format=%i)
  run -0 slurm_count 10 d --shards 7 -- --hold
  [[ $output == *'submitted 0 of 7 shards, and 5 were queued'* ]]
  [[ $(listed --format=%i) == "$before" ]]
  refuses 'jobs with --shards 7 are queued' slurm_count 10 d --shards 8

  scancel "$(listed --format='%i %k' | awk '$2 == "6/7" { print $1 }')"
  run -0 slurm_count 10 d --shards 7 -- --hold
  [[ $output == *'submitted 1 of 7 shards'* && $(listed | wc -l) == 6 ]]
  listed --format=%i | xargs -n1 scontrol release
  eventually queue_is_empty
  [[ $(<d/total) == 724 ]]
}

@test "the warning signal saves and requeues, and the merge waits" {
  slurm_count 18 d --shards 1 --engine vector -- --time=10
  job=$(listed --format='%i %k' | awk '$2 == "0/1" { print $1 }')
  eventually has_records d
  scancel --batch --signal=USR1 "$job"
  eventually queue_is_empty
  [[ $(<d/total) == 666090624 ]]
  grep -q 'the finished tasks are saved' "d/logs/$job.log"
  [[ -z $(records d | cut -d' ' -f1 | sort | uniq -d) ]]
}

@test "a shard that finishes no task in its time is not requeued for ever" {
  # This takes the dead ends that come before the first endless task.
  run -3 timeout --preserve-status 1 nqueens 32 --engine permutation --save d --threads 1
  slurm_count 32 d --shards 1 --threads 1
  job=$(listed --format='%i %k' | awk '$2 == "0/1" { print $1 }')
  eventually grep -qs left "d/logs/$job.log"
  scancel --batch --signal=USR1 "$job"
  eventually queue_is_empty
  grep -q 'raise --time' "d/logs/$job.log"
  grep -q 'tasks are missing' d/logs/merge.log
  [[ ! -e d/total ]]
}

@test "shards take whole nodes unless told otherwise, and the merge one CPU" {
  # shellcheck disable=SC2016
  printf '#!/bin/sh\necho "$OMP_NUM_THREADS: $*" >>%q/calls\nexec %q "$@"\n' "$PWD" "$BUILD/nqueens" >nqueens
  chmod +x nqueens
  cp "$ROOT/scripts/slurm-count" .
  ./slurm-count 8 whole --shards 1
  ./slurm-count 9 part --shards 1 -- --cpus-per-task=1
  eventually queue_is_empty
  grep -q '^2: count --progress 8 ' calls
  grep -q '^1: count --progress 9 ' calls

  slurm_count 10 d --shards 1 -- --hold --cpus-per-task 2
  prints $'0/1 2\nmerge 1' sort <(listed --format='%k %C')
}

@test "a shard that shares its node still asks for all the CPUs" {
  for option in --exclusive=user --oversubscribe; do
    slurm_count 10 d --shards 1 -- --hold "$option"
    prints $'0/1 2\nmerge 1' sort <(listed --format='%k %C')
    cancel_jobs
  done
  slurm_count 10 d --shards 1 -- --hold --oversubscribe -p capped
  prints $'0/1 2\nmerge 1' sort <(listed --format='%k %C')
}

@test "a shard asks for all the memory that its partition allows" {
  slurm_count 10 d --shards 1 -- --hold --partition=capped
  prints '0/1 600M' grep 0/1 <(listed --format='%k %m')
  listed --format=%i | xargs -n1 scontrol release
  eventually queue_is_empty
  [[ $(<d/total) == 724 ]]
  slurm_count 10 e --shards 1 -- --hold
  slurm_count 10 f --shards 1 -- --hold -p roomy
  prints $'0/1 0\n0/1 1000M' grep 0/1 <(listed --format='%k %m' | sort)
}

@test "under a limit on the memory of each CPU, the jobs start and have all the CPUs" {
  slurm_count 10 d --shards 1 -- --hold --partition=percpu
  prints $'0/1 300M\nmerge 300M' sort <(listed --format='%k %m')
  job=$(listed --format='%i %k' | awk '$2 == "0/1" { print $1 }')
  listed --format=%i | xargs -n1 scontrol release
  eventually queue_is_empty
  [[ $(<d/total) == 724 && $(scontrol show job "$job") == *'cpu=2,mem=600M'* ]]
}

@test "a list of shards leaves the rest to other machines" {
  run -0 slurm_count 10 d --engine vector --shard 0-2,05/7
  [[ $output == *'3 unfinished shards are left to other machines'*'submitted 4 of 7'* ]]
  eventually queue_is_empty
  prints '[3,4,6]' jq -c .unfinished_shards <(nqueens status d --shards 7 --json)
  run -0 slurm_count 10 d --shard=0-2,5/7 --shards 7
  [[ $output != *submitted* && ! -e d/total ]]

  nqueens 10 --save d --shard 3,4,6/7
  slurm_count 10 d --shard 0-2,5/7
  eventually queue_is_empty
  [[ $(<d/total) == 724 ]]
}

# in_front_of COMMAND <SCRIPT: the script takes its place on PATH, and knows it as $real.
in_front_of() {
  mkdir -p mocks
  { printf '#!/usr/bin/env bash\nreal=%q\n' "$(type -P "$1")" && cat; } >"mocks/$1"
  chmod +x "mocks/$1"
}

# Real limits need Slurm's accounting database.
@test "under a limit on queued jobs, each run submits what fits" {
  in_front_of sbatch <<'END'
jobs=1
[[ $* =~ --array=([0-9,]+) ]] && jobs=$(tr , '\n' <<<"${BASH_REMATCH[1]}" | wc -l)
(($(squeue --noheader --array | wc -l) + jobs > LIMIT)) || exec "$real" "$@"
echo 'sbatch: error: AssocMaxSubmitJobLimit' >&2
exit 1
END
  limited() { LIMIT=$1 PATH=$PWD/mocks:$PATH slurm_count 10 d --shards 7 -- "${@:2}"; }
  run -4 limited 0
  [[ $output == *AssocMaxSubmitJobLimit* ]]
  run -0 limited 2 --hold
  [[ $output == *'submitted 2 of 7'*'no room for 5 shards'* && $(listed | wc -l) == 2 ]]
  run -0 limited 7 --hold
  [[ $output == *'submitted 5 of 7'*'no room for 0 shards'* && $(listed | wc -l) == 7 ]]
  listed --format=%i | xargs -n1 scontrol release
  run -0 limited 8
  eventually queue_is_empty
  [[ $(<d/total) == 724 ]]
}

# Other clusters need that database too. Here a command works only if it names the cluster "far".
@test "every command goes to the cluster that was named" {
  for command in sbatch squeue scancel scontrol sinfo; do
    in_front_of "$command" <<'END'
words=() named=''
[[ $real != *sbatch ]] || named=${SBATCH_CLUSTERS:-}
while (($#)); do
  case $1 in
  -M) named=$2 && shift ;;
  --clusters=*) named=${1#*=} ;;
  *) words+=("$1") ;;
  esac
  shift
done
[[ $named == far ]] || exit 1
[[ $real != *squeue ]] || echo 'CLUSTER: far'
exec env -u SBATCH_CLUSTERS "$real" "${words[@]}"
END
  done
  far() { PATH=$PWD/mocks:$PATH slurm_count 10 d --shards 2 -- --hold --oversubscribe "$@"; }
  far -M far
  SBATCH_CLUSTERS=far run -0 far
  [[ $output == *'submitted 0 of 2 shards, and 2 were queued'* ]]
  scancel "$(listed --format='%i %k %K' | awk '$3 == "1" { print $1 }')"
  run -0 far --clusters=far
  [[ $output == *'submitted 1 of 2 shards'* && $(listed | wc -l) == 3 ]]
  refuses 'name one cluster' far -Mfar,near
}

@test "an audit runs as a count does, on all the CPUs, and ends with a report" {
  # shellcheck disable=SC2016
  printf '#!/bin/sh\necho "$OMP_NUM_THREADS: $*" >>%q/calls\nexec %q "$@"\n' "$PWD" "$BUILD/nqueens" >nqueens
  chmod +x nqueens
  cp "$ROOT/scripts/slurm-count" .
  nqueens 10 --save d
  OMP_NUM_THREADS=1 ./slurm-count 10 d --shards 2 --audit a --sample 5
  eventually queue_is_empty
  grep -q 'Audits recounted 10 of' a/report.md
  grep -q '^2: audit --progress ' calls
  run -0 slurm_count 10 d --shards 2 --audit a --sample 5
  [[ $output == *'the audit is finished'* ]]
  refuses 'holds no count of N=11' slurm_count 11 d --shards 2 --audit a
  refuses "unknown option '--place'" slurm_count 10 d --shards 2 --audit b --place a1
  [[ ! -e b ]]

  alter d/* 70 8
  run -0 slurm_count 10 d --shards 2 --audit=a
  [[ $output == *'every task of 2 shards will take about '*' core-hours'*submitted* ]]
  eventually queue_is_empty
  grep -qF 'recount differs: 1 (task 70)' a/report.md
}

@test "a total that the journal no longer gives is written again" {
  nqueens 9 --save d
  echo 344 >d/total
  run -0 slurm_count 9 d --shards 2
  [[ $output != *finished* ]]
  eventually test -s d/total
  [[ $(<d/total) == 352 ]]
  run -0 slurm_count 9 d --shards 2
  [[ $output == *'the count is finished'* ]]
}

@test "a total goes once an audit disputes it, until the wrong side is dropped" {
  nqueens 13 --block diagonals --engine split --save d --machine first
  alter d/*.journal "$(records d | awk '$2 { print $1; exit }')" 24
  echo 2088 >d/total
  slurm_count 13 d --shards 2 --audit a --machine second
  eventually queue_is_empty
  [[ -s a/report.md && ! -e d/total ]]

  echo 2088 >d/total
  run slurm_count 13 d --shards 2 --block diagonals
  eventually queue_is_empty
  [[ $output != *'is finished'* && ! -e d/total ]]

  nqueens drop d --counted-by first
  slurm_count 13 d --shards 2 --block diagonals
  eventually queue_is_empty
  [[ $(<d/total) == 2080 ]]
}

@test "odd names and options reach the jobs as text" {
  # shellcheck disable=SC2016
  dir='a --help b $(touch ran) "%j'\''; *'
  slurm_count 8 "$dir" --shards=2 --engine=naive --memory '512 M'
  eventually queue_is_empty
  [[ $(<"$dir/total") == 92 && -s $dir/logs/merge.log && ! -e ran ]]
  prints naive jq -r .engine <(nqueens status "$dir" --json)
}

@test "the jobs count the board that was given" {
  printf '%s\n' Q....... ........{,,,,,,} >"it's a board"
  slurm_count 8 d --shards 2 --board "it's a board" --block e7
  eventually queue_is_empty
  [[ $(<d/total) == 3 ]]
}

@test "mistakes are refused before anything is submitted" {
  nqueens 8 --save d --shard 0/2
  refuses 'give N and DIR first' slurm_count 8 --shards 2
  refuses "from 1 to 1000000, not ''" slurm_count 8 d
  refuses "from 1 to 1000000, not '0'" slurm_count 8 d --shards 0
  refuses 'another board' slurm_count 9 d --shards 2
  refuses "unknown option '--fast'" slurm_count 8 d --shards 2 --fast
  refuses '--save is set by this script' slurm_count 8 d --shards 2 --save e
  refuses 'there are 3 shards, and --shards 2' slurm_count 8 d --shards 2 --shard 0/3
  refuses "such as 0-7,12/16, not '0,/2'" slurm_count 8 d --shard 0,/2
  refuses "a shard must be a whole number from 0 to 1, not '2'" slurm_count 8 d --shard 0,2/2
  refuses "the end of 3-1 must be" slurm_count 8 d --shard 3-1/4
  refuses 'DIR/total is the plain count' slurm_count 8 d --shards 2 --unique
  refuses "a file that the jobs can read, not '-'" slurm_count 8 d --shards 2 --board -
  refuses '--array=0-3 cannot go to sbatch' slurm_count 8 d --shards 2 -- --array=0-3
  run -4 slurm_count 8 d --shards 2 -- --partition=absent
  queue_is_empty
}

@test "a shard that asks for a GPU takes its share of the node, and counts on it" {
  for request in --gpus=1 '--gres gpu:1' '-G 1 --partition=percpu'; do
    read -ra words <<<"$request"
    slurm_count 10 "d${#words[@]}" --shards 2 -- --hold "${words[@]}"
    job=$(listed --format='%F %k' | awk '$2 == "0/2" { print $1; exit }')
    scontrol write batch_script "$job" - | grep -q 'count 10 --kernel gpu $'
    run -0 scontrol show job "$job"
    [[ $output == *CpusPerTres=gres:gpu:1* && $output == *OverSubscribe=OK* ]]
    [[ $output == *MinMemoryCPU=$((${#words[@]} == 3 ? 300 : 500))M* ]]
    cancel_jobs
  done

  # The cluster's GPUs are made up, so the device is named.
  slurm_count 10 d --shards 2 --kernel gpu:0 -- --gpus=1
  slurm_count 9 e --shards 1 --kernel gpu:0 -- --gpus=1 --cpus-per-gpu=2
  eventually queue_is_empty
  [[ $(<d/total) == 724 && $(<e/total) == 352 ]]
  nqueens status d --json | jq -e '.gpu_seconds_spent > 0'
}
