// Joins up the progress of a call that makes several runs, such as one for each square of a table.
// Each run reports to the relay, and the caller sees one piece of work, whose fraction and seconds
// never go back.
#pragma once

#include "nqueens.h"

#include <stdbool.h>

typedef struct {
  const nq_options *caller;
  double began;        // by nq_now
  int runs, runs_done; // all runs weigh the same, and any beyond `runs` add no progress
  double gpu_seconds;  // of the runs that are done
  double last_report;  // in seconds since it began
  int memory_warnings; // how often a run has asked to warn that memory is short
} nq_relay;

// The caller's options, with callbacks that go through the relay.
nq_options nq_relayed_options(nq_relay *relay);

// True if the caller may be warned that memory is short. One call should warn only once, so for a
// relay's options this is true only the first time.
bool nq_may_warn_of_memory(const nq_options *options);

// Counts a run as done. Runs may be too short to report for themselves, so this may call progress.
void nq_relay_finish_run(nq_relay *relay);
