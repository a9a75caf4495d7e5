#!/usr/bin/env bats
# scripts/make/check-includes, on made-up sources.
load helpers

# plant FILE HEADER...
plant() {
  mkdir -p "src/${1%/*}"
  printf '#include "%s"\n' "${@:2}" >"src/$1"
}

check() { "$ROOT/scripts/make/check-includes" src; }

@test "includes that point down the floors pass" {
  plant core/a.c core/a.h util/a.h nqueens.h
  plant split/a.c split/window/a.h core/a.h
  plant split/window/a.c split/join/a.h split/scheme/a.h
  plant split/join/a.c split/placements/a.h simd/a.h
  plant api/a.c split/a.h journal/a.h
  plant cli/a.c formats/a.h nqueens.h util/a.h
  plant audit/a.c journal/a.h sampling/a.h
  plant cli/bench/a.c api/a.h core/a.h
  prints '' check
}

@test "an include that points up, across or past the public header is named" {
  while read -r file header; do
    plant "$file" "$header"
    fails_with 1 "$file includes $header: " check
    rm -r src
  done <<'END'
util/a.h core/a.h
core/a.c backtrack/a.h
core/a.c ../api/a.h
core/a.c a.h
journal/a.c cli/a.h
journal/a.c split/a.h
split/window/a.c split/a.h
split/scheme/a.c split/window/a.h
cli/a.c core/a.h
cli/commands/bench.c core/a.h
audit/a.c api/a.h
sampling/a.c split/a.h
formats/a.c api/a.h
attic/a.c util/a.h
END
}

@test "a circle of folders is named" {
  for pair in 'split/join split/scheme' 'cli formats'; do
    plant "${pair% *}/a.c" "${pair#* }/a.h"
    plant "${pair#* }/a.c" "${pair% *}/a.h"
    run -1 check
    [[ $output == *loop* && $output == *"${pair% *}"* ]]
    rm -r src
  done
}
