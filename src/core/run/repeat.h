// Counts a job many times over as one larger job, for benchmarks. No thread waits for the others
// between passes, so even a small board keeps any number of threads busy.
#pragma once

#include "core/run/runner.h"

// The outcome has the numerator of one pass, and the work and the seconds of them all.
// NQ_CHECK_FAILED if the passes' sum shows that they differed.
nq_status nq_run_passes(const nq_job *once, uint64_t passes, const nq_options *options,
                        nq_outcome *outcome);
