// Ohlsson's sequential Poisson sampling: each task draws a random number and divides it by its
// cost, and the lowest win. Costs come from the plan, since the times in a journal can be forged.
#include "journal/sample.h"

#include "core/plan.h"
#include "core/random.h"
#include "util/bits.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
  double key;
  uint64_t task;
} ticket;

static int by_key(const void *a, const void *b) {
  const double first = ((const ticket *)a)->key, second = ((const ticket *)b)->key;
  return (first > second) - (first < second);
}

// Of all the plan's tasks if the set is NULL.
static double cost_of(const nq_plan *plan, const task_set *set) {
  double cost = 0;
  for (uint64_t task = 0; task < plan->scheme.tasks; task++)
    if (!set || task_set_has(set, task)) cost += nq_cost_of_task(&plan->costs, task);
  return cost;
}

double share_of(const nq_plan *plan, const task_set *set) {
  if (set->members == plan->scheme.tasks) return 1;
  const double cost = cost_of(plan, set);
  return cost > 0 ? cost / cost_of(plan, NULL) : 0;
}

task_list draw_sample(const journal *journal, const task_set *certain, uint64_t wanted,
                      uint64_t seed) {
  const nq_plan *plan = &journal->plan;
  const uint64_t saved = journal->done.members;
  const uint64_t winners = NQ_MIN(wanted, saved - certain->members) + certain->members;
  // Without a floor, a task that should cost nothing would be a safe place for a false count.
  const double least_cost = cost_of(plan, NULL) / (double)NQ_MAX(plan->scheme.tasks, 1) / 10;

  // Whenever twice as many tickets are held as can win, the worse half is dropped.
  ticket *tickets = allocate(NQ_MIN(2 * winners, saved), sizeof *tickets);
  uint64_t held = 0;
  double losing_key = INFINITY;
  for (uint64_t task = 0; task < plan->scheme.tasks; task++) {
    const double luck = nq_random_fraction(&seed);
    if (!task_set_has(&journal->done, task)) continue;
    const double cost = nq_cost_of_task(&plan->costs, task);
    const double key = task_set_has(certain, task) ? -1 : luck / NQ_MAX(cost, least_cost);
    if (key > losing_key) continue;
    tickets[held++] = (ticket){key, task};
    if (held == 2 * winners) {
      qsort(tickets, held, sizeof *tickets, by_key);
      held = winners;
      losing_key = tickets[held - 1].key;
    }
  }
  qsort(tickets, held, sizeof *tickets, by_key);

  const task_list list = {allocate(winners, sizeof(uint64_t)), winners};
  for (uint64_t i = 0; i < winners; i++) list.tasks[i] = tickets[i].task;
  free(tickets);
  return list;
}
