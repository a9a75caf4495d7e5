#include "core/run/costs.h"

#include "util/bits.h"
#include "util/search.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

bool nq_costs_allocate(nq_costs *costs, uint64_t groups) {
  costs->group = calloc(NQ_MAX(groups, 1), sizeof *costs->group);
  if (costs->group) costs->groups = groups;
  return costs->group;
}

void nq_costs_free(nq_costs *costs) {
  free(costs->group);
  *costs = nq_equal_costs(costs->tasks);
}

bool nq_costs_are_valid(const nq_costs *costs) {
  if (!costs->group) return costs->groups == costs->tasks;
  for (uint64_t group = 0; group < costs->groups; group++) {
    const nq_group own = costs->group[group];
    if (own.first_task > nq_group_start(costs, group + 1)) return false;
    if (!isfinite(own.task_cost) || own.task_cost < 0) return false;
  }
  return nq_group_start(costs, 0) == 0;
}

uint64_t nq_group_start(const nq_costs *costs, uint64_t group) {
  assert(group <= costs->groups);
  if (group == costs->groups) return costs->tasks;
  return costs->group ? costs->group[group].first_task : group;
}

double nq_cost_of_task(const nq_costs *costs, uint64_t task) {
  assert(task < costs->tasks);
  if (!costs->group) return 1;
  return costs->group[NQ_LAST_UP_TO(task, costs->group, costs->groups, first_task)].task_cost;
}

static double cost_of_group(const nq_costs *costs, uint64_t group) {
  const nq_group own = costs->group[group];
  return (double)(nq_group_start(costs, group + 1) - own.first_task) * own.task_cost;
}

double nq_total_cost(const nq_costs *costs) {
  if (!costs->group) return (double)costs->tasks;
  double total = 0;
  for (uint64_t group = 0; group < costs->groups; group++) total += cost_of_group(costs, group);
  return total;
}

uint64_t nq_task_at_cost(const nq_costs *costs, double cost) {
  if (!costs->group) return NQ_MIN((uint64_t)cost, costs->tasks - 1);
  uint64_t task = costs->tasks;
  // Rounding may leave some cost over at the end. The answer is then the last task that has a cost.
  for (uint64_t group = 0; group < costs->groups && cost >= 0; group++) {
    const nq_group own = costs->group[group];
    if (cost_of_group(costs, group) <= 0) continue;
    const double last = (double)(nq_group_start(costs, group + 1) - 1 - own.first_task);
    task = own.first_task + (uint64_t)fmin(cost / own.task_cost, last);
    cost -= cost_of_group(costs, group);
  }
  assert(task < costs->tasks);
  return task;
}
