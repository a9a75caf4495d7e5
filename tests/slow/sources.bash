# For tests that build the project for themselves, outside the checkout.
load ../cli/helpers

# Nothing of the make that runs the tests may reach these builds.
unset BUILD CC CFLAGS CPPFLAGS LDFLAGS PREFIX LIBDIR DESTDIR MAKEFLAGS MAKELEVEL MFLAGS
PATH=${PATH#*:}

# clone_sources FOLDER: a git clone of the working tree as it stands, uncommitted changes included.
clone_sources() {
  git init --quiet --bare "$1.git"
  local git=(git --git-dir="$1.git" --work-tree="$ROOT" -c user.name=test -c user.email=test@invalid)
  "${git[@]}" add --all
  "${git[@]}" commit --quiet --no-gpg-sign --no-verify --message=snapshot
  git clone --quiet "$1.git" "$1"
}
