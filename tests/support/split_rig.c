#include "support/split_rig.h"

#include "core/board.h"
#include "split/gpu/gpu_backend.h"
#include "support/support.h"

static void open_with_options(rig *rig, const nq_scheme_kind *kind, const nq_board *board,
                              nq_options options, uint64_t memory_bytes) {
  options.memory_bytes = memory_bytes;
  rig->watch = (nq_watch){0};
  assert_int_equal(nq_plan_open(&rig->plan, &nq_split_engine, kind, board), NQ_OK);
  assert_int_equal(nq_plan_equip(&rig->plan, &options), NQ_OK);
  if (rig->plan.memory.stores) // the rig counts alone, with all the memory in one piece
    rig->plan.memory = (nq_allotment){NQ_MIN(nq_plan_memory(&rig->plan), 2000000000), 0, 0};
  rig->worker = nq_plan_worker(&rig->plan);
  rig->gpus = nq_open_gpus(&rig->plan.gpus, &rig->watch);
  rig->worker.gpu = nq_gpu_for(rig->gpus, 0);
  rig->backend = rig->worker.gpu ? &nq_gpu_backend : &nq_cpu_backend;
  assert_true(nq_worker_open(&rig->worker, &rig->watch));
  rig->tiling = rig->plan.scheme.description;
}

void open_rig_with(rig *rig, const nq_scheme_kind *kind, const nq_board *board, nq_kernel kernel,
                   uint64_t memory_bytes) {
  open_with_options(rig, kind, board, options_for("split", kernel, 1), memory_bytes);
}

void open_gpu_rig(rig *rig, const nq_board *board, uint64_t memory_bytes) {
  open_with_options(rig, nq_scheme_kind_for(&nq_split_engine, NULL, board), board,
                    (nq_options){.kernel = "gpu:0", .threads = 1}, memory_bytes);
}

void open_rig(rig *rig, const nq_board *board, nq_kernel kernel, uint64_t memory_bytes) {
  open_rig_with(rig, nq_scheme_kind_for(&nq_split_engine, NULL, board), board, kernel,
                memory_bytes);
}

static nq_task_size whole_necklaces(const nq_tiling *tiling, const nq_layer *layer) {
  return (nq_task_size){16, 8, 0};
}

static nq_status open_in_chains(nq_scheme *scheme) {
  return nq_tile_board(
      scheme,
      (nq_tiling_rules){.uses_symmetry = true, .chains = true, .task_size = whole_necklaces});
}

const nq_scheme_kind chained_scheme = {.name = "chains", .open = open_in_chains};

nq_kernel fastest_kernel(void) {
  nq_kernel fastest;
  nq_kernel_find(NULL, &fastest);
  return fastest;
}

void count_layers(rig *rig, nq_u128 thirds[NQ_MAX_WIDTH + 1]) {
  for (int k = 0; k <= NQ_MAX_WIDTH; k++) thirds[k] = 0;
  for (uint64_t task = 0; task < rig->plan.scheme.tasks; task++)
    thirds[nq_task_of(rig->tiling, task).tile->layer->k] +=
        nq_split_engine.count(&rig->worker, task);
}

void close_rig(rig *rig) {
  assert_int_equal(rig->watch.status, NQ_OK);
  nq_worker_close(&rig->worker);
  nq_close_gpus(rig->gpus, &(nq_options){0});
  nq_plan_close(&rig->plan);
}

nq_windows windows_of(const rig *rig, const nq_task *task) {
  return nq_cut_into_windows(nq_shape_of(rig->backend, rig->tiling, task),
                             rig->worker.scratch_bytes, 0);
}

nq_task last_task(const rig *rig) {
  return nq_task_in_sections(rig->tiling, rig->plan.scheme.tasks - 1);
}

nq_layer layer_of(int n, int k) {
  const int rest = (n + 1) / 2 - k;
  return (nq_layer){.k = k, .queens = {{k, rest}, {rest, k - n % 2}}, .can_have_solutions = true};
}

nq_window *open_window(rig *rig, const nq_windows *windows, int index) {
  nq_stock *stock = nq_stock_of(&rig->worker, NULL);
  const int in_stage = nq_windows_in_stage(windows);
  stock->windows = *windows;
  const int loads = nq_begin_stage(&rig->worker, NULL, index / in_stage);
  for (int section = 0; section < loads; section++) nq_load_section(&rig->worker, NULL, section);
  return nq_window_open(&rig->worker, stock, index % in_stage);
}

nq_window *open_shape(rig *rig, nq_shape shape) {
  shape.backend = rig->backend;
  const nq_windows windows = nq_cut_into_windows(shape, rig->worker.scratch_bytes, 0);
  assert_int_equal(windows.count, 1);
  return open_window(rig, &windows, 0);
}

uint32_t count_in(rig *rig, nq_window *window, int colour, nq_cell cell) {
  window->pick_count = 0;
  nq_window_pick(window, colour, &cell, 1, &rig->worker);
  nq_window_wait(window, &rig->worker);
  return window->picks->count;
}

nq_u128 numerator_of(rig *rig, nq_window *window, nq_set moving) {
  nq_window_multiply(window, 0, &rig->worker);
  nq_window_wait(window, &rig->worker);
  return nq_window_numerator(window, 0, moving);
}

nq_load *load_of(nq_window *window, int colour, int section) {
  return (nq_load *)window->colour[colour].filler[section].load;
}

nq_window *open_cell(rig *rig, cell cell) {
  static nq_layer layer;
  static nq_set columns[2];
  layer = layer_of(rig->plan.scheme.board.n, nq_popcount(cell.a));
  columns[0].members = cell.c;
  columns[1].members = cell.d;
  nq_stock_of(&rig->worker, NULL)->is_loaded[0] = false; // the last cell had the same addresses
  const nq_set a = {.level = 1, .members = cell.a};
  return open_shape(rig, (nq_shape){.tiling = rig->tiling,
                                    .layer = &layer,
                                    .fixed_rows = {&a, 1},
                                    .columns = {{columns, 1}, {columns + 1, 1}},
                                    .level = 1});
}

void force_join(rig *rig, nq_window *window, nq_method method) {
  for (int i = 0; i < 2 * nq_sections(&window->shape); i++) {
    nq_load *load = load_of(window, i % 2, i / 2);
    load->method = method;
    nq_make_load(load, &window->buffers.fixed_lister, &rig->worker);
  }
}

bool holds_all(const nq_load *load) { return load->lists_held == nq_lists_in(load); }

uint64_t plain_count(rig *rig, int colour, cell cell) {
  nq_board board = rig->plan.scheme.board;
  nq_board_settle(&board);
  const uint32_t rows = nq_interleaved(cell.a, cell.b), columns = nq_interleaved(cell.c, cell.d);
  return nq_plain_count(&board, colour, colour ? nq_board_open_rows(&board) & ~rows : rows,
                        colour ? ~columns : columns, &(int64_t){INT64_MAX}, &rig->watch);
}

uint16_t random_set(int width, int size, uint64_t *random) {
  uint16_t set = 0;
  while (nq_popcount(set) < size) set |= 1U << nq_random_below(random, (uint64_t)width);
  return set;
}
