#include "split/route.h"

#include "core/random.h"
#include "split/gpu/gpu_backend.h"

nq_stock *nq_begin_cells(const nq_route *route, nq_worker *worker, nq_store *store, uint64_t number,
                         const nq_task *cells) {
  nq_stock *stock = nq_stock_of(worker, store);
  const nq_backend *backend = worker->gpu ? &nq_gpu_backend : &nq_cpu_backend;
  stock->task_number = number;
  stock->task = *cells;
  stock->windows =
      nq_cut_into_windows(route->shape_of(backend, worker->scheme->description, &stock->task),
                          worker->scratch_bytes, store ? store->bytes - sizeof *stock : 0);
  return stock;
}

nq_stock *nq_begin_task(const nq_route *route, nq_worker *worker, nq_store *store,
                        uint64_t number) {
  const nq_task task = nq_task_in_sections(worker->scheme->description, number);
  return nq_begin_cells(route, worker, store, number, &task);
}

nq_stage nq_open_stage(const nq_route *route, nq_worker *worker, nq_store *store, uint64_t number,
                       int stage) {
  const nq_stock *stock =
      stage ? nq_stock_of(worker, store) : nq_begin_task(route, worker, store, number);
  if (!stock->windows.count) return (nq_stage){0};
  const int windows = nq_windows_in_stage(&stock->windows);
  return (nq_stage){.loads = nq_begin_stage(worker, store, stage),
                    .parts = windows,
                    .has_next = (stage + 1) * windows < stock->windows.count};
}

// Each window of a count gets a seed of its own, so that the spot checks pick different cells.
static uint64_t seed_of_window(uint64_t seed, uint64_t number, int window) {
  seed ^= number;
  return nq_random(&seed) + (uint64_t)window;
}

nq_u128 nq_count_window(const nq_route *route, nq_worker *worker, nq_store *store, int index) {
  const nq_stock *stock = nq_stock_of(worker, store);
  nq_window *window = nq_window_open(worker, stock, index);
  return route->count_window(
      worker, window, nq_task_rows(&stock->task, !window->shape.fixed_parity),
      seed_of_window(worker->seed, stock->task_number, stock->first_window + index));
}
