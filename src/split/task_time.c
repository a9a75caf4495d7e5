#include "split/task_time.h"

#include "core/random.h"
#include "core/system/clock.h"
#include "split/route.h"
#include "split/window/backend.h"
#include "split/window/time_model.h"

#include <assert.h>

static int random_below(uint64_t *random, int bound) {
  return (int)nq_random_below(random, (uint64_t)bound);
}

// Writes the moving row sets for which the section is filled, and returns their number. For the
// others its counts are reused. Those that are filled tend to have the longer lists.
static int find_fills(nq_sets moving, const nq_shape *shape, int colour, int section,
                      nq_set filled[NQ_MAX_TASK_SETS]) {
  int fills = 0;
  for (int i = 0; i < moving.count; i++)
    if (i == 0 || nq_needs_fill(shape, colour, nq_section_of(shape, section),
                                moving.set[i - 1].members, moving.set[i].members))
      filled[fills++] = moving.set[i];
  assert(fills > 0);
  return fills;
}

typedef struct {
  nq_worker *worker;
  nq_window *window;
  nq_sets moving;
  uint64_t *random;
  nq_times of_window; // the estimate so far
  nq_times lap_began;
} stopwatch;

// Adds the time since the last lap to the estimate, multiplied by `factor`.
static void end_lap(stopwatch *clock, double factor) {
  if (clock->window) nq_window_wait(clock->window, clock->worker);
  nq_add_times(&clock->of_window, nq_times_since(clock->worker, clock->lap_began), factor);
  clock->lap_began = nq_worker_times(clock->worker);
}

// Times one random slab, and scales that up to all the fills of the section. The result is
// multiplied by `sections`, in case this section also stands for one that is not timed.
static void time_fills(stopwatch *clock, int colour, int section, double sections) {
  nq_window *window = clock->window;
  nq_worker *worker = clock->worker;
  if (nq_watch_has_ended(worker->watch)) return;
  const nq_backend *backend = window->shape.backend;
  nq_filler *filler = &window->colour[colour].filler[section];
  nq_set filled[NQ_MAX_TASK_SETS];
  const int own_fills = find_fills(clock->moving, &window->shape, colour, section, filled);
  const nq_set rows = filled[random_below(clock->random, own_fills)];
  const int slabs = nq_filler_slabs(filler, &window->buffers);
  const int slab = random_below(clock->random, slabs);
  const double fills = sections * own_fills;
  if (worker->gpu) { // its first launches may have to build their kernels
    backend->clear(window, colour, section);
    nq_filler_add(filler, rows.members, slab, slab + 1, &window->buffers, worker);
    end_lap(clock, 0);
  }
  backend->clear(window, colour, section);
  backend->unfold(window, colour, section, worker);
  end_lap(clock, fills);
  nq_filler_add(filler, rows.members, slab, slab + 1, &window->buffers, worker);
  end_lap(clock, fills * slabs);
}

// How many tasks one load serves. If the even rows are fixed and a task is one window, a thread
// that works alone loads only once for the whole tile.
static double tasks_for_a_load(const nq_stock *stock, const nq_store *store) {
  const bool is_kept =
      !store && stock->windows.count == 1 && stock->windows.whole.fixed_parity == NQ_EVEN;
  return is_kept ? (double)nq_tasks_in(stock->task.tile) : 1;
}

// Times loading the sections from `first` to before `end`, and then opening the window. The time of
// the loading is multiplied by `sections`, to make up for a section that is left out.
static void time_opening(stopwatch *clock, nq_stock *stock, int window, int first, int end,
                         double sections) {
  nq_worker *worker = clock->worker;
  const int in_stage = nq_windows_in_stage(&stock->windows);
  const double tasks = tasks_for_a_load(stock, worker->store);
  stock->is_loaded[first] = false; // or a repeated sample would time no loading
  nq_begin_stage(worker, worker->store, window / in_stage);
  for (int section = first; section < end; section++)
    nq_load_section(worker, worker->store, section);
  end_lap(clock, sections / in_stage / tasks);
  clock->window = nq_window_open(worker, stock, window % in_stage);
  end_lap(clock, 1 / tasks);
}

// Loading the stored colour may take many seconds, so only one of its sections is timed. We take
// the section of a random row set, and divide its time by its share of the row sets.
static void time_pieces(stopwatch *clock, nq_stock *stock, int window) {
  nq_worker *worker = clock->worker;
  const nq_shape *whole = &stock->windows.whole;
  const int row_sets = whole->fixed_rows.count;
  const int section =
      whole->second_section && random_below(clock->random, row_sets) >= whole->second_section;
  const double sections = (double)row_sets / nq_section_of(whole, section).count;
  time_opening(clock, stock, window, section, section + 1, sections);
  time_fills(clock, whole->stored_colour, section, sections);
  for (int own = 0; own < nq_sections(whole); own++)
    time_fills(clock, !whole->stored_colour, own, 1);
  nq_window_multiply(clock->window, 0, worker);
  end_lap(clock, clock->moving.count);
}

// The model gives the time on one core, and a GPU's compute unit is about as fast as a core.
static bool is_brief_on(const nq_gpu *gpu, const nq_stock *stock) {
  const double LONGEST = 0.25; // seconds for a window
  const double task_seconds = nq_task_seconds(stock->windows.whole.tiling, stock->task.tile);
  return task_seconds / stock->windows.count / gpu->device->compute_units <= LONGEST;
}

// On a GPU, a piece of a brief window takes less time than waiting for its result does. So we time
// the whole window, and repeat it for long enough that the threads keep the device as busy as they
// do in a count.
static void time_whole_window(stopwatch *clock, nq_stock *stock, int window) {
  const double LEAST_SECONDS = 0.1;
  nq_worker *worker = clock->worker;
  const int part = window % nq_windows_in_stage(&stock->windows);
  time_opening(clock, stock, window, 0, nq_sections(&stock->windows.whole), 1);
  // This first count may have to build the kernels, so its time is left out.
  nq_count_window(&nq_first_route, worker, worker->store, part);
  end_lap(clock, 0);
  int counts = 0;
  const double began = nq_now();
  do {
    nq_count_window(&nq_first_route, worker, worker->store, part);
    counts++;
  } while (nq_now() - began < LEAST_SECONDS && !nq_watch_has_ended(worker->watch));
  end_lap(clock, 1.0 / counts);
}

nq_times nq_split_sample(nq_worker *worker, uint64_t number, uint64_t *random) {
  nq_stock *stock = nq_begin_task(&nq_first_route, worker, worker->store, number);
  const nq_shape *whole = &stock->windows.whole;
  if (!stock->windows.count) return (nq_times){0};
  const int window = random_below(random, stock->windows.count);
  stopwatch clock = {.worker = worker,
                     .moving = nq_task_rows(&stock->task, !whole->fixed_parity),
                     .lap_began = nq_worker_times(worker)};
  clock.random = random;
  if (worker->gpu && is_brief_on(worker->gpu, stock))
    time_whole_window(&clock, stock, window);
  else
    time_pieces(&clock, stock, window);
  nq_times of_task = {0};
  nq_add_times(&of_task, clock.of_window, stock->windows.count);
  return of_task;
}
