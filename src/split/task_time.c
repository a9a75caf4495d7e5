#include "split/task_time.h"

#include "core/random.h"
#include "core/system/clock.h"
#include "split/route.h"

static int random_below(uint64_t *random, int bound) {
  return (int)nq_random_below(random, (uint64_t)bound);
}

static int fills_of(nq_sets moving, const nq_shape *shape, int colour, int section) {
  int fills = 1;
  for (int i = 1; i < moving.count; i++)
    fills += nq_needs_fill(shape, colour, nq_section_of(shape, section), moving.set[i - 1].members,
                           moving.set[i].members);
  return fills;
}

// For all the moving row sets.
static double seconds_to_fill(nq_worker *worker, nq_window *window, int colour, int section,
                              nq_sets moving, uint64_t *random) {
  if (nq_watch_has_ended(worker->watch)) return 0;
  nq_filler *filler = &window->colour[colour].filler[section];
  const nq_set rows = moving.set[random_below(random, moving.count)];
  const int slabs = nq_filler_slabs(filler, &window->buffers), slab = random_below(random, slabs);
  const double began = nq_now();
  nq_filler_clear(filler);
  nq_window_unfold(window, colour, section);
  const double joining = nq_now();
  nq_filler_add(filler, rows.members, slab, slab + 1, &window->buffers, worker);
  return (joining - began + (nq_now() - joining) * slabs) *
         fills_of(moving, &window->shape, colour, section);
}

static double seconds_to_multiply(nq_worker *worker, nq_window *window, nq_sets moving) {
  if (nq_watch_has_ended(worker->watch)) return 0;
  const double began = nq_now();
  nq_window_numerator(window, worker->kernel, 0, *moving.set);
  return (nq_now() - began) * window->shape.fixed_rows.count * moving.count;
}

static double seconds_in_colour(nq_worker *worker, nq_window *window, int colour, nq_sets moving,
                                uint64_t *random) {
  double seconds = 0;
  for (int section = 0; section < nq_sections(&window->shape); section++)
    seconds += seconds_to_fill(worker, window, colour, section, moving, random);
  return seconds;
}

static double sample_alone(nq_worker *worker, const nq_task *task, const nq_windows *windows,
                           uint64_t *random) {
  const nq_shape shape = nq_window_shape(windows, random_below(random, windows->count));
  const nq_sets moving = nq_task_rows(task, !shape.fixed_parity);
  const double began = nq_now();
  nq_window *window = nq_window_open(worker, shape, NULL);
  double seconds = nq_now() - began;
  if (windows->count == 1 && shape.fixed_parity == NQ_EVEN) // the tile's other tasks find it loaded
    seconds /= (double)nq_tasks_in(task->tile);
  for (int colour = 0; colour < 2; colour++)
    seconds += seconds_in_colour(worker, window, colour, moving, random);
  return (seconds + seconds_to_multiply(worker, window, moving)) * windows->count;
}

// A shared load takes many seconds to make, so one section stands for both. It is that of a random
// row set, and so its time is scaled by its share of those.
static double sample_shared(nq_worker *worker, uint64_t number, const nq_windows *windows,
                            uint64_t *random) {
  const int index = random_below(random, windows->count), run = nq_windows_in_run(windows);
  const int colour = nq_shared_colour(windows);
  const nq_shape shape = nq_window_shape(windows, index);
  const int section =
      shape.second_section && random_below(random, shape.fixed_rows.count) >= shape.second_section;
  const double sections = (double)shape.fixed_rows.count / nq_section_of(&shape, section).count;
  const nq_shared_run *shared = worker->store->memory;

  const double began = nq_now();
  nq_open_run(&nq_first_route, worker, worker->store, number, index / run);
  nq_load_section(worker, worker->store, section);
  const double loaded = nq_now();
  nq_window *window = nq_window_open(worker, shape, shared->load);
  double seconds = (loaded - began) * sections / run + nq_now() - loaded;
  const nq_sets moving = nq_task_rows(&shared->task, !shape.fixed_parity);
  seconds += seconds_to_fill(worker, window, colour, section, moving, random) * sections;
  seconds += seconds_in_colour(worker, window, !colour, moving, random);
  return (seconds + seconds_to_multiply(worker, window, moving)) * windows->count;
}

double nq_split_sample(nq_worker *worker, uint64_t number, uint64_t *random) {
  const nq_tiling *tiling = worker->scheme->description;
  const nq_task task = nq_task_in_sections(tiling, number);
  const nq_windows windows = nq_cut_into_windows(nq_shape_of(tiling, &task), worker->scratch_bytes,
                                                 worker->store ? worker->store->bytes : 0);
  if (!windows.count) return 0;
  return worker->store ? sample_shared(worker, number, &windows, random)
                       : sample_alone(worker, &task, &windows, random);
}
