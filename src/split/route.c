#include "split/route.h"

#include "core/random.h"
#include "split/window/layout.h"

// No two windows of a count check the same cells.
static uint64_t seed_of_window(uint64_t seed, uint64_t number, int window) {
  seed ^= number;
  return nq_random(&seed) + (uint64_t)window;
}

nq_u128 nq_count_alone(const nq_route *route, nq_worker *worker, uint64_t number) {
  const nq_tiling *tiling = worker->scheme->description;
  const nq_task task = nq_task_in_sections(tiling, number);
  const nq_windows windows =
      nq_cut_into_windows(route->shape_of(tiling, &task), worker->scratch_bytes, 0);
  const nq_sets moving = nq_task_rows(&task, !windows.whole.fixed_parity);
  nq_u128 thirds = 0;
  for (int i = 0; i < windows.count && !nq_watch_has_ended(worker->watch); i++) {
    nq_window *window = nq_window_open(worker, nq_window_shape(&windows, i), NULL);
    thirds += route->count_window(worker, window, moving, seed_of_window(worker->seed, number, i));
  }
  return thirds;
}

nq_stage nq_open_run(const nq_route *route, const nq_worker *worker, nq_store *store,
                     uint64_t number, int run) {
  const nq_tiling *tiling = worker->scheme->description;
  nq_shared_run *shared = store->memory;
  shared->route = route;
  shared->number = number;
  shared->task = nq_task_in_sections(tiling, number);
  shared->windows = nq_cut_into_windows(route->shape_of(tiling, &shared->task),
                                        worker->scratch_bytes, store->bytes - sizeof *shared);
  shared->first_window = run * nq_windows_in_run(&shared->windows);
  if (shared->first_window >= shared->windows.count) return (nq_stage){0};

  const nq_shape shape = nq_window_shape(&shared->windows, shared->first_window);
  const int colour = nq_shared_colour(&shared->windows);
  nq_lay_out_shared(store, sizeof *shared, &shape, colour, &shared->columns, shared->load);
  nq_order_columns(&shared->columns, &shape, nq_fixed_columns(&shape, colour));
  for (int section = 0; section < nq_sections(&shape); section++)
    nq_describe_load(&shared->load[section], &shape, colour, section, &shared->columns,
                     nq_matrix_width(&shape, colour));
  return (nq_stage){.loads = nq_sections(&shape), .parts = nq_windows_in_run(&shared->windows)};
}

void nq_load_section(nq_worker *worker, nq_store *store, int section) {
  nq_shared_run *shared = store->memory;
  nq_window *idle = worker->scratch;
  nq_make_load(&shared->load[section], &idle->buffers.fixed_lister, worker);
}

nq_u128 nq_count_window_of_run(nq_worker *worker, const nq_store *store, int index) {
  const nq_shared_run *shared = store->memory;
  index += shared->first_window;
  const nq_shape shape = nq_window_shape(&shared->windows, index);
  return shared->route->count_window(worker, nq_window_open(worker, shape, shared->load),
                                     nq_task_rows(&shared->task, !shape.fixed_parity),
                                     seed_of_window(worker->seed, shared->number, index));
}
