// A route is a way through a task: the count's, or the audit's. Either is taken by one thread, or
// by several that share a load.
#pragma once

#include "core/run/teamwork.h"
#include "split/window/cuts.h"
#include "split/window/window.h"

typedef struct {
  nq_shape (*shape_of)(const nq_tiling *tiling, const nq_task *task);

  // The window's numerator for these moving row sets. The seed picks the cells that are checked.
  nq_u128 (*count_window)(nq_worker *worker, nq_window *window, nq_sets moving, uint64_t seed);
} nq_route;

extern const nq_route nq_first_route, nq_second_route;

// The task's numerator, from this thread's scratch memory alone.
nq_u128 nq_count_alone(const nq_route *route, nq_worker *worker, uint64_t number);

// What a store holds, ahead of its arrays: one run of a task's windows, and the load that they
// share.
typedef struct {
  const nq_route *route;
  uint64_t number;
  nq_task task;
  nq_windows windows;
  int first_window;
  nq_columns columns;
  nq_load load[2]; // by section
} nq_shared_run;

// The steps of nq_teamwork. A stage is a run, and its parts are the windows.
nq_stage nq_open_run(const nq_route *route, const nq_worker *worker, nq_store *store,
                     uint64_t number, int run);
void nq_load_section(nq_worker *worker, nq_store *store, int section);
nq_u128 nq_count_window_of_run(nq_worker *worker, const nq_store *store, int index);
