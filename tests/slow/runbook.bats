#!/usr/bin/env bats
# Rehearses the runbook in docs/long-counts.md at N=19, by running the page's own commands. Slurm and
# GNU parallel are real. The other machines are folders here, behind a stand-in for ssh.
# shellcheck disable=SC2154 # bats' run sets output
load ../cli/helpers
load ../cli/journals
load cluster

setup_file() { start_cluster "$BATS_FILE_TMPDIR"; }

teardown_file() { stop_cluster "$BATS_FILE_TMPDIR"; }

teardown() { cancel_jobs; }

# step WORDS: runs the page's block of commands that holds them, for N=19 in 16 shards.
step() {
  local commands
  commands=$(awk -v RS='```' -v words="$1" 'sub(/^sh\n/, "") && index($0, words)' \
    "$ROOT/docs/long-counts.md" | sed -E 's/\b(q?)30\b/\119/g; s/2000/16/g; s/1199/2/; s/1200/3/')
  [[ $commands ]] && bash -e -o pipefail -c "$commands"
}

# What nqueens does on the machine $MACHINE. "spot" is reclaimed during its second shard, disk and
# all, and the others wait for that. "node7" miscounts a task of every shard.
nqueens_on_machine() {
  local folder=$4 count=("$BUILD/nqueens" "$@" --machine "$MACHINE")
  if [[ $MACHINE == spot && -e ../spot-has-counted ]]; then
    "${count[@]}" &
    kill -KILL $! $PPID
    mv ../spot ../spot-is-gone
    return
  fi
  [[ $MACHINE == spot ]] || eventually test -e ../spot-is-gone
  "${count[@]}" && touch "../$MACHINE-has-counted" || return
  [[ $MACHINE != node7 ]] ||
    alter "$(grep -l '^[0-9]' "$folder"/*)" "$(records "$folder" | awk '$2 { print $1; exit }')" 64
}

# As ssh -o OPTION MACHINE -- COMMAND, which exits 255 if it loses the connection.
ssh_to_folder() {
  export MACHINE=$3 PATH=$MACHINES/bin:$PATH
  cd "$MACHINES/$MACHINE" && sh -c "${*:5}" || return 255
}

# as_program FUNCTION FILE
as_program() {
  {
    echo '#!/usr/bin/env bash'
    declare -f "$1" eventually records alter forged crc32
    echo "$1 \"\$@\""
  } >"$2"
  chmod +x "$2"
}

set_up_machines() {
  export BUILD HOME=$PWD MACHINES=$PWD/machines PATH=$PWD/bin:$PATH
  mkdir -p bin machines/{bin,desk,spot,node7}
  printf '%s\n' desk spot node7 >hosts
  as_program nqueens_on_machine machines/bin/nqueens
  as_program ssh_to_folder bin/ssh
  [[ $(type -P ssh) == "$PWD/bin/ssh" ]]
  cp "$BUILD/nqueens" bin
  cp "$ROOT/scripts/slurm-count" bin/nqueens-slurm-count
}

@test "the runbook gives the right total, though one machine dies and one miscounts" {
  set_up_machines
  run -0 step 'nqueens estimate'
  [[ $output == *core-hours*memory*shards* ]]

  step 'nqueens-slurm-count'
  step 'parallel'
  eventually queue_is_empty
  [[ -e machines/spot-is-gone ]]
  run -0 step $'--shards 2000\n'
  [[ $output == *100.00%* && $output == *desk* && $output == *node7* && $output == *spot* ]]

  run -1 step 'nqueens audit'
  prints node7 jq -r '.machines[] | select(.differing > 0) | .name' \
    <(nqueens report q19* --names --json)
  run -1 --separate-stderr step 'nqueens merge'
  [[ -z $output ]]

  sed -i /node7/d hosts
  step 'nqueens drop'
  step 'parallel'
  step 'nqueens audit'
  nqueens count 19 --save q19-again --machine elsewhere
  prints 4968057848 step 'nqueens merge'
  grep -q 4968057848 <(tr -d , <report.md)
  prints true jq '.confirmed_fraction == 1' <(nqueens report q19* --json)
}
