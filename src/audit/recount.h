// Counts saved tasks again, by the engine's second route if it has one.
#pragma once

#include "audit/sample.h"

// How the journal's plan, which must be equipped, recounts a task, in words.
const char *nq_route_of(const nq_journal *journal);

// Takes the sample in order, and saves each recount in the folder options.save, if there is one. It
// adds the task to scope.recounted, and a vote to `fresh` if any record disagrees. It starts no
// task after `seconds`, unless that is 0. Those under way then are finished, or the longest would
// never be audited. A task that fails the engine's own checks ends the run.
nq_status nq_recount(nq_scope *scope, const nq_sample *sample, double seconds, nq_votes *fresh);
