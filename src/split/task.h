// A task, cut into windows.
#pragma once

#include "split/window.h"

typedef struct {
  nq_task_rows rows;
  int fixed_parity;
  int parts[2];
  int windows; // none if the task can have no solutions
} nq_task;

nq_task nq_task_open(const nq_plan *plan, uint64_t number, int fixed_parity);
nq_window_shape nq_task_window(const nq_plan *plan, const nq_task *task, int index);

// The half that the fold of this odd row set leaves as it is.
int nq_half_kept_by_fold(const nq_plan *plan, nq_set odd_rows);

// The engine's count(), sample() and recount().
nq_u128 nq_split_count(nq_worker *worker, uint64_t number);
double nq_split_sample(nq_worker *worker, uint64_t number, uint64_t *random);
nq_u128 nq_split_recount(nq_worker *worker, uint64_t number, uint64_t *random);
