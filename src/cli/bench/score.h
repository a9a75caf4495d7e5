// Prints a score, with the facts about the machine and the build that a reader needs to judge it.
#pragma once

#include "cli/bench/timing.h"

enum { MOST_TIMINGS = 32 };

typedef struct {
  const workload *workload;
  bool is_sweep;
  bool has_one_cpu; // the process may use only one CPU
  int timings;
  timing timing[MOST_TIMINGS]; // the first is on one thread, and the last on all
} scorecard;

void print_score_text(const scorecard *card);
void print_score_json(const scorecard *card);

// Warns on standard error if the threads had to wait for CPUs, which lowers the score.
void warn_if_busy(const scorecard *card);
