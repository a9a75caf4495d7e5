// The tasks that an audit recounts.
#pragma once

#include "journal/journal.h"

typedef struct {
  uint64_t *tasks; // from malloc
  uint64_t count;
} nq_task_list;

// Draws `wanted` of the candidates, or all if there are fewer, with odds that follow their costs.
// Candidates that are the journal's conflicts come first, and are extra. One seed gives one order,
// whatever is wanted, so the list is a fair sample wherever it is cut off. It obeys the stop
// callback. Free the list's tasks whatever the status.
nq_status nq_draw_sample(const nq_journal *journal, const nq_task_set *candidates, uint64_t wanted,
                         uint64_t seed, nq_task_list *sample);

// The set's part of the total cost, from 0 to 1.
double nq_share_of(const nq_costs *costs, const nq_task_set *set);
