#!/usr/bin/env bats
# The two promises, against builds of past releases from the git history: programs that were written
# for 1.1.0 or 1.2.0 keep working, and whatever any release saved opens whole.
# shellcheck disable=SC2030,SC2031 # bats runs each test in a subshell
load ../cli/helpers
load ../cli/journals

FIRST=$BUILD/release-1.0.0  # journal format 1
SECOND=$BUILD/release-1.1.0 # journal format 2
LAST=$BUILD/release-1.2.0

# build_release FOLDER COMMIT TARGET
build_release() {
  if [[ ! -d $1 ]]; then
    git -C "$ROOT" archive --output="$BATS_FILE_TMPDIR/release.tar" "$2"
    tar -xf "$BATS_FILE_TMPDIR/release.tar" --one-top-level="$1"
  fi
  env -u MAKEFLAGS make -C "$1" -j2 BUILD=build CFLAGS=-O1 "$3"
}

setup_file() {
  build_release "$FIRST" 2e93a7e build/nqueens
  build_release "$SECOND" a369369 all
  build_release "$LAST" aaa1061 all
}

# caller_prints_the_same RELEASE [FLAG]
caller_prints_the_same() {
  cc -I"$1/src" "${@:2}" "$ROOT/tests/release/caller.c" -L"$1/build" -lnqueens -o caller
  functions() { nm -D -j "$@" | grep ^nq_ | sort; }
  diff <(functions --defined-only "$1/build/libnqueens.so") <(functions --undefined-only caller)

  mkdir before after
  (cd before && LD_LIBRARY_PATH=$1/build ../caller >output)
  grep -qx '0: 365596, check 1' before/output
  LD_LIBRARY_PATH=$BUILD ldd caller | grep -qF "$BUILD/libnqueens.so.1"
  (cd after && LD_LIBRARY_PATH=$BUILD ../caller >output)
  diff before/output after/output
}

@test "a program built against 1.1.0 prints the same with this library" {
  caller_prints_the_same "$SECOND" -DBEFORE_1_2
}

@test "and so does one built against 1.2.0" {
  caller_prints_the_same "$LAST"
}

@test "that program still compiles without a warning" {
  cc -std=c99 -Wall -Wextra -Wpedantic -Werror -I"$ROOT/src" -c "$ROOT/tests/release/caller.c"
}

stable() { jq -nRr -f "$ROOT/tests/release/stable.jq"; }

# lacks BEFORE AFTER: prints the facts that have been lost.
lacks() { comm -23 <(sort "$1") <(sort "$2"); }

# transcript FOLDER: the facts of each command line, with the programs that are in that folder.
transcript() (
  cd "$(mktemp -dp .)" && cp -r "$LAST/tests/boards" "$LAST/docs/maze.txt" . || return
  local number=0 line words program status
  while read -r line; do
    read -ra words <<<"${line#\~}"
    program=$1/nqueens status=0 number=$((number + 1))
    if [[ ${words[0]} == textbook ]]; then program+=-textbook words=("${words[@]:1}"); fi
    "$program" "${words[@]}" >output 2>/dev/null </dev/null || status=$?
    { echo "exit $status" && if [[ $line != '~'* ]]; then stable <output; fi; } |
      sed "s|^|$number: $line: |"
  done < <(grep -v '^#' "$ROOT/tests/release/command_lines")
)

@test "command lines give the same standard output and exit statuses" {
  transcript "$LAST/build" >before
  transcript "$BUILD" >after
  prints 'exit 0 exit 2 exit 3 exit 4' xargs < <(grep -o 'exit [0234]$' before | sort -u)
  grep -q ': 10 --json: line 0.count = "724"$' before
  prints '' lacks before after
}

@test "those lines use every command and option of the release" {
  for command in $("$LAST/build/nqueens" --help | listed_under Commands); do
    echo "$command" && "$LAST/build/nqueens" "$command" --help | listed_under Options
  done | sort -u >words
  grep -qx -- --job-hours words
  tr ' ' '\n' <"$ROOT/tests/release/command_lines" >used
  prints '' lacks words used
}

