// The tasks that an audit recounts.
#pragma once

#include "journal/journal.h"

typedef struct {
  uint64_t *tasks; // from malloc
  uint64_t count;
} task_list;

// Draws `wanted` of the saved tasks, or all if there are fewer, with odds that follow their costs.
// Tasks in `certain` come first, and are extra. One seed gives one order, whatever is wanted, so
// the list is a fair sample wherever it is cut off.
task_list draw_sample(const journal *journal, const task_set *certain, uint64_t wanted,
                      uint64_t seed);

// The set's part of the plan's cost, from 0 to 1.
double share_of(const nq_plan *plan, const task_set *set);
