#include "split/split.h"

#include "split/memory.h"
#include "split/route.h"
#include "split/scheme/schemes.h"
#include "split/task_time.h"

// The tasks of a tile make one group. They cost about the same, and if the even rows are fixed they
// can all use the same load.
static nq_status costs(const nq_scheme *scheme, nq_costs *costs) {
  const nq_tiling *tiling = scheme->description;
  if (!nq_costs_allocate(costs, (uint64_t)tiling->tiles)) return NQ_OUT_OF_MEMORY;
  for (int i = 0; i < tiling->tiles; i++)
    costs->group[i] =
        (nq_group){tiling->tile[i].first_task, nq_split_task_cost(tiling, &tiling->tile[i])};
  return NQ_OK;
}

static nq_stage open_count(nq_worker *worker, nq_store *store, uint64_t task, int stage) {
  return nq_open_stage(&nq_first_route, worker, store, task, stage);
}

static nq_stage open_recount(nq_worker *worker, nq_store *store, uint64_t task, int stage) {
  return nq_open_stage(&nq_second_route, worker, store, task, stage);
}

static nq_u128 count_window(nq_worker *worker, nq_store *store, int index) {
  return nq_count_window(&nq_first_route, worker, store, index);
}

static nq_u128 recount_window(nq_worker *worker, nq_store *store, int index) {
  return nq_count_window(&nq_second_route, worker, store, index);
}

static const nq_sharing sharing = {.allot = nq_split_allot,
                                   .count = {open_count, nq_load_section, count_window},
                                   .recount = {open_recount, nq_load_section, recount_window}};

static nq_u128 count(nq_worker *worker, uint64_t task) {
  return nq_count_alone(&sharing.count, worker, task);
}

static nq_u128 recount(nq_worker *worker, uint64_t task) {
  return nq_count_alone(&sharing.recount, worker, task);
}

const nq_engine nq_split_engine = {
    .name = "split",
    .summary = "the colour split: multiplies solutions instead of visiting them",
    .has_kernels = true,
    .runs_on_gpu = true,
    .schemes = (const nq_scheme_kind *const[]){&nq_split_3, &nq_split_2, &nq_split_1, NULL},
    .scratch = nq_split_scratch,
    .slowdown = nq_split_slowdown,
    .costs = costs,
    .count = count,
    .sample = nq_split_sample,
    .recount = recount,
    .sharing = &sharing,
};
