// A call that is made of several runs. Each run reports to a relay, and the caller hears of one
// piece of work, whose fraction never falls and whose seconds run on.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

typedef struct {
  const nq_options *caller;
  double began;        // by nq_now
  int runs, runs_done; // runs count alike, and any beyond `runs` count for nothing
  double gpu_seconds;  // of the runs that are done
  double last_report;  // in seconds since it began
  int memory_warnings; // that runs have wished to give
} nq_relay;

// The caller's options, with callbacks that go through the relay.
nq_options nq_relayed_options(nq_relay *relay);

// A call warns only once that memory is short. So for a relay's options this is true only once.
bool nq_may_warn_of_memory(const nq_options *options);

// Counts a run as done. Runs may be too short to report for themselves, so this may call progress.
void nq_relay_finish_run(nq_relay *relay);
