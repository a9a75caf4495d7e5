#!/usr/bin/env bats
# scripts/ssh-count
# shellcheck disable=SC2154,SC2016 # bats' run sets stderr, and some words must not be expanded
load ../cli/helpers
load ../cli/journals
load hosts

ssh_count() { nqueens-ssh-count "$@" --hosts hosts; }

left_behind() { find machines -name '*.journal'; }

@test "every shard comes home, past a chatty shell and nine dead hosts, and no copy is left" {
  set_up_machines desk attic
  { seq -f 'dead%g' 9 && printf '\n# ours\ndesk\r\n attic # cold\n'; } >hosts
  mkdir -m 750 d
  ssh_count 12 d --shards 8
  prints 14200 nqueens merge d
  prints '[0,["attic","desk"]]' jq -c '[.damaged_lines, [.machines[].name]]' <(nqueens status d --json)
  [[ -z $(left_behind) && $(stat -c %a d) == 750 && -z $(find d -name '.?*') ]]
  fails_with 0 'the shards are finished' ssh_count 12 d --shards 8
}

@test "a cut connection loses nothing, and no record comes home twice" {
  set_up_machines cut
  run -0 ssh_count 12 d --shards 1
  [[ $output == *'cut did not finish shard 0'*'shard 0 is home from cut'* ]]
  prints 14200 nqueens merge d
  prints '[0,0,1]' jq -c '[.damaged_lines, .machines[0].repeats, .fraction]' <(nqueens status d --json)
  [[ $(grep -ho ' run=[^ ]*' d/*-cut-* | sort -u | wc -l) == 1 ]]
}

@test "a machine keeps its copy if the home folder cannot take it" {
  set_up_machines desk
  printf '#!/bin/sh\nexit 1\n' >bin/sync && chmod +x bin/sync
  run -3 ssh_count 8 d --shards 1
  [[ $(left_behind) ]]
  rm bin/sync
  ssh_count 8 d --shards 1
  prints 92 nqueens merge d
}

@test "a failed check names its machine, ends its work, and outlasts the run" {
  set_up_machines faulty desk
  for _ in first second; do
    run -1 ssh_count 12 d --shards 4
    [[ $output == *'faulty FAILED A CHECK'*"nqueens drop 'd' '--counted-by=faulty'"* ]]
  done
  grep -q 'on purpose' d/failed/faulty
  [[ $(echo d/logs/*faulty*) == d/logs/shard-0-of-4-faulty.log ]]
  rm d/failed/faulty
  ssh_count 12 d --shards 4
}

@test "the drops go out with each shard, so that a mended machine's work counts" {
  set_up_machines desk
  ssh_count 10 d --shards 2
  nqueens drop d --counted-by desk
  ssh_count 10 d --shards 2
  prints 724 nqueens merge d
}

@test "with no machine that answers, it ends with status 3" {
  set_up_machines desk
  echo dead >hosts
  run -3 ssh_count 8 d --shards 2
  [[ $output == *'no route to dead'*'no machine could finish the last 2'* ]]
}

@test "a signal stops the machines' counts, and another machine goes on from what they finished" {
  set_up_machines desk attic
  echo desk >hosts
  count=(19 d --shards 1 --engine vector --kernel portable --threads 1 --hosts hosts)
  saved_on() { nqueens status "$@" --json | jq -e '.tasks_done | select(. > 0)'; }
  stop_once_begun() {
    nqueens-ssh-count "${count[@]}" 3>&- &
    has_begun() { grep -qrs '^[0-9]' --include 'shard-*.journal' "machines/$1"; }
    eventually has_begun "$1"
    kill $!
    status=0 && wait $! || status=$?
    [[ $status == 3 && -z $(pgrep -f "nqueens count 19 .*--machine=$1") ]]
  }
  stop_once_begun desk
  by_desk=$(saved_on machines/desk/.nqueens/*/*)
  prints "$by_desk" saved_on d

  echo attic >hosts
  stop_once_begun attic
  prints "[[\"attic\",0],[\"desk\",0]]" jq -c '[.machines[] | [.name, .repeats]]' <(nqueens status d --json)
  (($(saved_on d) > by_desk))
}

@test "a list of shards, a board file and odd words reach the machines as they were given" {
  set_up_machines desk
  printf '%s\n' "# it's \$(touch ran)" Q....... ........{,,,,,,} >"a 'board'"
  nqueens 8 --board "a 'board'" --engine split --save 'd $(touch ran)' --prepare
  ssh_count 8 'd $(touch ran)' --shard 0,2-3/5 --board "a 'board'" --memory '512 M'
  prints '["split",[1,4]]' jq -c '[.engine, .unfinished_shards]' <(nqueens status d\ * --shards 5 --json)
  [[ -z $(find . -name ran) ]]
}

@test "mistakes are refused before any machine is called" {
  set_up_machines desk
  refuses 'give --shards K' ssh_count 8 d
  refuses '--hosts needs a file' nqueens-ssh-count 8 d --shards 2
  refuses '--machine is set by this script' ssh_count 8 d --shards 2 --machine a
  refuses "unknown engine 'warp'" ssh_count 8 d --shards 2 --engine warp
  echo '-oProxyCommand=x' >hosts
  refuses 'hosts:1: give a host' ssh_count 8 d --shards 2
  [[ -z $(ls -A machines/desk) ]]
}
