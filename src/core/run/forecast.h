// How long a count would take, from timed samples of its tasks.
#pragma once

#include "core/run/plan.h"

// Sets the estimate's samples, seconds and doubt. It samples for about `seconds`, or less if that
// is enough, on as many of the plan's threads as this machine can hold. Of the options, only stop
// and note are read.
nq_status nq_estimate_plan(const nq_plan *plan, const nq_options *options, double seconds,
                           nq_estimate *estimate);

// True if this machine has the memory for that many threads to sample the plan.
bool nq_can_sample_here(const nq_plan *plan, int threads);
