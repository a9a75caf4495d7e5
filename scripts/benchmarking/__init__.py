"""The benchmark scripts. docs/benchmarking.md is their manual."""
