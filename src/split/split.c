#include "split/split.h"

#include "core/random.h"
#include "split/recount.h"
#include "split/scheme/schemes.h"
#include "split/window/cost.h"
#include "split/window/layout.h"

#include <omp.h>

// More memory lets the sieve sort more fixed placements together.
static nq_scratch_need scratch(const nq_scheme *scheme) {
  enum { LAST_SMALL_BOARD = 22, SMALL_BYTES = 30 * 1000 * 1000, LARGE_BYTES = 500 * 1000 * 1000 };
  const bool is_small = nq_open_rows(scheme->description) <= LAST_SMALL_BOARD;
  return (nq_scratch_need){NQ_LEAST_SCRATCH, is_small ? SMALL_BYTES : LARGE_BYTES};
}

// A tile's tasks share their fixed placements, so each tile is a group.
static nq_status costs(const nq_scheme *scheme, nq_costs *costs) {
  const nq_tiling *tiling = scheme->description;
  if (!nq_costs_allocate(costs, (uint64_t)tiling->tiles)) return NQ_OUT_OF_MEMORY;
  for (int i = 0; i < tiling->tiles; i++)
    costs->group[i] =
        (nq_group){tiling->tile[i].first_task, nq_task_seconds(tiling, &tiling->tile[i])};
  return NQ_OK;
}

static nq_windows windows_of(const nq_worker *worker, const nq_task *task) {
  return nq_cut_into_windows(nq_shape_of(worker->scheme->description, task, NQ_EVEN),
                             worker->scratch_bytes);
}

// ---- Counting a task ----

static nq_u128 count_window(nq_worker *worker, const nq_task *task, nq_window *window) {
  nq_u128 thirds = 0;
  for (int j = 0; j < task->sets[NQ_ODD]; j++) {
    const nq_set b = task->set[NQ_ODD][j];
    for (int colour = 0; colour < 2; colour++)
      if (colour != task->reused[j]) nq_window_fill(window, colour, b.members, worker);
    for (int i = 0; i < task->sets[NQ_EVEN]; i++) {
      if (nq_watch_poll(worker->watch)) return 0;
      int row_set[] = {i, i};
      if (task->reused[j] != NQ_NO_COLOUR) row_set[task->reused[j]] = task->reversal[i];
      thirds += nq_window_numerator(window, worker->kernel, row_set, task->set[NQ_EVEN][i], b);
    }
  }
  return thirds;
}

static nq_u128 count(nq_worker *worker, uint64_t number) {
  const nq_task task = nq_task_of(worker->scheme->description, number);
  const nq_windows windows = windows_of(worker, &task);
  nq_u128 thirds = 0;
  for (int i = 0; i < windows.count && !nq_watch_has_ended(worker->watch); i++)
    thirds += count_window(worker, &task, nq_window_open(worker, nq_window_shape(&windows, i)));
  return thirds;
}

// ---- Timing a task, from one of its windows and one slab of each colour ----

static int random_below(uint64_t *random, int bound) {
  return (int)nq_random_below(random, (uint64_t)bound);
}

static int fills_of(const nq_task *task, int colour) {
  int fills = 0;
  for (int j = 0; j < task->sets[NQ_ODD]; j++) fills += task->reused[j] != colour;
  return fills;
}

static double seconds_to_fill(nq_worker *worker, nq_window *window, nq_colour *colour, nq_set b,
                              uint64_t *random) {
  const int slabs = nq_colour_slabs(colour, &window->buffers), slab = random_below(random, slabs);
  nq_matrix_clear(&colour->matrix); // the first time also maps its pages
  const double began = omp_get_wtime();
  nq_matrix_clear(&colour->matrix);
  const double cleared = omp_get_wtime();
  nq_colour_fill(colour, b.members, slab, slab + 1, &window->buffers, worker);
  return cleared - began + (omp_get_wtime() - cleared) * slabs;
}

static double sample(nq_worker *worker, uint64_t number, uint64_t *random) {
  const nq_task task = nq_task_of(worker->scheme->description, number);
  const nq_windows windows = windows_of(worker, &task);
  if (!windows.count) return 0;

  double began = omp_get_wtime();
  nq_window *window =
      nq_window_open(worker, nq_window_shape(&windows, random_below(random, windows.count)));
  double seconds = omp_get_wtime() - began;
  if (windows.count == 1) // then the tile's other tasks find it loaded
    seconds /= (double)nq_tasks_in(task.tile);

  const nq_set b = task.set[NQ_ODD][random_below(random, task.sets[NQ_ODD])];
  for (int colour = 0; colour < 2; colour++)
    seconds += seconds_to_fill(worker, window, &window->colour[colour], b, random) *
               fills_of(&task, colour);
  if (nq_watch_has_ended(worker->watch)) return 0;

  began = omp_get_wtime();
  nq_window_numerator(window, worker->kernel, (const int[]){0, 0}, task.set[NQ_EVEN][0], b);
  seconds += (omp_get_wtime() - began) * task.sets[NQ_EVEN] * task.sets[NQ_ODD];
  return seconds * windows.count;
}

const nq_engine nq_split_engine = {
    .name = "split",
    .summary = "the colour split: multiplies solutions instead of visiting them",
    .has_kernels = true,
    .schemes = (const nq_scheme_kind *const[]){&nq_split_1, NULL},
    .scratch = scratch,
    .costs = costs,
    .count = count,
    .sample = sample,
    .recount = nq_split_recount,
};
