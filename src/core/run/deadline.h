// Work that is tried for a while, and given up if it takes too long.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

typedef struct {
  const nq_options *caller;
  double time; // by nq_now
  bool caller_has_stopped;
} nq_deadline;

// The caller's options, which now also ask to stop once the deadline has passed. They report no
// progress, and they point to the deadline.
nq_options nq_options_until(nq_deadline *deadline);
