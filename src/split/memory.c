#include "split/memory.h"

#include "split/route.h"
#include "split/window/backend.h"
#include "split/window/layout.h"
#include "split/window/time_model.h"

#include <math.h>

static const size_t MEGABYTE = (size_t)1000 * 1000;

// On smaller boards a task is one window, and a thread keeps its load from task to task.
enum { LEAST_ROWS_TO_SHARE = 28 };

// The most memory that a shared task is given, for each thread and for each store.
static const size_t WANTED_SCRATCH = 1500 * MEGABYTE, WANTED_STORE = 4000 * MEGABYTE;

// Up to 26 open rows, this is about what a whole tile needs.
nq_scratch_need nq_split_scratch(const nq_scheme *scheme) {
  const int rows = nq_open_rows(scheme->description);
  const size_t megabytes = rows <= 21 ? 30 : rows == 22 ? 128 : rows <= 24 ? 500 : 2000;
  return (nq_scratch_need){NQ_LEAST_SCRATCH, megabytes * MEGABYTE, NQ_LEAST_GPU_SCRATCH};
}

// ---- Means over the count, from tasks that are spread evenly over its cost ----

typedef double task_figure(const nq_task *task, const nq_windows *windows);

static double mean_of(task_figure *figure, const nq_route *route, const nq_scheme *scheme,
                      const nq_costs *costs, nq_allotment allotment) {
  enum { SAMPLES = 24 };
  const nq_tiling *tiling = scheme->description;
  const double all = nq_total_cost(costs);
  double sum = 0;
  for (int i = 0; i < SAMPLES && all > 0; i++) {
    const nq_task task =
        nq_task_in_sections(tiling, nq_task_at_cost(costs, all * (i + 0.5) / SAMPLES));
    const nq_windows windows = nq_cut_into_windows(route->shape_of(&nq_cpu_backend, tiling, &task),
                                                   allotment.scratch_bytes, allotment.store_bytes);
    sum += figure(&task, &windows);
  }
  return all > 0 ? sum / SAMPLES : 1;
}

static double stores_for_a_thread(const nq_task *task, const nq_windows *windows) {
  (void)task;
  return 1.0 / nq_windows_in_stage(windows);
}

// Against one window for the whole task.
static double time_in_windows(const nq_task *task, const nq_windows *windows) {
  const double WITHOUT_FOLDS = 2.5;
  const nq_shape middle = nq_window_shape(windows, windows->count / 2);
  nq_tile tiles[] = {task->tile[0], task->tile[1]}; // the next one says how many tasks it has
  double parts = 1;
  for (int parity = 0; parity < 2; parity++) {
    tiles->columns[parity] = middle.columns[parity];
    parts *= (double)task->tile->columns[parity].count / middle.columns[parity].count;
  }
  return parts * nq_task_seconds(middle.tiling, tiles) /
         nq_task_seconds(middle.tiling, task->tile) *
         (middle.folds == windows->whole.folds ? 1 : WITHOUT_FOLDS);
}

// On the largest boards the crowded layers' tasks are cut up even with all the memory that they can
// use. Their loads are then shorter, so the sieve saves less, and they take several times as long.
double nq_split_task_cost(const nq_tiling *tiling, const nq_tile *tile) {
  const double in_one_window = nq_task_seconds(tiling, tile);
  if (!in_one_window || nq_open_rows(tiling) < LEAST_ROWS_TO_SHARE) return in_one_window;
  const nq_task task = nq_task_in_sections(tiling, tile->first_task);
  const nq_windows windows = nq_cut_into_windows(
      nq_first_route.shape_of(&nq_cpu_backend, tiling, &task), WANTED_SCRATCH, WANTED_STORE);
  return in_one_window * time_in_windows(&task, &windows);
}

double nq_split_slowdown(const nq_scheme *scheme, const nq_costs *costs, nq_allotment allotment) {
  return mean_of(time_in_windows, &nq_first_route, scheme, costs, allotment);
}

// ---- Sharing ----

// Enough to have a window ready for every thread, while the next task is being loaded.
static int stores_for(const nq_route *route, const nq_scheme *scheme, const nq_costs *costs,
                      int threads, size_t scratch) {
  const double MARGIN = 1.25;
  const nq_allotment ample = {.scratch_bytes = scratch, .store_bytes = WANTED_STORE};
  const double in_use = threads * mean_of(stores_for_a_thread, route, scheme, costs, ample);
  return (int)fmin(ceil(MARGIN * in_use) + 1, threads);
}

// Less scratch memory makes narrower windows, so that more threads share each load, and fewer and
// larger stores will do. The time model says where the balance lies, or that sharing gains nothing.
nq_allotment nq_split_allot(const nq_scheme *scheme, const nq_costs *costs, int threads,
                            uint64_t bytes, bool recounts) {
  enum { TENTHS = 10 };
  const uint64_t each = bytes / (uint64_t)threads;
  nq_allotment best = {0};
  if (nq_open_rows(scheme->description) < LEAST_ROWS_TO_SHARE || each < 64 * MEGABYTE) return best;
  const double WORTH_SHARING = 0.98;
  double least_time =
      WORTH_SHARING *
      nq_split_slowdown(scheme, costs,
                        (nq_allotment){NQ_MIN(each, nq_split_scratch(scheme).wanted), 0, 0});
  for (unsigned tenths = TENTHS - 3; tenths >= 2; tenths--) {
    nq_allotment trial = {.scratch_bytes = NQ_MIN(each / TENTHS * tenths, WANTED_SCRATCH)};
    trial.stores = stores_for(recounts ? &nq_second_route : &nq_first_route, scheme, costs, threads,
                              trial.scratch_bytes);
    const uint64_t rest = bytes - (uint64_t)threads * trial.scratch_bytes;
    trial.store_bytes = NQ_MIN(rest / (uint64_t)trial.stores, WANTED_STORE);
    const double time = nq_split_slowdown(scheme, costs, trial);
    if (time < least_time) best = trial;
    least_time = fmin(least_time, time);
    if (trial.scratch_bytes == WANTED_SCRATCH && trial.store_bytes == WANTED_STORE) break;
  }
  return best;
}