# half_written_journals_open RELEASE [CASE...]: a case is a scheme, and the arguments that give it.
half_written_journals_open() {
  local released=$1/build/nqueens
  while read -ra words; do
    scheme=${words[0]} count=("${words[@]:1}")
    rm -rf d
    "$released" "${count[@]}" --save d --shard 0/2
    printf '1 2' >>"$(echo d/*)" # as after a power cut
    cp -r d "before-$scheme"
    figures='[.n, .engine, .scheme, .tasks, .tasks_done, .damaged_lines, .unfinished_shards]'
    prints "$("$released" status d --shards 4 --json | jq -c "$figures")" \
      jq -c "$figures" <(nqueens status d --shards 4 --json)
    run -3 nqueens merge d

    total=$("$released" "${count[@]}")
    prints "$total" nqueens "${count[@]}" --save d
    prints "$total" nqueens merge d
    prints "$scheme" jq -r .scheme <(nqueens status d --json)
    tasks=$(nqueens status d --json | jq .tasks)
    run -0 nqueens audit d --sample all
    [[ $output == *"recounted   $tasks of $tasks "* && $(records d | grep -c ' .* .* ') == "$tasks" ]]
    for file in "before-$scheme"/*; do cmp "$file" "d/${file##*/}"; done
    rm -r "before-$scheme"
  done < <(printf '%s\n' "${@:2}" 'frames-1 11' 'prefix-1 10 --engine vector --block a1' \
    'prefix-1 9 --engine naive' 'prefix-1 8 --engine permutation' \
    'mirrored-prefix-1 10 --engine bitboard' 'tightest-1 10 --engine tight')
}

@test "a journal that 1.0.0 left half written resumes, merges and audits" {
  half_written_journals_open "$FIRST" 'split-1 14' 'split-1 15' \
    'split-1 13 --engine split --place c2 --block a1'
}

@test "and so do those of 1.1.0 and 1.2.0" {
  for release in "$SECOND" "$LAST"; do
    half_written_journals_open "$release" 'split-2 14' 'split-2 15' 'split-1 14 --scheme split-1' \
      'split-2 13 --engine split --place c2 --block a1'
  done
}

# same_report RELEASE FOLDER...
same_report() {
  "$1/build/nqueens" report "${@:2}" --json | stable >before
  nqueens report "${@:2}" --json | stable >after
  grep -q tasks_done before
  prints '' lacks before after
}

# audited_folder_opens RELEASE
audited_folder_opens() {
  local released=$1/build/nqueens
  "$FIRST/build/nqueens" 14 --save d --shard 0/3
  "$released" 14 --save d --shard 1/3 --machine 'node 1'
  "$released" 14 --save d --shard 2/3 --machine faulty
  "$released" audit d --sample 20 --seed 1 --save a --machine auditor
  "$released" audit d --sample all --shard 1/3 --save a --machine doubted
  same_report "$1" d a
  "$released" drop d --counted-by faulty
  "$released" drop d a --counted-by doubted
  same_report "$1" d a
  grep -q 'dropped_machines.*faulty' after
  run -3 nqueens merge d

  prints 365596 nqueens 14 --save d
  earlier=$("$released" report d a --json | jq .audited_tasks)
  nqueens audit d --sample all --save a --json >findings
  jq -e --argjson earlier "$earlier" '.earlier == $earlier and $earlier > 0 and
    .recounted == .tasks_done and .differing == 0' findings
}

@test "a folder of 1.0.0 and 1.1.0, with a saved audit and a dropped machine, opens whole and resumes" {
  audited_folder_opens "$SECOND"
}

@test "and so does one of 1.0.0 and 1.2.0" {
  audited_folder_opens "$LAST"
}

@test "a table that a release left half saved resumes" {
  for release in "$SECOND" "$LAST"; do
    rm -rf t
    run -0 "$release/build/nqueens" table 9 --save t --shard 0/2
    prints "$("$release/build/nqueens" table 9)" nqueens table 9 --save t
  done
}

@test "1.2.0 reads what a CPU saves now, and refuses what a GPU saves without changing it" {
  nqueens 14 --save d
  prints 365596 "$LAST/build/nqueens" merge d
  cp -r "$ROOT/tests/journals/split-2-gpu" g
  run -2 "$LAST/build/nqueens" 12 --save g
  diff -r "$ROOT/tests/journals/split-2-gpu" g
}
