# What `make test` uses of bats 1.7, for the bats 1.2 of Ubuntu 22.04.
# shellcheck disable=SC2034 # the tests read the variables

BATS_TEST_TMPDIR=$(mktemp -d "$BATS_RUN_TMPDIR/test-XXXXXX")

# run [-STATUS] [--separate-stderr] COMMAND...
run() {
  local expected='' errors='' options=$-
  for (( ; ; )); do
    case $1 in
    -[0-9]*) expected=${1#-} ;;
    --separate-stderr) errors=$(mktemp "$BATS_RUN_TMPDIR/stderr-XXXXXX") ;;
    *) break ;;
    esac
    shift
  done
  set +eET
  if [[ $errors ]]; then output=$("$@" 2>"$errors"); else output=$("$@" 2>&1); fi
  status=$?
  IFS=$'\n' read -d '' -ra lines <<<"$output"
  if [[ $errors ]]; then
    stderr=$(<"$errors")
    IFS=$'\n' read -d '' -ra stderr_lines <<<"$stderr"
  fi
  set "-$options"
  [[ -z $expected || $status == "$expected" ]]
}
