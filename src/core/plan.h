// From a board and options to a plan, and from the sum of its tasks to a checked result.
#pragma once

#include "core/engine.h"

// Fills in the defaults, asks the engine for its tasks, and lowers the threads to fit the memory.
// Close the plan whatever the status; after NQ_MEMORY_LIMIT, nq_plan_memory gives the least need.
nq_status nq_plan_open(nq_plan *plan, const nq_board *board, const nq_options *options);
void nq_plan_close(nq_plan *plan);

uint64_t nq_plan_memory(const nq_plan *plan);
double nq_plan_cost(const nq_plan *plan, uint64_t task);
uint64_t nq_plan_groups(const nq_plan *plan);
uint64_t nq_plan_group_start(const nq_plan *plan, uint64_t group);
double nq_plan_group_cost(const nq_plan *plan, uint64_t group);
double nq_plan_total_cost(const nq_plan *plan);

// Divides the sum of all the plan's tasks, and sets the result's count and check. NQ_CHECK_FAILED
// if there is a remainder or the known value differs.
nq_status nq_plan_total(const nq_plan *plan, nq_u128 numerator, nq_result *result);

// False if the worker's memory could not be had. Close it either way.
bool nq_worker_open(nq_worker *worker, const nq_plan *plan, nq_watch *watch);
void nq_worker_close(nq_worker *worker);
