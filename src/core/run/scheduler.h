// Decides which task a thread takes next. Threads take whole groups while there are any, in a
// scattered order, so that the tasks done in any stretch of time are a fair sample. After that, an
// idle thread takes half of what the busiest has left.
#pragma once

#include "core/run/costs.h"

typedef struct nq_scheduler nq_scheduler;

// A scheduler for threads that are numbered below `threads`. When tasks are shared, each store
// takes the place of a thread. The costs must outlast the scheduler. NULL if out of memory.
nq_scheduler *nq_scheduler_new(const nq_costs *costs, int threads);
void nq_scheduler_free(nq_scheduler *scheduler);

// False once every task has been handed out.
bool nq_scheduler_next(nq_scheduler *scheduler, int thread, uint64_t *task);
