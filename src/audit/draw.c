// Ohlsson's sequential Poisson sampling: each task draws a random number and divides it by its
// cost, and the lowest win. Costs come from the plan, since the times in a journal can be forged.
#include "audit/draw.h"

#include "core/random.h"
#include "util/bits.h"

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

// ---- The best tickets so far, in a heap with the worst on top. Unlike qsort, it can be stopped.
// ----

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

enum { TASKS_BETWEEN_POLLS = 1 << 14 };

static void offer_all(heap *heap, const nq_journal *journal, const nq_task_set *candidates,
                      uint64_t seed, nq_watch *watch) {
  const nq_costs *costs = &journal->plan->costs;
  // Without a floor, a task that should cost nothing would be a safe place for a false count.
  const double least_cost = nq_total_cost(costs) / (double)NQ_MAX(costs->tasks, 1) / 10;
  for (uint64_t task = 0; task < costs->tasks; task++) {
    if (task % TASKS_BETWEEN_POLLS == 0 && nq_watch_poll(watch)) return;
    const double luck = nq_random_fraction(&seed);
    if (!nq_task_set_has(candidates, task)) continue;
    const double cost = nq_cost_of_task(costs, task);
    const bool is_certain = nq_task_set_has(&journal->conflicts, task);
    offer(heap, (ticket){is_certain ? -1 : luck / NQ_MAX(cost, least_cost), task});
  }
}

nq_status nq_draw_sample(const nq_journal *journal, const nq_task_set *candidates, uint64_t wanted,
                         uint64_t seed, nq_task_list *sample) {
  uint64_t certain = 0;
  NQ_FOR_EACH_TASK(task, &journal->conflicts) { certain += nq_task_set_has(candidates, task); }
  const uint64_t winners = NQ_MIN(wanted, candidates->members - certain) + certain;
  *sample = (nq_task_list){calloc(winners + 1, sizeof(uint64_t)), winners};
  heap heap = {.tickets = calloc(winners + 1, sizeof(ticket)), .room = winners};
  nq_watch watch = nq_watch_for_stop(journal->options);
  if (!sample->tasks || !heap.tickets)
    nq_watch_end(&watch, NQ_OUT_OF_MEMORY);
  else if (winners)
    offer_all(&heap, journal, candidates, seed, &watch);
  while (heap.held && (heap.held % TASKS_BETWEEN_POLLS || !nq_watch_poll(&watch)) &&
         !nq_watch_has_ended(&watch)) {
    const uint64_t task = take_worst(&heap);
    sample->tasks[heap.held] = task;
  }
  free(heap.tickets);
  return watch.status;
}
