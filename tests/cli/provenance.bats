#!/usr/bin/env bats
load helpers
load journals

@test "a journal says where, when and with what it was counted" {
  before=$(date +%s)
  TZ=Asia/Tokyo prints 352 nqueens 9 --save d
  header=$(head -1 d/*.journal)
  [[ $header == "nqueens-journal 2 "*" machine=$(uname -n) cpu="?*" commit="?*" compiler="?* ]]
  [[ $header =~ \ run=([0-9a-f]{8})\ date=([^ ]+) ]]
  began=$(date -d "${BASH_REMATCH[2]}" +%s)
  ((before <= began + 1 && began <= $(date +%s)))
  [[ $(records d | cut -d' ' -f5 | sort -u) == "${BASH_REMATCH[1]}" ]]
}

@test "a machine's name stays one word, or is refused" {
  nqueens 6 --save d --machine 'Zoë "a" 100%'
  grep -qF ' machine=Zo%c3%ab%20"a"%20100%25 cpu=' d/*.journal
  for name in '' $'two\nlines' "$(printf %0128d 0)"; do
    refuses "a machine's name needs 1 to 127 bytes" nqueens 6 --save e --machine "$name"
  done
  [[ ! -e e ]]
  refuses '--machine needs --save DIR' nqueens 6 --machine a
}

@test "a task's time leaves out a pause" {
  nqueens 15 --engine bitboard --threads 1 --save d &
  eventually has_records d
  kill -STOP $! && sleep 1 && kill -CONT $!
  wait $!
  (($(records d | cut -d' ' -f3 | sort -n | tail -1) < 1000000))
}

@test "files of versions 1 and 2 mix, in a folder and in one file" {
  cp -r "$ROOT/tests/journals/frames-1" d
  prints 352 nqueens 9 --save d
  [[ -z $stderr && $(records d | wc -l) == 147 ]]
  mkdir joined
  cat d/*.journal d/*.journal >joined/all.journal
  prints 352 nqueens merge joined
  [[ $stderr != *corrupt* ]]
}

@test "--scheme chooses the tasks, and a journal that exists decides" {
  nqueens 9 --scheme prefix-1 --save d --shard 0/2
  prints 352 nqueens 9 --save d
  [[ $(grep -l scheme=prefix-1 d/* | wc -l) == 2 ]]
  refuses 'another scheme: prefix-1, not frames-1' nqueens 9 --save d --scheme frames-1
  refuses "no scheme 'nine'" nqueens 9 --scheme nine
  refuses "no scheme 'nine'" nqueens estimate 9 --scheme nine
  [[ $(nqueens estimate 9 --scheme split-1) == *'engine split'* ]]
  prints 352 nqueens 9 --scheme split-1 --double-check
}

@test "--prepare checks --memory" {
  fails_with 4 'it needs at least' nqueens 22 --save d --prepare --memory 1K
  [[ -z $(ls d) ]]
  prints '' nqueens 22 --save d --prepare --memory 1G
}

@test "the commit's name tells a clean checkout from a changed one and from a tarball" {
  mkdir -p repo/scripts/make repo/src
  cp "$ROOT/scripts/make/commit-name" repo/scripts/make
  cp "$ROOT/.gitattributes" repo
  [[ $(<repo/scripts/make/commit-name) == *Format:%H* ]] || skip 'these sources are from a tarball'
  prints unknown repo/scripts/make/commit-name
  git init --quiet repo
  git -C repo add --all
  git -C repo -c user.name=test -c user.email=test@invalid commit -q --no-gpg-sign --no-verify -m one
  commit=$(git -C repo rev-parse HEAD)
  prints "$commit" repo/scripts/make/commit-name
  touch repo/src/new.c
  prints "$commit-modified" repo/scripts/make/commit-name
  git -C repo archive --prefix=unpacked/ HEAD | tar -x -C repo
  prints "$commit-archive" repo/unpacked/scripts/make/commit-name
}
