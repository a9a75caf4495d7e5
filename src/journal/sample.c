// Ohlsson's sequential Poisson sampling: each task draws a random number and divides it by its
// cost, and the lowest win. Costs come from the plan, since the times in a journal can be forged.
#include "journal/sample.h"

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

double nq_share_of(const nq_costs *costs, const nq_task_set *set) {
  if (set->members == costs->tasks) return 1;
  double own = 0, all = 0; // added in one order, so that rounding cannot take the share past 1
  for (uint64_t task = 0; task < costs->tasks; task++) {
    const double cost = nq_cost_of_task(costs, task);
    if (nq_task_set_has(set, task)) own += cost;
    all += cost;
  }
  return own > 0 ? own / all : 0;
}

nq_task_list nq_draw_sample(const nq_journal *journal, uint64_t wanted, uint64_t seed) {
  const nq_costs *costs = &journal->plan->costs;
  const nq_task_set *certain = &journal->conflicts;
  assert(wanted > 0);
  const uint64_t saved = journal->done.members;
  const uint64_t winners = NQ_MIN(wanted, saved - certain->members) + certain->members;
  // Without a floor, a task that should cost nothing would be a safe place for a false count.
  const double least_cost = nq_total_cost(costs) / (double)NQ_MAX(costs->tasks, 1) / 10;

  // Whenever twice as many tickets are held as can win, the worse half is dropped.
  ticket *tickets = calloc(NQ_MIN(2 * winners, saved) + 1, sizeof *tickets);
  if (!tickets) return (nq_task_list){0};
  uint64_t held = 0;
  double losing_key = INFINITY;
  for (uint64_t task = 0; task < costs->tasks; task++) {
    const double luck = nq_random_fraction(&seed);
    if (!nq_task_set_has(&journal->done, task)) continue;
    const double cost = nq_cost_of_task(costs, task);
    const double key = nq_task_set_has(certain, task) ? -1 : luck / NQ_MAX(cost, least_cost);
    if (key > losing_key) continue;
    tickets[held++] = (ticket){key, task};
    if (held == 2 * winners) {
      qsort(tickets, held, sizeof *tickets, by_key);
      held = winners;
      losing_key = tickets[held - 1].key;
    }
  }
  qsort(tickets, held, sizeof *tickets, by_key);

  assert(held >= winners);
  const nq_task_list list = {calloc(winners + 1, sizeof(uint64_t)), winners};
  for (uint64_t i = 0; list.tasks && i < winners; i++) list.tasks[i] = tickets[i].task;
  free(tickets);
  return list;
}
