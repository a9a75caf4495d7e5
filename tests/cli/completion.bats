#!/usr/bin/env bats
load helpers

# offers WORD...: the completions of the last word on one line, after any that bash is to find.
offers() (
  # shellcheck source=../../scripts/make/completion.bash
  source "$ROOT/scripts/make/completion.bash"
  # shellcheck disable=SC2317 # the completion calls it
  compopt() { printf '<%s>' "$2"; }
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _nqueens "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[*]}"
)

@test "the first word completes to a command" {
  prints count offers nqueens cou
  prints '--help --version' offers nqueens --
}

@test "options complete, after a command or a bare N" {
  prints --threads offers nqueens count 8 --thr
  prints --no-progress offers nqueens 8 --no
  prints --help offers nqueens count --json --he
}

@test "engines, gpu and this CPU's kernels complete, also after =" {
  prints vector offers nqueens 8 --engine v
  prints bitboard offers nqueens count --engine = b
  prints "auto gpu $(nqueens --version | sed -n 's/,//g; s/^kernels: //p')" offers nqueens 8 --kernel ''
}

@test "a number is offered nothing" {
  prints '' offers nqueens count ''
  prints '' offers nqueens 8 --threads ''
  prints '' offers nqueens 8 --threads -
}
