// A route is a way to count a task. A count takes the first route, and an audit takes the second.
// Both follow the steps of nq_teamwork, in which the parts of a stage are windows.
#pragma once

#include "core/run/teamwork.h"
#include "split/window/window.h"

typedef struct {
  nq_shape (*shape_of)(const nq_backend *backend, const nq_tiling *tiling, const nq_task *task);

  // The window's numerator for these moving row sets. The seed picks the cells that are checked.
  nq_u128 (*count_window)(nq_worker *worker, nq_window *window, nq_sets moving, uint64_t seed);
} nq_route;

extern const nq_route nq_first_route, nq_second_route;

// Cuts the task into windows, for the worker's memory and that store.
nq_stock *nq_begin_task(const nq_route *route, nq_worker *worker, nq_store *store, uint64_t number);

// The same, for only some of that task's cells, which are given as a task with fewer sets. The tile
// that `cells` points to must stay valid until they are counted.
nq_stock *nq_begin_cells(const nq_route *route, nq_worker *worker, nq_store *store, uint64_t number,
                         const nq_task *cells);

// These two functions and nq_load_section are the steps of nq_teamwork.
nq_stage nq_open_stage(const nq_route *route, nq_worker *worker, nq_store *store, uint64_t number,
                       int stage);
nq_u128 nq_count_window(const nq_route *route, nq_worker *worker, nq_store *store, int index);
