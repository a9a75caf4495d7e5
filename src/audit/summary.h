// How far some saved counts have come, and how fast they have been going. They are one count, or
// the squares of a table, which weigh alike.
#pragma once

#include "audit/ruling.h"

// It starts as all zeros, apart from the time.
typedef struct {
  int64_t now; // in seconds since 1970
  nq_summary sum;
  int counts, counts_done;
  nq_times times;      // without repeats
  double recent_share; // of one count's work, which was saved lately
  double recent_seconds;
} nq_summing;

void nq_add_to_summary(nq_summing *summing, const nq_rulings *rulings);

// `squares` is 0 unless it is a table, and includes those that have not been begun.
nq_summary nq_finish_summary(const nq_summing *summing, int squares);
