// Counts saved tasks again, by the engine's second route if it has one.
#pragma once

#include "audit/sample.h"

// Takes the sample in order, with the ledger's plan, which must be equipped. `route` says how, in
// words. Each recount is saved in the folder options.save, if there is one, and each difference is
// left beside the count. At the end the recounts are added to the ledger, even after a stop.
//
// It starts no task after options.seconds, unless that is 0. Those under way then are finished, or
// the longest would never be audited. A task that fails the engine's own checks ends the run.
nq_status nq_recount(nq_ledger *ledger, const nq_sample *sample, const char *route,
                     const nq_options *options);
