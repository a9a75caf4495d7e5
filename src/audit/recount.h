// Counts saved tasks again, by the engine's second route if it has one.
#pragma once

#include "audit/sample.h"

// Recounts the sample in order, with the ledger's plan, which must be equipped. `route` describes
// the way of recounting, for the headers. Each recount is saved in the folder options.save, if
// there is one, and any that differs is also copied to the count's folder. At the end the recounts
// are added to the ledger, even after a stop.
//
// After options.seconds, unless that is 0, it starts only the sample's compulsory tasks. Tasks that
// are under way are finished, since otherwise the longest would never be audited. A task that fails
// the engine's own checks ends the audit.
nq_status nq_recount(nq_ledger *ledger, const nq_sample *sample, const char *route,
                     const nq_options *options);
