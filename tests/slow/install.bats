#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats' run sets stderr
load sources

CLONE=$BATS_FILE_TMPDIR/clone
INSTALLED=$BATS_FILE_TMPDIR/installed
VERSION=$(sed -n 's/.*define NQ_VERSION "\(.*\)"/\1/p' "$ROOT/src/nqueens.h")
export PKG_CONFIG_PATH=$INSTALLED/lib/pkgconfig

# INSTALLED comes from the tarball, whose unpacked sources are then removed.
setup_file() {
  clone_sources "$CLONE"
  make -C "$CLONE" dist
  cd "$BATS_FILE_TMPDIR" || return
  tar -xzf "$CLONE/build/nqueens-$VERSION.tar.gz"
  make -C "nqueens-$VERSION" -j2 install PREFIX="$INSTALLED"
  make -C "nqueens-$VERSION" check
  rm -r "nqueens-$VERSION"
}

# fenced LANGUAGE NUMBER: that listing of the library's page, counted from 1.
fenced() {
  awk -v fence="\`\`\`$1" -v wanted="$2" '/^```/ { inside = $0 == fence && ++seen == wanted; next } inside' \
    "$ROOT/docs/library.md"
}

needed_by() { readelf -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'; }

# examples_run shared|static COMPILER...: each documented example prints the documented output.
examples_run() {
  local flags number
  if [[ $1 == static ]]; then
    flags="-static $(pkg-config --static --cflags --libs nqueens)"
  else
    flags=$(pkg-config --cflags --libs nqueens)
  fi
  for number in $(seq "$(grep -cx '```c' "$ROOT/docs/library.md")"); do
    fenced c "$number" >example.c
    xargs "${@:2}" -Wall -Wextra -Wpedantic -Werror example.c -o example <<<"$flags"
    prints "$(fenced text "$number")" \
      env LD_LIBRARY_PATH="$(pkg-config --variable=libdir nqueens | xargs)" ./example
    [[ -n $output && -z $stderr ]]
  done
  [[ -n $number ]]
}

@test "the commands from the tarball run" {
  prints 14200 "$INSTALLED/bin/nqueens" 12
  for program in "$INSTALLED"/bin/*; do
    run -0 "$program" --help
    [[ -s $INSTALLED/share/man/man1/${program##*/}.1 ]]
  done
  [[ -x $INSTALLED/bin/nqueens-slurm-count && -x $INSTALLED/bin/nqueens-ssh-count ]]
  grep -qx '.SS nqueens-textbook maze' "$INSTALLED/share/man/man1/nqueens.1"
  prints "$VERSION" pkg-config --modversion nqueens
}

@test "C and C++ link the shared library, by its soname" {
  examples_run shared cc -std=c99
  examples_run shared c++ -std=c++11 -x c++
  needed_by example | grep -qx "libnqueens.so.${VERSION%%.*}"
}

@test "C and C++ link the static library" {
  examples_run static cc -std=c99
  examples_run static c++ -std=c++11 -x c++
  prints '' needed_by example
}

# cmake_example_runs PREFIX VERSION [OPTION...]: the page's CMake project builds its first example.
cmake_example_runs() {
  fenced c 1 >example.c
  fenced cmake 1 | sed "s/(nqueens [0-9.]* /(nqueens $2 /" >CMakeLists.txt
  rm -rf out
  cmake -S . -B out -DCMAKE_PREFIX_PATH="$1" "${@:3}" && cmake --build out &&
    prints "$(fenced text 1)" out/example
}

@test "CMake finds the package, wherever it has been moved" {
  cmake_example_runs "$INSTALLED" "${VERSION%.*}"
  cp -a "$INSTALLED" 'moved here'
  cmake_example_runs "$PWD/moved here" 1.0
  grep -rq 'moved here/include' out/CMakeFiles/example.dir/flags.make
  ldd out/example | grep -q 'moved here/lib/libnqueens'
}

@test "CMake refuses a version that this release does not serve" {
  for version in 0.9 1.99 2 "1.0...<$VERSION"; do
    run -1 cmake_example_runs "$INSTALLED" "$version"
    [[ $output == *"version: $VERSION"* ]]
  done
}

@test "the installed docs are whole, and lead to each other" {
  cd "$INSTALLED/share/doc/nqueens"
  diff -r "$ROOT/docs" docs
  grep -o '](\(docs\|results\)/[^)#]*' README.md | cut -c3- | xargs ls LICENSE CITATION.cff CHANGELOG.md
}

@test "the shared library exports just what the header declares" {
  declared=$(sed -n 's/^NQ_API [^(]*\(nq_[a-z0-9_]*\)(.*/\1/p' "$INSTALLED/include/nqueens.h" | sort)
  [[ $declared == *nq_count* ]]
  [[ $(nm -D --defined-only -j "$INSTALLED/lib/libnqueens.so" | sort) == "$declared" ]]
}

@test "the static library's names all begin with nq_" {
  nm --extern-only --defined-only -j "$INSTALLED/lib/libnqueens.a" >names
  grep -qx nq_count names
  run -1 grep -Ev '^(nq_.*|.*\.o:|)$' names
}

@test "the library and the command need only libc, libm and OpenMP" {
  for file in lib/libnqueens.so bin/nqueens; do
    needed_by "$INSTALLED/$file" >needed
    grep -q '^libc\.so' needed
    run -1 grep -Ev '^(libc|libm|libpthread|libg?omp|ld-linux.*)\.so' needed
  done
}

@test "the library cannot print, exit or handle a signal" {
  nm -D --undefined-only -j "$INSTALLED/lib/libnqueens.so" >imported
  grep -q '^omp_' imported
  run -1 grep -E '^_*(std(out|err)|v?[fd]?printf(_chk)?|puts|perror|write|exit|abort|signal)\b' imported
  # It only puts back the handlers that a GPU's driver has replaced.
  prints device.o sed -n 's/.*:\(.*\): *U sigaction$/\1/p' <(nm -A "$INSTALLED/lib/libnqueens.a")
}

@test "a clone installs under DESTDIR and LIBDIR, readable by all, and uninstalls" {
  prefix="$PWD/my tools"
  places=(DESTDIR="$PWD/the stage" PREFIX="$prefix" LIBDIR="$prefix/lib64")
  (umask 077 && make -C "$CLONE" -j2 install CFLAGS=-O0 "${places[@]}")
  [[ ! -e $prefix && ! -e "the stage$prefix/lib" ]]
  prints '' find 'the stage' ! -perm -o=r -o -xtype l

  cp -a "the stage$prefix" "$prefix"
  touch "the stage$prefix/bin/another-program"
  make -C "$CLONE" uninstall "${places[@]}"
  prints another-program find 'the stage' ! -type d -printf '%f\n'

  prints 92 "$prefix/bin/nqueens" 8
  PKG_CONFIG_PATH=$prefix/lib64/pkgconfig examples_run shared cc
  cmake_example_runs "$prefix" 1 -Dnqueens_DIR="$prefix/lib64/cmake/nqueens"
  prints '' git -C "$CLONE" status --porcelain
}

@test "a PREFIX that is not absolute is refused" {
  for target in install uninstall; do
    run -2 make -C "$CLONE" $target PREFIX='~/.local'
    [[ $output == *"PREFIX must be an absolute path, not '~/.local'"* ]]
  done
  prints '' git -C "$CLONE" status --porcelain
}
