name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # One release fixes the versions of the compilers and linters.
    container:
      image: debian:12
      options: --init
    steps:
      - name: Install git, without which the checkout has no history
        run: |
          apt-get update -qq
          apt-get install -qq -y --no-install-recommends git ca-certificates
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # perf-check builds an earlier revision
      - run: bash .ci/run

  # The README's two commands, with each system's own compiler and tools.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - image: ubuntu:22.04
            install: apt-get update -qq && apt-get install -qq -y make gcc
            test: test
          - image: rockylinux:8
            install: >-
              dnf install -y epel-release && dnf install -y --enablerepo=powertools
              make gcc gcc-c++ libcmocka-devel bats jq git pkgconf-pkg-config util-linux time
              libxml2 groff-base diffutils findutils
            test: test
          - image: alpine:3.20
            install: apk add build-base
            test: check
    container:
      image: ${{ matrix.image }}
      options: --init
    steps:
      - run: ${{ matrix.install }}
      - uses: actions/checkout@v4
      - run: make -j4 run N=17
      - run: make ${{ matrix.test }}

  macos:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    steps:
      - uses: actions/checkout@v4
      - run: brew install libomp
      - run: make -j4 all check
      - run: make install PREFIX="$RUNNER_TEMP/prefix"
      - name: Install the Python package, and run its page's examples
        working-directory: ${{ runner.temp }}
        run: |
          python3 -m venv environment
          environment/bin/pip install "${GITHUB_WORKSPACE}[progress]"
          environment/bin/python -m doctest "$GITHUB_WORKSPACE/docs/python.md"

  compilers:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: make test-systems lint-workflow
