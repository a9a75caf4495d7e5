// A score, with all that a reader needs to judge it.
#pragma once

#include "cli/bench/timing.h"

enum { MOST_TIMINGS = 32 };

typedef struct {
  const workload *workload;
  bool is_sweep;
  bool has_one_cpu; // that the process may use
  int timings;
  timing timing[MOST_TIMINGS]; // the first is on one thread, and the last on all
} scorecard;

void print_score_text(const scorecard *card);
void print_score_json(const scorecard *card);

// On standard error.
void warn_if_busy(const scorecard *card);
