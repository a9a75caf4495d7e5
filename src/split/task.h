// A task, cut into windows.
#pragma once

#include "split/window.h"

typedef struct {
  nq_task_rows rows;
  int fixed_parity;
  int parts[2];
  int windows; // none if the task can have no solutions
} nq_task;

nq_task nq_task_open(const nq_worker *worker, uint64_t number, int fixed_parity);
nq_window_shape nq_task_window(const nq_worker *worker, const nq_task *task, int index);

// The half whose matrix serves the odd row set at this index as well as the one before, or -1.
int nq_half_reused(const nq_worker *worker, const nq_task_rows *rows, int odd);

// The engine's count(), sample() and recount().
nq_u128 nq_split_count(nq_worker *worker, uint64_t number);
double nq_split_sample(nq_worker *worker, uint64_t number, uint64_t *random);
nq_u128 nq_split_recount(nq_worker *worker, uint64_t number, uint64_t *random);
