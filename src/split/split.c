#include "split/split.h"

#include "core/random.h"
#include "core/system/clock.h"
#include "split/scheme/schemes.h"
#include "split/second_route.h"
#include "split/window/layout.h"
#include "split/window/time_model.h"

// Up to 26 open rows, this is about what a whole tile needs.
static nq_scratch_need scratch(const nq_scheme *scheme) {
  const int rows = nq_open_rows(scheme->description);
  const size_t megabytes = rows <= 21 ? 30 : rows == 22 ? 128 : rows <= 24 ? 500 : 2000;
  return (nq_scratch_need){NQ_LEAST_SCRATCH, megabytes * 1000 * 1000};
}

// A tile's tasks are alike, and with the even rows fixed they share a load. So each is a group.
static nq_status costs(const nq_scheme *scheme, nq_costs *costs) {
  const nq_tiling *tiling = scheme->description;
  if (!nq_costs_allocate(costs, (uint64_t)tiling->tiles)) return NQ_OUT_OF_MEMORY;
  for (int i = 0; i < tiling->tiles; i++)
    costs->group[i] =
        (nq_group){tiling->tile[i].first_task, nq_task_seconds(tiling, &tiling->tile[i])};
  return NQ_OK;
}

static nq_windows windows_of(const nq_worker *worker, const nq_task *task) {
  return nq_cut_into_windows(nq_shape_of(worker->scheme->description, task), worker->scratch_bytes);
}

// ---- Counting a task ----

static nq_sets moving_rows(const nq_task *task) {
  return nq_task_rows(task, !task->tile->layer->fixed_parity);
}

static nq_u128 count_window(nq_worker *worker, nq_sets moving, nq_window *window) {
  nq_u128 thirds = 0;
  for (const nq_set *rows = moving.set; rows < moving.set + moving.count; rows++) {
    for (int colour = 0; colour < 2; colour++)
      if (rows == moving.set)
        nq_window_fill(window, colour, rows->members, worker);
      else
        nq_window_refill(window, colour, rows[-1].members, rows->members, worker);
    for (int i = 0; i < window->shape.fixed_rows.count; i++) {
      if (nq_watch_poll(worker->watch)) return 0;
      thirds += nq_window_numerator(window, worker->kernel, i, *rows);
    }
  }
  return thirds;
}

static nq_u128 count(nq_worker *worker, uint64_t number) {
  const nq_task task = nq_task_of(worker->scheme->description, number);
  const nq_windows windows = windows_of(worker, &task);
  nq_u128 thirds = 0;
  for (int i = 0; i < windows.count && !nq_watch_has_ended(worker->watch); i++)
    thirds += count_window(worker, moving_rows(&task),
                           nq_window_open(worker, nq_window_shape(&windows, i)));
  return thirds;
}

// ---- Timing a task, from one of its windows and one slab of each filler ----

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

static double seconds_to_fill(nq_worker *worker, nq_window *window, int colour, int section,
                              nq_sets moving, uint64_t *random) {
  nq_filler *filler = &window->colour[colour].filler[section];
  const nq_set rows = moving.set[random_below(random, moving.count)];
  const int slabs = nq_filler_slabs(filler, &window->buffers), slab = random_below(random, slabs);
  const double began = nq_now();
  nq_filler_clear(filler);
  nq_window_unfold(window, colour, section);
  const double joining = nq_now();
  nq_filler_add(filler, rows.members, slab, slab + 1, &window->buffers, worker);
  return joining - began + (nq_now() - joining) * slabs;
}

static double sample(nq_worker *worker, uint64_t number, uint64_t *random) {
  const nq_task task = nq_task_of(worker->scheme->description, number);
  const nq_windows windows = windows_of(worker, &task);
  const nq_sets moving = moving_rows(&task);
  if (!windows.count) return 0;

  double began = nq_now();
  nq_window *window =
      nq_window_open(worker, nq_window_shape(&windows, random_below(random, windows.count)));
  const nq_shape *shape = &window->shape;
  double seconds = nq_now() - began;
  if (windows.count == 1 && shape->fixed_parity == NQ_EVEN) // the tile's other tasks find it loaded
    seconds /= (double)nq_tasks_in(task.tile);

  if (nq_watch_has_ended(worker->watch)) return 0;
  for (int colour = 0; colour < 2; colour++)
    for (int section = 0; section < nq_sections(shape); section++)
      seconds += seconds_to_fill(worker, window, colour, section, moving, random) *
                 fills_of(moving, shape, colour, section);
  if (nq_watch_has_ended(worker->watch)) return 0;

  began = nq_now();
  nq_window_numerator(window, worker->kernel, 0, *moving.set);
  seconds += (nq_now() - began) * shape->fixed_rows.count * moving.count;
  return seconds * windows.count;
}

const nq_engine nq_split_engine = {
    .name = "split",
    .summary = "the colour split: multiplies solutions instead of visiting them",
    .has_kernels = true,
    .schemes = (const nq_scheme_kind *const[]){&nq_split_2, &nq_split_1, NULL},
    .scratch = scratch,
    .costs = costs,
    .count = count,
    .sample = sample,
    .recount = nq_split_recount,
};
