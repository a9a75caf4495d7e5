// Sums up how far a saved count has come, and how fast it has been going. For a table it adds up
// the counts of the squares, and gives each the same weight.
#pragma once

#include "audit/ruling.h"

// The sums so far. They start as all zeros, apart from `now`.
typedef struct {
  int64_t now; // in seconds since 1970
  nq_summary sum;
  int counts, counts_done;
  nq_times times;      // without repeats
  double recent_share; // the work that was saved lately, where one whole count is 1
  double recent_seconds;
} nq_summing;

void nq_add_to_summary(nq_summing *summing, const nq_rulings *rulings);

// `squares` is 0 unless it is a table, and includes those that have not been begun.
nq_summary nq_finish_summary(const nq_summing *summing, int squares);
