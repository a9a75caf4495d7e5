// The colour split. Queens on squares of different colours share no diagonal, so a count is a sum
// of products of one-colour counts, and no solution is ever visited. That identity is the basis of
// Sergii Cherepanov's ColorSplit and Peter Allen Webb's pnqueens. Here each colour is split again,
// by the parity of its rows, and its two parts are joined 512 pairs at a time.
//
// docs/split.md explains the method. To read the code, go from scheme.h (the tasks) through task.c
// and window.c (one task) to load.c, fill.c and the kernels (one matrix).
#include "split/cost.h"
#include "split/task.h"
#include "util/bits.h"

// More memory makes longer fixed lists, which the sieve rewards.
static size_t scratch_wanted(const nq_scheme *scheme) {
  enum { LAST_SMALL_BOARD = 22, SMALL_BYTES = 30 * 1000 * 1000, LARGE_BYTES = 500 * 1000 * 1000 };
  const int open_rows =
      nq_popcount(scheme->lattice[0][0].open_rows) + nq_popcount(scheme->lattice[1][1].open_rows);
  return open_rows <= LAST_SMALL_BOARD ? SMALL_BYTES : LARGE_BYTES;
}

// Under a cap, windows shrink first. Threads go only once windows would be too small to be quick.
static size_t scratch_allowed(const nq_plan *plan, size_t wanted) {
  const uint64_t available = plan->memory_limit - NQ_MIN(plan->memory_limit, plan->shared_bytes);
  const uint64_t each = NQ_MAX(available / (uint64_t)plan->threads, NQ_LEAST_SCRATCH);
  return (size_t)NQ_MIN(each, wanted);
}

static nq_status plan(nq_plan *plan) {
  nq_scheme *scheme = plan->state = nq_scheme_new(&plan->board);
  if (!scheme) return NQ_OUT_OF_MEMORY;
  for (nq_tile *tile = scheme->tile; tile < scheme->tile + scheme->tiles; tile++)
    tile->task_cost = nq_task_cost(scheme, tile);
  plan->scheme = NQ_SPLIT_SCHEME;
  plan->denominator = NQ_SPLIT_DENOMINATOR;
  plan->groups = (uint64_t)scheme->tiles;
  plan->tasks = scheme->tile[scheme->tiles].first_task;
  plan->shared_bytes = scheme->bytes;
  plan->scratch_bytes = scratch_allowed(plan, scratch_wanted(scheme));
  return NQ_OK;
}

static double cost(const nq_plan *plan, uint64_t task) {
  return nq_tile_of(plan->state, task)->task_cost;
}

// A tile's tasks share their fixed placements.
static uint64_t group_start(const nq_plan *plan, uint64_t group) {
  const nq_scheme *scheme = plan->state;
  return scheme->tile[group].first_task;
}

const nq_engine nq_split_engine = {
    .name = "split",
    .summary = "the colour split: multiplies solutions instead of visiting them",
    .has_kernels = true,
    .plan = plan,
    .count = nq_split_count,
    .sample = nq_split_sample,
    .cost = cost,
    .group_start = group_start,
    .recount = nq_split_recount,
};
