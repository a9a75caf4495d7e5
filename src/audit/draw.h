// Draws tasks at random, with odds that follow their costs.
#pragma once

#include "core/run/costs.h"
#include "journal/task_set.h"
#include "nqueens.h"

typedef struct {
  const nq_costs *costs;
  uint64_t seed;
  double least_cost; // a cheaper task is drawn as if it cost this much
} nq_lottery;

nq_lottery nq_lottery_for(const nq_costs *costs, uint64_t seed);

// The task's random ticket, which depends only on the seed and the costs. The tasks with the lowest
// tickets are drawn.
double nq_ticket_of(const nq_lottery *lottery, uint64_t task);

typedef struct {
  uint64_t *tasks; // from malloc
  uint64_t count;
} nq_task_list;

// Draws `wanted` of the candidates, or all if there are fewer. The order depends on the seed and
// not on `wanted`, so the list is a fair sample wherever it is cut off. It obeys the stop callback.
// Free the list's tasks whatever the status.
nq_status nq_draw(const nq_lottery *lottery, const nq_task_set *candidates, uint64_t wanted,
                  const nq_options *options, nq_task_list *drawn);

// A factor for the bound on wrong work: one draw hits any part of the work with odds of at least
// this factor times that part's share. It is a little under 1, since the cheapest tasks are drawn
// more often than their costs would warrant.
double nq_least_odds(const nq_costs *costs);

// The set's part of the total cost, from 0 to 1.
double nq_share_of(const nq_costs *costs, const nq_task_set *set);
