#!/usr/bin/env bats
# The two promises to the users of release 1.0.0, against a build of it from the git history: their
# programs keep working, and their journals open.
# shellcheck disable=SC2154 # bats' run sets stderr
load ../cli/helpers
load ../cli/journals

RELEASE=$BUILD/release-1.0.0

setup_file() {
  if [[ ! -d $RELEASE ]]; then
    git -C "$ROOT" archive --output="$BATS_FILE_TMPDIR/release.tar" 2e93a7e
    tar -xf "$BATS_FILE_TMPDIR/release.tar" --one-top-level="$RELEASE"
  fi
  env -u MAKEFLAGS make -C "$RELEASE" -j2 BUILD=build CFLAGS=-O1 build/nqueens build/libnqueens.so
}

released() { "$RELEASE/build/nqueens" "$@"; }

# Where the release picks avx2, the fastest kernel may now be one that it lacks.
without_new_kernel() { sed s/avx512bw/avx2/; }

@test "a program built against the release prints the same with this library" {
  cc -I"$RELEASE/src" "$ROOT/tests/release/caller.c" -L"$RELEASE/build" -lnqueens -o caller
  LD_LIBRARY_PATH=$RELEASE/build ./caller >before
  grep -q '^0 (success): 365596, check 1' before
  LD_LIBRARY_PATH=$BUILD ldd caller | grep -qF "$BUILD/libnqueens.so.1"
  LD_LIBRARY_PATH=$BUILD ./caller | without_new_kernel >after
  diff before after
}

@test "that program still compiles without a warning" {
  cc -std=c99 -Wall -Wextra -Wpedantic -Werror -I"$ROOT/src" -c "$ROOT/tests/release/caller.c"
}

# transcript COMMAND: standard output and the exit status for each command line, without the times,
# the kernel that an audit picks, and the boards that JSON objects have named since the release.
transcript() (
  mkdir "$1" && cd "$1" && cp -r "$RELEASE/tests/boards" . || return
  while read -ra words; do
    echo "> ${words[*]}"
    "$1" "${words[@]}" 2>/dev/null </dev/null | without_new_kernel |
      sed -E 's/("seconds":)[0-9.]+/\1/; s/,"board":[^]]*]//; /^route/s/, kernel .*//'
    echo "exit ${PIPESTATUS[0]}"
  done <"$ROOT/tests/release/command_lines"
)

@test "command lines give the same standard output and exit statuses" {
  transcript released >before
  transcript nqueens >after
  prints 'exit 0 exit 2 exit 3 exit 4' xargs < <(grep -x 'exit [0234]' before | sort -u)
  diff before after
}

@test "a journal that the release left half written resumes, merges and audits" {
  while read -ra words; do
    scheme=${words[0]} count=("${words[@]:1}")
    rm -rf d
    released "${count[@]}" --save d --shard 0/2
    printf '1 2' >>"$(echo d/*)" # as after a power cut
    cp -r d "before-$scheme"
    figures='[.n, .engine, .scheme, .tasks, .tasks_done, .damaged_lines, .unfinished_shards]'
    prints "$(released status d --shards 4 --json | jq -c "$figures")" \
      jq -c "$figures" <(nqueens status d --shards 4 --json)
    run -3 nqueens merge d

    total=$(released "${count[@]}")
    prints "$total" nqueens "${count[@]}" --save d
    prints "$total" nqueens merge d
    prints "$scheme" jq -r .scheme <(nqueens status d --json)
    tasks=$(nqueens status d --json | jq .tasks)
    run -0 nqueens audit d --sample all
    [[ $output == *"recounted   $tasks of $tasks "* && $(records d | grep -c ' .* .* ') == "$tasks" ]]
    for file in "before-$scheme"/*; do cmp "$file" "d/${file##*/}"; done
    rm -r "before-$scheme"
  done <<'END'
split-1 14
split-1 15
split-1 13 --engine split --place c2 --block a1
frames-1 11
prefix-1 10 --engine vector --block a1
prefix-1 9 --engine naive
prefix-1 8 --engine permutation
mirrored-prefix-1 10 --engine bitboard
tightest-1 10 --engine tight
END
}
