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
    timeout-minutes: 30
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
