// Counts saved tasks again, by the engine's second route if it has one.
#pragma once

#include "audit/comparison.h"
#include "audit/draw.h"

// How the journal's plan, which must be equipped, recounts a task, in words.
const char *nq_route_of(const nq_journal *journal);

// Takes the sample in order, and adds each recount to the comparison and to the folder
// options.save, if there is one. It starts no task after `seconds`, unless that is 0. Those under
// way then are finished, or the longest would never be audited. A task that fails the engine's own
// checks ends the run.
nq_status nq_recount(nq_comparison *comparison, nq_task_list sample, uint64_t seed, double seconds);
