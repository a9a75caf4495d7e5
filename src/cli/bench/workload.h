// This folder is the inside of `nqueens bench`. This header lists the workloads that it can time,
// piece.h cuts small pieces out of large counts for them, and timing.h times them. score.h prints
// the result, with the details of the machine from hardware.h.
//
// Scores can be compared only within a workload, so never change a workload. Add a new one instead.
#pragma once

#include "cli/bench/piece.h"

typedef struct {
  const char *engine;
  int n;
} whole_count;

enum { MOST_COUNTS = 3, MOST_PIECES = 6 };

// A workload has whole counts or pieces, but not both. An entry with n = 0 ends a list that is not
// full.
typedef struct {
  char name[32];
  const char *summary;
  whole_count counts[MOST_COUNTS];
  piece pieces[MOST_PIECES];
} workload;

// Index 0 is the default workload. Returns NULL past the last.
const workload *workload_at(int index);
