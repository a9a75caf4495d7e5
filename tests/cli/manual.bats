#!/usr/bin/env bats
load helpers

render() { groff -man -ww -Tascii -P-cbou -rLL=200n "$ROOT/docs/nqueens.1"; }

# page_has PATTERN
page_has() { grep -Eq -- "$1" page || { echo "docs/nqueens.1 lacks $1" && false; }; }

@test "the man page renders without a warning" {
  run -0 --separate-stderr render
  [[ $output == *SYNOPSIS* && -z $stderr ]]
}

@test "the man page names every command, option, engine and format in the help" {
  render >page
  for program in "$BUILD"/nqueens{,-textbook}; do
    [[ -x $program ]] || continue
    for command in $("$program" --help | listed_under Commands); do
      page_has "^   (${program##*/} )?$command "
      "$program" "$command" --help | listed_under '[A-Z][a-z]*s' >>words
    done
  done
  grep -qx -- --threads words
  while read -r word; do page_has "[ []$word([ ,.]|\$)"; done < <(sort -u words)
}
