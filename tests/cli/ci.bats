#!/usr/bin/env bats
load helpers

# Two steps that can end only if they run at once, and one that fails. nproc obeys OMP_NUM_THREADS.
side_by_side() {
  cat >Makefile <<'END'
meet = echo $@ begins; touch $@.began; \
  timeout 120 sh -c 'until test -e $(1).began; do sleep 0.05; done' && echo $@ ends
one: ; @$(call meet,other)
other: ; @$(call meet,one)
bad: ; @echo the cause >&2; false
END
  env -u MAKEFLAGS -u MAKELEVEL OMP_NUM_THREADS=2 "$ROOT/.ci/side-by-side" "$@"
}

@test "CI's steps run side by side, and the output of each stays together" {
  run -0 side_by_side one other
  for step in one other; do [[ $output == *"make $step"$'\n'"$step begins"$'\n'"$step ends"* ]]; done
}

@test "a step that fails stops no other, fails the run, and is named last" {
  run -1 side_by_side bad one other
  [[ $output == *'the cause'*'one ends'* && ${lines[-1]} == '==== make bad '*FAILED* ]]
}
