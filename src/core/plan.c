#include "core/plan.h"

#include "core/known.h"
#include "core/resources.h"
#include "util/bits.h"

#include <assert.h>

nq_status nq_plan_open(nq_plan *plan, const nq_engine *engine, const nq_scheme_kind *kind,
                       const nq_board *board) {
  *plan = (nq_plan){.engine = engine};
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
  if (options->threads < 0 || options->threads > NQ_MAX_THREADS) return NQ_BAD_ARGUMENT;
  const nq_status status = nq_kernel_find(options->kernel, &plan->kernel);
  if (!plan->engine->has_kernels) plan->kernel = NQ_PORTABLE;
  if (status != NQ_OK) return status;

  const nq_cgroup_limits limits = nq_cgroup_read("");
  plan->threads =
      options->threads ? options->threads : nq_threads_for(plan->scheme.board.n, limits);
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

nq_status nq_plan_total(const nq_plan *plan, nq_u128 numerator, nq_result *result) {
  if (numerator % plan->scheme.denominator) return NQ_CHECK_FAILED;
  const nq_u128 count = numerator / plan->scheme.denominator;
  nq_known known;
  unsigned residue;
  const bool is_known = nq_known_count(&plan->scheme.board, &known);
  if (!is_known && nq_known_residue(&plan->scheme.board, &residue) && count % 8 != residue)
    return NQ_CHECK_FAILED;
  result->count = nq_to_words(count);
  result->check = !is_known              ? NQ_CHECK_UNKNOWN
                  : count == known.count ? NQ_CHECK_MATCH
                                         : NQ_CHECK_MISMATCH;
  return result->check == NQ_CHECK_MISMATCH ? NQ_CHECK_FAILED : NQ_OK;
}

nq_result nq_describe_run(const nq_plan *plan, const nq_outcome *outcome) {
  return (nq_result){.size = sizeof(nq_result),
                     .threads = outcome->threads,
                     .engine = plan->engine ? plan->engine->name : NULL,
                     .kernel = plan->engine ? nq_kernel_name(plan->kernel) : NULL,
                     .seconds = outcome->seconds,
                     .memory_bytes = nq_plan_memory(plan)};
}
