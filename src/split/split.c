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
static size_t scratch_wanted(const nq_split_scheme *scheme) {
  enum { LAST_SMALL_BOARD = 22, SMALL_BYTES = 30 * 1000 * 1000, LARGE_BYTES = 500 * 1000 * 1000 };
  const int open_rows =
      nq_popcount(scheme->lattice[0][0].open_rows) + nq_popcount(scheme->lattice[1][1].open_rows);
  return open_rows <= LAST_SMALL_BOARD ? SMALL_BYTES : LARGE_BYTES;
}

static nq_scratch_need scratch(const nq_scheme *scheme) {
  return (nq_scratch_need){NQ_LEAST_SCRATCH, scratch_wanted(scheme->description)};
}

static nq_status open_scheme(nq_scheme *scheme) {
  const nq_split_scheme *split = scheme->description = nq_split_scheme_new(&scheme->board);
  if (!split) return NQ_OUT_OF_MEMORY;
  scheme->denominator = NQ_SPLIT_DENOMINATOR;
  scheme->tasks = split->tile[split->tiles].first_task;
  scheme->bytes = split->bytes;
  return NQ_OK;
}

static const nq_scheme_kind first_scheme = {.name = NQ_SPLIT_SCHEME, .open = open_scheme};

// A tile's tasks share their fixed placements, so each tile is a group.
static nq_status group_by_tile(const nq_scheme *scheme, nq_costs *costs) {
  const nq_split_scheme *split = scheme->description;
  if (!nq_costs_allocate(costs, (uint64_t)split->tiles)) return NQ_OUT_OF_MEMORY;
  for (int i = 0; i < split->tiles; i++)
    costs->group[i] = (nq_group){split->tile[i].first_task, nq_task_cost(split, &split->tile[i])};
  return NQ_OK;
}

const nq_engine nq_split_engine = {
    .name = "split",
    .summary = "the colour split: multiplies solutions instead of visiting them",
    .has_kernels = true,
    .schemes = (const nq_scheme_kind *const[]){&first_scheme, NULL},
    .scratch = scratch,
    .costs = group_by_tile,
    .count = nq_split_count,
    .sample = nq_split_sample,
    .recount = nq_split_recount,
};
