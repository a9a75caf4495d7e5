# For a project that keeps nqueens as the submodule third_party/nqueens: copy this file to
# .github/workflows. It fails when an update executes over 2% more instructions than the revision
# before it, and charts the counts on the branch gh-pages.
name: nqueens
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: write # to push the chart
jobs:
  perf-check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
          fetch-depth: 0
      - name: Compare with the revision before this change, if there was one
        env:
          BEFORE: ${{ github.event.pull_request.base.sha || github.event.before }}
        run: |
          trusted=$(git rev-parse --verify --quiet "$BEFORE:third_party/nqueens" ||
            git rev-parse HEAD:third_party/nqueens)
          make -C third_party/nqueens -j4 perf-check BASE="$trusted" INSTRUCTIONS_ONLY=1 \
            JSON="$PWD/nqueens.json"
      - name: Make the chart's branch, the first time
        if: github.event_name == 'push'
        run: |
          if ! git ls-remote --exit-code origin refs/heads/gh-pages; then
            empty=$(git -c user.name=CI -c user.email=ci@example.com \
              commit-tree -m 'Start the charts' "$(git mktree </dev/null)")
            git push origin "$empty:refs/heads/gh-pages"
          fi
      - uses: benchmark-action/github-action-benchmark@v1
        if: github.event_name == 'push'
        with:
          tool: customSmallerIsBetter
          output-file-path: nqueens.json
          github-token: ${{ secrets.GITHUB_TOKEN }}
          auto-push: true
