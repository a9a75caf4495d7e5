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
  { nqueens --help && for command in count list audit; do nqueens $command --help; done; } >help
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

# ---- The pages in docs/ ----

# fenced LANGUAGE PAGE: the lines of that page's listings in that language.
fenced() { awk -v fence="\`\`\`$1" '/^ *```/ { inside = $1 == fence; next } inside' "$ROOT/docs/$2"; }

# anchors FILE: the anchor that GitHub gives each heading.
anchors() {
  awk '/^ *```/ { listing = !listing } !listing && sub(/^#+ /, "") { print tolower($0) }' "$1" |
    sed 's/[^a-z0-9 _-]//g; s/ /-/g'
}

@test "every link between the pages leads to a file, and to a heading in it" {
  cd "$ROOT"
  local broken=() target
  for page in *.md docs/*.md results/*.md; do
    while IFS='#' read -r file anchor; do
      target=${file:+$(dirname "$page")/$file}
      target=${target:-$page}
      [[ -e $target ]] && { [[ -z $anchor ]] || grep -qxF -- "$anchor" <(anchors "$target"); } ||
        broken+=("$page: $file#$anchor")
    done < <(grep -o '\]([^):]*)' "$page" | sed 's/^..//; s/.$//' | sort -u)
  done
  printf '%s\n' "${broken[@]}"
  [[ $target && ${#broken[@]} == 0 ]]
}

@test "the examples of boards and tables print what the pages show" {
  for page in boards.md table.md; do fenced console $page; done >shown
  mapfile -t examples < <(sed -n 's/^\$ //p' shown)
  ((${#examples[@]} > 0))
  for example in "${examples[@]}"; do
    echo "\$ $example"
    bash -c "$example" 2>&1 || true # one shows a conflict, which exits 1
  done >printed
  diff shown printed
}

@test "the five commands for one machine end with a report of the right total" {
  fenced sh long-counts.md | head -5 | sed 's/24/14/g' >commands
  run -0 bash -e commands
  grep -qF 'The total is **365596**' report.md
  grep -qF 'Audits have recounted 100.00%' report.md
}

@test "the JSON reference names every member that the commands write" {
  {
    nqueens count 8 --unique --json
    nqueens count --board - --each --json <<<'1 3 0 2'
    nqueens table 6 --row 1 --json
    nqueens estimate 12 --job-hours 1 --json
    nqueens count 12 --block a1 --engine split --save q --json
    nqueens audit q --save a --sample 9 --json
    nqueens status q --shards 2 --json
    nqueens merge q --json
    nqueens report q a --json
    nqueens bench 8 --seconds 0.01 --sweep --json
  } >objects
  jq -r 'del(.by_colour[]?, .caches[]?) | .. | objects | keys[]' objects | sort -u >members
  grep -qx wrong_work_bound members
  run -1 grep -vxFf <(tr '`' '\n' <"$ROOT/docs/json.md") members
}
