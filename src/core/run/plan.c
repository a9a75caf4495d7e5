#include "core/run/plan.h"

#include "core/board.h"
#include "core/system/resources.h"
#include "util/bits.h"

#include <assert.h>

static nq_status choose_kernel(nq_plan *plan, const char *name) {
  const nq_status status = nq_kernel_find(name, &plan->kernel);
  if (!plan->engine->has_kernels) plan->kernel = NQ_PORTABLE;
  return status;
}

nq_status nq_plan_open(nq_plan *plan, const nq_engine *engine, const nq_scheme_kind *kind,
                       const nq_board *board) {
  *plan = (nq_plan){.engine = engine};
  choose_kernel(plan, NULL);
  nq_status status = nq_scheme_open(&plan->scheme, kind, board);
  if (status != NQ_OK) return status;
  plan->costs = nq_equal_costs(plan->scheme.tasks);
  if (engine->costs) status = engine->costs(&plan->scheme, &plan->costs);
  assert(status != NQ_OK || nq_costs_are_valid(&plan->costs));
  plan->shared_bytes =
      plan->scheme.bytes + (plan->costs.group ? plan->costs.groups * sizeof(nq_group) : 0);
  return status;
}

void nq_plan_close(nq_plan *plan) {
  nq_costs_free(&plan->costs);
  nq_scheme_close(&plan->scheme);
}

static nq_status fit_memory(nq_plan *plan, uint64_t cap) {
  const nq_engine *engine = plan->engine;
  const nq_scratch_need need =
      engine->scratch ? engine->scratch(&plan->scheme) : (nq_scratch_need){0};
  assert(need.least <= need.wanted);
  const uint64_t each = (cap - NQ_MIN(cap, plan->shared_bytes)) / (uint64_t)plan->threads;
  plan->scratch_bytes = (size_t)NQ_MIN(NQ_MAX(each, need.least), need.wanted);
  while (plan->threads > 1 && nq_plan_memory(plan) > cap) plan->threads--;
  return nq_plan_memory(plan) <= cap ? NQ_OK : NQ_MEMORY_LIMIT;
}

nq_status nq_plan_equip(nq_plan *plan, const nq_options *options) {
  assert(options->threads >= 0 && options->threads <= NQ_MAX_THREADS);
  const nq_status status = choose_kernel(plan, options->kernel);
  if (status != NQ_OK) return status;

  const nq_cgroup_limits limits = nq_limits_for(plan->scheme.board.n);
  const int open_rows = nq_popcount(nq_board_open_rows(&plan->scheme.board));
  plan->threads = options->threads ? options->threads : nq_threads_for(open_rows, limits);
  return fit_memory(plan,
                    options->memory_bytes ? options->memory_bytes : nq_default_memory(limits));
}

uint64_t nq_plan_memory(const nq_plan *plan) {
  return plan->shared_bytes + (uint64_t)plan->threads * plan->scratch_bytes;
}

nq_worker nq_plan_worker(const nq_plan *plan) {
  return (nq_worker){
      .scheme = &plan->scheme, .kernel = plan->kernel, .scratch_bytes = plan->scratch_bytes};
}

static nq_u128 count_by_engine(const void *engine, nq_worker *worker, uint64_t task) {
  return ((const nq_engine *)engine)->count(worker, task);
}

nq_job nq_plan_job(const nq_plan *plan) {
  return (nq_job){.costs = plan->costs,
                  .count = count_by_engine,
                  .context = plan->engine,
                  .threads = plan->threads,
                  .worker = nq_plan_worker(plan)};
}
