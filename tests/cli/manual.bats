#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets stderr
load helpers

# render PROGRAM...
render() {
  "$ROOT/scripts/make/man-page" "$@" >page.1 && groff -man -ww -Tascii -P-cbou -rLL=200n page.1
}

# The words of standard input on one line, without what the page shows as bold type instead.
words() { tr -d '`' | tr -s ' \n' '  ' | sed 's/Usage: //g'; }

# page_has COMMAND...: all of its help is in $output, word for word.
page_has() {
  local help
  help=$("$@" --help | words)
  [[ $help == *--* && $(words <<<"$output") == *"$help"* ]] || { echo "the page lacks $*" && false; }
}

@test "the man page holds the whole help of every command, and renders without a warning" {
  run -0 --separate-stderr render "$BUILD"/nqueens{,-textbook}
  [[ $output == *SYNOPSIS*'nqueens count'*'nqueens-textbook maze'*'EXIT STATUS'* && -z $stderr ]]
  for program in nqueens nqueens-textbook; do
    commands=$($program --help | listed_under Commands)
    [[ $commands ]]
    for command in $commands; do page_has $program "$command"; done
  done
  for script in slurm-count ssh-count; do
    cp "$ROOT/scripts/$script" "nqueens-$script"
    page_has "./nqueens-$script"
  done
}

@test "the page's own prose names only options that exist" {
  { nqueens --help && nqueens count --help && nqueens list --help; } >help
  sed 's/\\-/-/g' "$ROOT/scripts/make/nqueens.1.in" | grep -o -- '--[a-z][a-z-]*' >options
  grep -qx -- --save options
  while read -r option; do grep -qw -- "$option" help; done <options
}

@test "help that looks like roff stays text" {
  cat >program <<'END'
#!/bin/sh
printf '%s\n' 'Usage: program' '' '.so x' "'br" '' 'Commands:' '  --odd  .B \fI' '      .ex' '  a b'
END
  chmod +x program
  run -0 render ./program
  page_has ./program
}

@test "for a program that cannot run here, the page refers to its help" {
  run -0 --separate-stderr render ./absent
  [[ $output == *'See absent --help.'*'EXIT STATUS'* && $stderr == *'cannot run ./absent'* ]]
}
