// How long tasks are likely to take, relative to each other. Costs guide the scheduler, progress,
// estimates and audits, and never affect a count.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Consecutive tasks that are alike in cost, and are quicker on one thread than spread over several.
// A group ends where the next begins, and may be empty.
typedef struct {
  uint64_t first_task;
  double task_cost;
} nq_group;

typedef struct {
  uint64_t tasks, groups;
  nq_group *group; // from malloc, in order; NULL if each task is a group of its own, at a cost of 1
} nq_costs;

static inline nq_costs nq_equal_costs(uint64_t tasks) {
  return (nq_costs){.tasks = tasks, .groups = tasks};
}

// Makes room for the groups, which the caller then fills in. False if out of memory.
bool nq_costs_allocate(nq_costs *costs, uint64_t groups);
void nq_costs_free(nq_costs *costs);

// True if the groups begin at task 0, are in order, and have finite costs that are not negative.
bool nq_costs_are_valid(const nq_costs *costs);

// A group's first task. The group after the last starts at the number of tasks.
uint64_t nq_group_start(const nq_costs *costs, uint64_t group);

double nq_cost_of_task(const nq_costs *costs, uint64_t task);
double nq_total_cost(const nq_costs *costs);

// The task at which the costs, added up from task 0, pass `cost`. The total cost must be above
// zero. The answer is never a task that costs nothing.
uint64_t nq_task_at_cost(const nq_costs *costs, double cost);
