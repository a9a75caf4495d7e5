#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers
load journals

teardown() { [[ -z ${counter:-} ]] || kill -KILL "$counter" 2>/dev/null || true; }

@test "every engine saves, and a finished count is printed without counting" {
  for engine in $(engines); do
    prints 92 nqueens 8 --engine "$engine" --save "new/$engine"
    cp -r "new/$engine" before
    nqueens 8 --save "new/$engine" --json --memory 1 >out
    prints "92 $engine 0" jq -r '"\(.count) \(.engine) \(.threads)"' out
    diff -r before "new/$engine"
    rm -r before
  done
  [[ -n $engine ]]
}

@test "a board with queens and blocks is saved, merged and audited" {
  for engine in $(engines); do
    nqueens 8 --place a8 --block e7 --engine "$engine" --save "$engine" --shard 1/2
    prints 3 nqueens 8 --block e7 --place a8 --save "$engine"
    prints 3 nqueens merge "$engine"
    nqueens audit "$engine"
  done
  refuses 'its queens or blocks differ' nqueens 8 --place a8 --save "$engine"
}

@test "boards with one task or none are saved too" {
  for n in 1 2 3; do
    prints $((n == 1)) nqueens $n --save $n
    prints $((n == 1)) nqueens merge $n
  done
}

@test "a resume may change the threads, the kernel and K, and repeats no task" {
  prints '' nqueens 10 --engine vector --save d --shard 1/3 --threads 1 --kernel portable
  prints '' nqueens 10 --save d --shard 2/7 --threads 3
  prints 724 nqueens 10 --save d
  [[ $(records d | wc -l) == $(nqueens status d --json | jq .tasks) ]]
}

@test "a list of shards is those shards and no others, in a count, a table and an audit" {
  unfinished() { nqueens status "$1" --shards 16 | sed -n 's/^unfinished.*: //p'; }
  prints '' nqueens 10 --engine vector --save d --shard 12,0-7,3/16 --time
  [[ $stderr == *'9 of 16 shards are finished'* ]]
  prints 8-11,13-15 unfinished d
  listed=$(records d | wc -l)
  nqueens 10 --save d --shard "$(unfinished d)/16"
  prints 724 nqueens merge d
  prints "$listed" jq .recounted <(nqueens audit d --shard 0-7,12/16 --sample all --json)
  nqueens table 10 --engine vector --row 10 --save t --shard 1-14/16
  prints 0,15 unfinished t/row-0-column-0
}

@test "SIGKILL loses no task that had reached the file" {
  nqueens 16 --engine vector --threads 1 --save d &
  counter=$!
  eventually has_records d
  kill -KILL $counter
  wait $counter || true
  run -3 nqueens merge d
  prints 14772512 nqueens 16 --save d
  [[ -z $(records d | cut -d' ' -f1 | sort | uniq -d) ]]
}

@test "a signal that was inherited as ignored stays so" {
  for signal in INT TERM USR1; do
    (trap '' $signal && exec nqueens 16 --engine vector --kernel portable --threads 1 --save $signal >out) &
    eventually has_records $signal
    kill -$signal $!
    wait $!
    [[ $(<out) == 14772512 ]]
  done
}

@test "a standard input that is closed does not pass for an empty one" {
  refuses 'Bad file descriptor' bash -c 'exec nqueens check - <&-'
}

@test "a standard error that is closed, or has no reader, ends no count and enters no journal" {
  mkfifo pipe
  # shellcheck disable=SC2094 # The pipe is opened for reading only so that opening it to write returns.
  exec {both}<>pipe {unread}>pipe {both}<&-
  nqueens 8 --save d --time >total 2>&"$unread"
  [[ $(<total) == 92 ]]
  run -141 bash -c "exec env --default-signal nqueens 8 >&$unread"
  nqueens 17 --engine vector --kernel portable --threads 1 --shard 0/3 --save e --progress 2>&-
  prints 0 jq .damaged_lines <(nqueens status e --json)
}

@test "SIGINT, SIGTERM and SIGUSR1 save and exit 3" {
  for signal in INT TERM USR1; do
    env --default-signal nqueens 18 --engine vector --threads 1 --save $signal >out 2>err &
    counter=$!
    eventually has_records $signal
    kill -$signal $counter
    status=0
    wait $counter || status=$?
    [[ $status == 3 && ! -s out && $(<err) == *'the same command resumes' ]]
    prints 0 jq .damaged_lines <(nqueens status $signal --json)
  done
}

@test "two processes on one shard do no harm" {
  nqueens 13 --save d --shard 0/2 &
  counter=$!
  nqueens 13 --save d --shard 0/2
  wait $counter
  prints 73712 nqueens 13 --save d
}

