# What the bats tests share. Each test runs in an empty folder of its own.
# shellcheck disable=SC2154 # bats' run sets output, stderr and stderr_lines
if declare -F bats_require_minimum_version >/dev/null; then
  bats_require_minimum_version 1.7.0
else
  load ../cli/old_bats
fi

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
BUILD=${BUILD:-$ROOT/build}
PATH=$BUILD:$PATH
unset OMP_NUM_THREADS

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# prints EXPECTED COMMAND...: it succeeds, with exactly that on standard output.
prints() {
  run -0 --separate-stderr "${@:2}"
  [[ $output == "$1" ]]
}

# fails_with STATUS TEXT COMMAND...: nothing on standard output, and one line that holds TEXT.
fails_with() {
  run "-$1" --separate-stderr "${@:3}"
  [[ -z $output && ${#stderr_lines[@]} == 1 && $stderr == *"$2"* ]]
}

# refuses TEXT COMMAND...: bad usage or input.
refuses() { fails_with 2 "$@"; }

# listed_under HEADING: the first word of each entry in that part of the help on standard input.
listed_under() { sed -n "/^$1:/,/^\$/s/^  \(-., \)\?\([^ ]\+\).*/\2/p"; }
