#!/usr/bin/env bats
# Rehearses the count on many machines in docs/long-counts.md at N=19, by running the page's own
# commands. Slurm is real, and hosts.bash has the other machines.
# shellcheck disable=SC2154 # bats' run sets output
load ../cli/helpers
load ../cli/journals
load cluster
load hosts

setup_file() { start_cluster "$BATS_FILE_TMPDIR"; }

teardown_file() { stop_cluster "$BATS_FILE_TMPDIR"; }

teardown() { cancel_jobs; }

# step WORDS: runs the page's block of commands that holds them, for N=19 in 16 shards.
step() {
  local commands
  commands=$(awk -v RS='```' -v words="$1" 'sub(/^sh\n/, "") && index($0, words)' \
    "$ROOT/docs/long-counts.md" | sed -E 's/\b(q?)30\b/\119/g; s/2000/16/g; s/1199/2/; s/1200/3/; s/1999/15/')
  [[ $commands ]] && bash -e -o pipefail -c "$commands"
}

@test "the runbook gives the right total, though one connection is cut and one miscounts" {
  set_up_machines desk cut node7
  run -0 step 'nqueens estimate 30'
  [[ $output == *core-hours*memory*shards* ]]

  step '--shard 0-1199'
  step '--shard 1200-1999'
  eventually queue_is_empty
  [[ -e machines/was-cut ]]
  run -0 step 'nqueens status q30'
  [[ $output == *100.00%* && $output == *desk* && $output == *node7* && $output == *cut* ]]

  run -1 step 'nqueens audit q30'
  prints node7 jq -r '.machines[] | select(.differing > 0) | .name' \
    <(nqueens report q19* --names --json)
  run -1 --separate-stderr step 'nqueens merge q30'
  [[ -z $output ]]

  sed -i /node7/d hosts
  step 'nqueens drop q30'
  step '--shard 1200-1999'
  step 'nqueens audit q30'
  nqueens count 19 --save q19-again --machine elsewhere
  prints 4968057848 step 'nqueens merge q30'
  grep -q 4968057848 <(tr -d , <report.md)
  prints true jq '.confirmed_fraction == 1' <(nqueens report q19* --json)
}
