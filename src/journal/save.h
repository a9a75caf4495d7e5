// A run that goes on from its journal, and adds to it.
#pragma once

#include "journal/ledger.h"

// Counts the tasks that the folder options.save lacks, of the options' shard or of the whole. It
// equips the plan only if there are any, so a finished count needs no memory. Success with a shard,
// or in preparing, is NQ_SAVED. After NQ_OK the folder holds the whole count, and the ledger has
// been read from it. The ledger starts as all zeros, and must be closed whatever the status.
nq_status nq_run_saved(nq_plan *plan, const nq_options *options, nq_outcome *outcome,
                       nq_ledger *ledger);
