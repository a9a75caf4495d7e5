# Other machines for scripts/ssh-count. Each is a folder here, behind a stand-in for ssh, and its name
# says how it behaves. Every one has a shell that talks before and after the command.

# What nqueens does on the machine $MACHINE.
nqueens_on_machine() {
  case $MACHINE in
  faulty) echo 'nqueens: CHECK FAILED: on purpose' >&2 && return 1 ;;
  node7) # miscounts a task of every shard
    "$BUILD/nqueens" "$@" || return
    alter "$(grep -l '^[0-9]' ./*.journal)" "$(records . | awk '$2 { print $1; exit }')" 64
    ;;
  *) exec "$BUILD/nqueens" "$@" ;;
  esac
}

# As ssh OPTION... MACHINE -- COMMAND, which exits 255 if it has no connection. "cut" loses its first
# connection in the middle of a record.
ssh_to_folder() {
  while [[ $1 == -o ]]; do shift 2; done
  export MACHINE=$1 PATH=$MACHINES/bin:$PATH
  cd "$MACHINES/$MACHINE" 2>/dev/null || { echo "ssh: no route to $MACHINE" >&2 && return 255; }
  printf 'Welcome to %s\n12 new mails' "$MACHINE"
  if [[ $MACHINE == cut && ! -e ../was-cut ]]; then
    sh -c "${*:3}" >../was-cut
    head -c -100 ../was-cut
    return 255
  fi
  sh -c "${*:3}"
  echo 'Goodbye'
}

# as_program FUNCTION FILE
as_program() {
  {
    echo '#!/usr/bin/env bash'
    declare -f "$1" records alter forged crc32
    echo "$1 \"\$@\""
  } >"$2"
  chmod +x "$2"
}

# set_up_machines NAME...: they are the file `hosts`, and the two scripts are on the PATH.
set_up_machines() {
  export BUILD MACHINES=$PWD/machines PATH=$PWD/bin:$PATH
  mkdir -p bin machines/bin "${@/#/machines/}"
  printf '%s\n' "$@" >hosts
  as_program nqueens_on_machine machines/bin/nqueens
  as_program ssh_to_folder bin/ssh
  [[ $(type -P ssh) == "$PWD/bin/ssh" ]]
  cp "$BUILD/nqueens" bin
  for script in slurm-count ssh-count; do cp "$ROOT/scripts/$script" "bin/nqueens-$script"; done
}
