"""The benchmark scripts. docs/benchmarking.md is their manual.

  compare, perf_check, measure, render, features  the programs; `launch` starts them
  program, builds                                 their common code, and building nqueens
  timing, race, verdict                           timing commands, and judging the times
  scores, ranking                                 comparing saved scores
  comparison, tables, series, plots               writing the results
  provenance                                      describing the machine and the commit
  sample_boards                                   the inputs of `features`
"""
