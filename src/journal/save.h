// Runs a saved count: it resumes from the journal, and adds each task that it finishes.
#pragma once

#include "journal/ledger.h"

// Counts the tasks that the folder options.save lacks, in the options' shard or in the whole count.
// It equips the plan only if there are any, so a finished count needs no memory. With a shard or
// options.prepare, success is NQ_SAVED. After NQ_OK the folder holds the whole count, and the
// ledger has been read from it. The ledger starts as all zeros, and must be closed whatever the
// status.
nq_status nq_run_saved(nq_plan *plan, const nq_options *options, nq_outcome *outcome,
                       nq_ledger *ledger);
