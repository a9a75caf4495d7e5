// Counts saved tasks again, by the engine's second route if it has one, and compares.
#pragma once

#include "core/plan.h"
#include "journal/sample.h"

typedef struct {
  const nq_plan *plan;
  double deadline;
  uint64_t seed;
  task_set sampled, finished;
  task_counts counts;
  atomic_uint_fast64_t failed_checks;
} recount;

typedef struct {
  uint64_t recounted, differing; // tasks
  double share;                  // of all the plan's cost
} findings;

// Takes the tasks in order, and starts none after `seconds`. Those under way then are finished,
// or the longest would never be audited. A task that fails the engine's own checks is reported,
// and ends the run. Free the recount whatever the status.
nq_status recount_run(recount *recount, const nq_plan *plan, const nq_options *options,
                      task_list tasks, double seconds, uint64_t seed);

// Reports every line that disagrees with the tasks that were recounted.
findings recount_compare(const recount *recount, const journal *journal);

void recount_free(recount *recount);