@test "the time left after a resume draws on the saved times" {
  nqueens 21 --engine vector --save d --prepare
  file=(d/*)
  record=$(forged "${file[0]}" '0 0 1000000000000000')
  echo "$record" >>"${file[0]}"
  run -3 timeout --preserve-status 1.6 nqueens 21 --save d --threads 1 --progress
  [[ ${lines[0]} == *' years left' ]]
}

@test "another board, engine, scheme or format is refused, and left untouched" {
  nqueens 8 --engine vector --save d --shard 0/2
  cp -r d before
  refuses 'another board: N=8, not N=9' nqueens 9 --save d
  refuses 'of the vector engine, not of naive' nqueens 8 --save d --engine naive
  diff -r before d

  refuses_header() {
    cp before/* d
    rewrite_header d/* "$1"
    cp d/* altered
    refuses "$2" nqueens 8 --save d
    refuses "${3:-$2}" nqueens merge before d
    cmp altered d/*
  }
  refuses_header 's/journal 2/journal 4/' 'format version 4'
  refuses_header 's/=empty/=ff,ff,ff,ff,ff,ff,ff,fe/' 'its queens or blocks differ'
  refuses_header 's/frames-1/frames-9/' 'another scheme: frames-9, not frames-1; give every shard the same --scheme'
  refuses 'does not have its tasks (engine vector, scheme frames-9' nqueens merge d
  refuses_header 's/=vector/=warp/' 'of the warp engine'
  refuses 'does not have its tasks (engine warp' nqueens status d
}

@test "a damaged line is named, and its task counted again" {
  nqueens 8 --save d
  sed -i '3s/ / 1/' d/*
  prints 92 nqueens 8 --save d
  [[ $stderr == 'nqueens: d/shard-0-of-1-'*'.journal:3: ignoring a torn or corrupt line' ]]
}

@test "a folder that cannot be written exits 4, at the start if it can" {
  touch file
  fails_with 4 'cannot save to file/d: Not a directory' nqueens 32 --save file/d
  fails_with 4 'cannot save to d: No space left' "$BUILD/tests/faults/failing_sync" 32 --save d
  [[ -z $(ls d) ]]

  run -4 bash -c 'ulimit -f 1; nqueens 12 --engine vector --save d'
  [[ $output == 'nqueens: cannot save to d/'*': File too large' ]]
  prints 14200 nqueens 12 --save d
}

@test "a count syncs as it goes, and stops if that fails" {
  GOOD_SYNCS=1 fails_with 4 '.journal: No space left on device' \
    timeout 20 "$BUILD/tests/faults/failing_sync" 20 --engine vector --threads 1 --save d
}

@test "a run whose file is removed or replaced exits 4, stopped or not" {
  remove() { rm -r d; }
  replace() { cp d/* copy && mv copy d/*; }
  shorten() { truncate -s 10 d/*; }
  for case in remove: replace:TERM shorten:TERM; do
    rm -rf d
    nqueens 20 --engine vector --threads 1 --save d --shard 0/2 2>err &
    counter=$!
    eventually has_records d
    "${case%:*}"
    [[ -z ${case#*:} ]] || kill -TERM $counter
    status=0
    wait $counter || status=$?
    [[ $status == 4 && $(<err) == *'.journal: it was removed or replaced'* && $(<err) != *resumes* ]]
  done
}

@test "a line past the limit is damage" {
  nqueens 8 --save d
  { head -1 d/* && printf '%s%65536s\n' "$(records d | head -1)" ''; } >long
  mv long d/long.journal
  truncate -s 1M d/zeros.journal
  prints 92 nqueens merge d
  [[ $stderr == *'long.journal:2: ignoring'*'zeros.journal:1: ignoring'* ]]
}

@test "a tilde that the shell left is the home folder" {
  export HOME=$PWD/home
  prints 92 nqueens 8 --save=~/q --machine=~
  [[ $(head -1 home/q/*.journal) == *' machine=~ '* ]]
  prints 92 nqueens merge \~/q
  folder=~root/no-such-folder
  run ! nqueens merge \~root/no-such-folder
  [[ $output == *"cannot read $folder"* ]]
  nqueens 8 --save=~no-such-user
  [[ -d ./~no-such-user && ! -e ./~ ]]
}

@test "a wrong total exits 1 when it is saved too" {
  nqueens 8 --engine naive --save d
  alter d/* 0 1
  run -1 nqueens 8 --save d
  [[ $output == *MISMATCH* ]]
}

@test "bad uses of --save and --shard get one line, and make no folder" {
  refuses '--shard needs --save DIR' nqueens 8 --shard 0/2
  refuses '--prepare needs --save DIR' nqueens 8 --prepare
  refuses 'needs the name of a folder' nqueens 8 --save ''
  refuses "one N, not the range '4..8'" nqueens 4..8 --save d
  refuses "must be I/K, such as 0/16 or 0-7,12/16, not '3'" nqueens 8 --save d --shard 3
  refuses "from 0 to 3, not '4'" nqueens 8 --save d --shard 0,2-4/4
  refuses "from 0 to 3, not ''" nqueens 8 --save d --shard 0,,1/4
  refuses "from 0 to 3, not '1-'" nqueens 8 --save d --shard 1-/4
  refuses 'the range 3-1 in --shard runs backwards' nqueens 8 --save d --shard 3-1/4
  refuses "I in --shard I/K must be a whole number from 0 to 3, not '4'" nqueens 8 --save d --shard 4/4
  refuses "from 0 to 3, not '-1'" nqueens 8 --save d --shard -1/4
  refuses "K in --shard I/K must be a whole number from 1 to 1000000, not '0'" \
    nqueens 8 --save d --shard 0/0
  [[ ! -e d ]]
}

# Each folder holds part of a count, and unless the rest would take too long, a file `count`: the
# total, then the command's arguments.
@test "journals of earlier releases recount to the same lines, and resume" {
  for sample in "$ROOT"/tests/journals/*/; do
    rm -rf d && cp -r "$sample" d
    nqueens audit d --sample all
    run -3 nqueens merge d
    [[ -e d/count ]] || continue
    read -ra words <d/count
    prints "${words[0]}" nqueens count "${words[@]:1}" --save d
    [[ -z $stderr ]]
  done
  [[ -d $sample ]]
}
