// What a store holds: one stage of a task's windows, and the loads of the colour that they have in
// common. The store is either shared by several threads, or lies in one thread's scratch memory.
#pragma once

#include "split/window/cuts.h"
#include "split/window/load.h"

// A stock is the contents of a store. Its arrays follow it in memory, and it is all zeros at first.
typedef struct {
  uint64_t task_number;
  nq_task task;
  nq_windows windows;
  int first_window; // of the stage

  // The shape that the loads were made for. It is kept because the next task of a tile can often
  // use the same loads.
  nq_shape shape;
  nq_set fixed_rows[NQ_MAX_TASK_SETS];
  int joined; // the most moving lists that a fill has

  nq_columns columns;
  nq_load load[2]; // by section
  bool is_loaded[2];
} nq_stock;

// In each function, `store` is NULL for the one in the worker's scratch memory.
nq_stock *nq_stock_of(nq_worker *worker, nq_store *store);

// Makes the store ready for a stage of the stock's windows. Returns how many sections must then be
// loaded, which is 0 if the store already holds the right loads.
int nq_begin_stage(nq_worker *worker, nq_store *store, int stage);

void nq_load_section(nq_worker *worker, nq_store *store, int section);
