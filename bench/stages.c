// The split engine's hot stages alone, on a window from the middle of a real count.
#include "api/engines.h"
#include "harness.h"
#include "split/route.h"
#include "split/split.h"
#include "split/window/backend.h"
#include "util/bits.h"

#include <string.h>

typedef struct {
  nq_plan plan;
  nq_watch watch;
  nq_worker worker;
  nq_task task;
  nq_window *window;
} stage;

// split-1 gives a window with one section. At N = 22 the second colour has 6 queens on either side
// in the one layer, and 7 in the other.
enum { N = 22, COLOUR = 1, BALANCED_LAYER = 5, CROWDED_LAYER = 4 };

static void fill_both(stage *s) {
  for (int colour = 0; colour < 2; colour++)
    nq_window_fill(s->window, colour, s->task.set[NQ_ODD]->members, &s->worker);
}

static nq_u128 first_numerator(stage *s) {
  nq_window_multiply(s->window, 0, &s->worker);
  return nq_window_numerator(s->window, 0, *s->task.set[NQ_ODD]);
}

static bool open_stage(stage *s, const bench_case *it, int k) {
  nq_board board;
  nq_board_init(&board, it->n);
  const nq_options options = {
      .engine = "split", .scheme = "split-1", .kernel = nq_kernel_name(it->kernel), .threads = 1};
  *s = (stage){.plan = {0}};
  if (nq_plan_for(&s->plan, &board, &options) != NQ_OK) return false;
  s->worker = nq_plan_worker(&s->plan);
  if (!nq_worker_open(&s->worker, &s->watch)) return false;
  const nq_tiling *tiling = s->plan.scheme.description;
  const nq_layer *layer = &tiling->layer[k];
  int first = 0, end = tiling->tiles;
  while (tiling->tile[first].layer != layer) first++;
  while (tiling->tile[end - 1].layer != layer) end--;
  s->task = nq_task_of(tiling, tiling->tile[(first + 2 * end) / 3].first_task);
  return true;
}

static void open_window(stage *s) {
  const nq_stage first =
      nq_open_stage(&nq_first_route, &s->worker, NULL, s->task.tile->first_task, 0);
  for (int section = 0; section < first.loads; section++)
    nq_load_section(&s->worker, NULL, section);
  s->window = nq_window_open(&s->worker, nq_stock_of(&s->worker, NULL), 0);
}

// Each does a stage once, and returns how much work that was.
typedef double stage_step(stage *s, nq_filler *filler);

static double list_moving(stage *s, nq_filler *filler) {
  nq_buffers *buffers = &s->window->buffers;
  const nq_side *side = &filler->moving;
  long listed = 0;
  nq_lister_set_rows(&buffers->moving_lister,
                     nq_rows_of(side->lattice, s->task.set[NQ_ODD]->members), NQ_AS_COLUMNS);
  for (int i = 0; i < side->columns.count; i++) {
    nq_lister_start(&buffers->moving_lister,
                    nq_own_columns(side->lattice, side->columns.set[i].members), 0);
    listed +=
        nq_lister_next(&buffers->moving_lister, s->plan.kernel, buffers->slab, buffers->slab_words);
  }
  return (double)listed;
}

static double load_fixed(stage *s, nq_filler *filler) {
  nq_make_load((nq_load *)filler->load, &s->window->buffers.fixed_lister, &s->worker);
  return (double)filler->load->blocks.count * NQ_BLOCK;
}

static double join(stage *s, nq_filler *filler) {
  const uint64_t before = s->worker.work;
  nq_buffers *buffers = &s->window->buffers;
  nq_cpu_backend.clear(s->window, COLOUR, 0);
  nq_filler_add(filler, s->task.set[NQ_ODD]->members, 0, nq_filler_slabs(filler, buffers), buffers,
                &s->worker);
  return (double)(s->worker.work - before);
}

static double dot(stage *s, nq_filler *filler) {
  first_numerator(s);
  return (double)nq_lists_in(filler->load) * s->window->columns[!COLOUR].count;
}

typedef struct {
  const char *name, *unit;
  stage_step *step;
  int k;
  nq_method method;
} stage_kind;

// False if the method gives another numerator than the engine's own choice did.
static bool use_method(stage *s, nq_method method) {
  open_window(s);
  nq_filler *filler = s->window->colour[COLOUR].filler;
  fill_both(s);
  const nq_u128 expected = first_numerator(s);
  ((nq_load *)filler->load)->method = method;
  load_fixed(s, filler);
  fill_both(s);
  return first_numerator(s) == expected;
}

// There is a time only if the task's count agrees with a recount by the other route.
static void time_stage(bench_state *state, const bench_case *it) {
  const stage_kind *kind = it->detail;
  stage s;
  const bool opened = open_stage(&s, it, kind->k);
  const uint64_t task = opened ? s.task.tile->first_task : 0;
  if (!opened)
    bench_fail(state, "out of memory");
  else if (nq_split_engine.recount(&s.worker, task) != nq_split_engine.count(&s.worker, task) ||
           !use_method(&s, kind->method) || s.watch.status != NQ_OK)
    bench_fail(state, "wrong count");
  double work = 0;
  while (bench_repeat(state)) work = kind->step(&s, s.window->colour[COLOUR].filler);
  bench_rate(state, kind->unit, work);
  nq_worker_close(&s.worker);
  nq_plan_close(&s.plan);
}

BENCH_SUITE(split_stages) {
  static const stage_kind kinds[] = {
      {"listing", "placements", list_moving, BALANCED_LAYER, NQ_SPARSE},
      {"loading", "placements", load_fixed, BALANCED_LAYER, NQ_SPARSE},
      {"dense-join", "meetings", join, BALANCED_LAYER, NQ_DENSE},
      {"tally-join", "meetings", join, BALANCED_LAYER, NQ_SHORT_TALLY},
      {"queue-join", "meetings", join, CROWDED_LAYER, NQ_QUEUE},
      {"dot-product", "cells", dot, BALANCED_LAYER, NQ_SPARSE}};
  for (size_t i = 0; i < NQ_LENGTH(kinds); i++)
    bench_add_kernels(time_stage, (bench_case){kinds[i].name, N, .detail = &kinds[i]});
}
