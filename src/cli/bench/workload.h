// What `nqueens bench` can time. Scores compare only within a workload, so a workload never
// changes: other work needs another name.
#pragma once

#include "cli/bench/piece.h"

typedef struct {
  const char *engine;
  int n;
} whole_count;

enum { MOST_COUNTS = 3, MOST_PIECES = 6 };

// Whole counts or pieces, but not both. After the last of them, n is 0.
typedef struct {
  char name[32];
  const char *summary;
  whole_count counts[MOST_COUNTS];
  piece pieces[MOST_PIECES];
} workload;

// The first is the default. NULL past the last.
const workload *workload_at(int index);
