// Ohlsson's sequential Poisson sampling: each task draws a random number and divides it by its
// cost, and the lowest win. Costs come from the plan, since the times in a journal depend on the
// machine.
#include "audit/draw.h"

#include "core/random.h"
#include "core/watch.h"
#include "util/bits.h"

#include <math.h>
#include <stdlib.h>

double nq_share_of(const nq_costs *costs, const nq_task_set *set) {
  if (set->members == costs->tasks) return 1;
  if (!costs->group) return (double)set->members / (double)costs->tasks;
  double own = 0, all = 0; // added in one order, so that rounding cannot take the share past 1
  for (uint64_t group = 0; group < costs->groups; group++) {
    const uint64_t first = nq_group_start(costs, group), end = nq_group_start(costs, group + 1);
    own += costs->group[group].task_cost * (double)nq_task_set_count(set, first, end);
    all += costs->group[group].task_cost * (double)(end - first);
  }
  return own > 0 ? own / all : 0;
}

// ---- The best tickets so far ----
//
// They are kept in a heap with the worst on top. A qsort could not obey the stop callback.

typedef struct {
  double key;
  uint64_t task;
} ticket;

typedef struct {
  ticket *tickets;
  uint64_t held, room;
} heap;

static void replace_worst(heap *heap, ticket entering) {
  ticket *tickets = heap->tickets;
  uint64_t at = 0;
  for (uint64_t child; (child = 2 * at + 1) < heap->held; at = child) {
    child += child + 1 < heap->held && tickets[child + 1].key > tickets[child].key;
    if (tickets[child].key <= entering.key) break;
    tickets[at] = tickets[child];
  }
  tickets[at] = entering;
}

static void offer(heap *heap, ticket entering) {
  ticket *tickets = heap->tickets;
  if (heap->held == heap->room) {
    if (entering.key < tickets->key) replace_worst(heap, entering);
    return;
  }
  uint64_t at = heap->held++;
  for (; at && tickets[(at - 1) / 2].key < entering.key; at = (at - 1) / 2)
    tickets[at] = tickets[(at - 1) / 2];
  tickets[at] = entering;
}

static uint64_t take_worst(heap *heap) {
  const uint64_t task = heap->tickets->task;
  heap->held--;
  replace_worst(heap, heap->tickets[heap->held]);
  return task;
}

// ---- The draw ----

// Every task weighs at least a tenth of the mean cost. Otherwise a wrong result in a task that is
// expected to cost nothing would never be found.
nq_lottery nq_lottery_for(const nq_costs *costs, uint64_t seed) {
  return (nq_lottery){costs, seed, nq_total_cost(costs) / (double)NQ_MAX(costs->tasks, 1) / 10};
}

static double weight_of(const nq_lottery *lottery, uint64_t task) {
  return fmax(nq_cost_of_task(lottery->costs, task), lottery->least_cost);
}

double nq_ticket_of(const nq_lottery *lottery, uint64_t task) {
  uint64_t state = lottery->seed + task * 0x9e3779b97f4a7c15; // skips `task` random numbers
  return nq_random_fraction(&state) / weight_of(lottery, task);
}

double nq_least_odds(const nq_costs *costs) {
  const nq_lottery lottery = nq_lottery_for(costs, 0);
  double weights = 0;
  for (uint64_t task = 0; task < costs->tasks; task++) weights += weight_of(&lottery, task);
  return weights > 0 ? nq_total_cost(costs) / weights : 1;
}

nq_status nq_draw(const nq_lottery *lottery, const nq_task_set *candidates, uint64_t wanted,
                  const nq_options *options, nq_task_list *drawn) {
  enum { TASKS_BETWEEN_POLLS = 1 << 14 };
  const uint64_t winners = NQ_MIN(wanted, candidates->members);
  *drawn = (nq_task_list){calloc(winners + 1, sizeof(uint64_t)), winners};
  heap heap = {.tickets = calloc(winners + 1, sizeof(ticket)), .room = winners};
  nq_watch watch = nq_watch_for_stop(options);
  if (!drawn->tasks || !heap.tickets) {
    free(heap.tickets);
    return NQ_OUT_OF_MEMORY;
  }
  uint64_t steps = 0;
  NQ_FOR_EACH_TASK(task, candidates) {
    if (!winners || (steps++ % TASKS_BETWEEN_POLLS == 0 && nq_watch_poll(&watch))) break;
    offer(&heap, (ticket){nq_ticket_of(lottery, task), task});
  }
  while (heap.held && !nq_watch_has_ended(&watch)) {
    const uint64_t task = take_worst(&heap);
    drawn->tasks[heap.held] = task;
    if (steps++ % TASKS_BETWEEN_POLLS == 0) nq_watch_poll(&watch);
  }
  free(heap.tickets);
  return watch.status;
}
