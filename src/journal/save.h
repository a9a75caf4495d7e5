// A run that goes on from its journal, and adds to it.
#pragma once

#include "core/run/plan.h"

// Counts the tasks that the folder options.save lacks, of the options' shard or of the whole. It
// equips the plan only if there are any, so a finished count needs no memory. NQ_OK means that
// the folder now holds the whole count. Success with a shard, or in preparing, is NQ_SAVED.
nq_status nq_run_saved(nq_plan *plan, const nq_options *options, nq_outcome *outcome);
