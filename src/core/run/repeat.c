#include "core/run/repeat.h"

#include <assert.h>

static nq_u128 count(const void *context, nq_worker *worker, uint64_t task) {
  const nq_job *once = context;
  return once->count(once->context, worker, task % once->costs.tasks);
}

nq_status nq_run_passes(const nq_job *once, uint64_t passes, const nq_options *options,
                        nq_outcome *outcome) {
  assert(passes >= 1);
  if (passes == 1) return nq_run(once, NULL, options, outcome);
  const nq_costs *costs = &once->costs;
  nq_job job = *once;
  job.stores = 0; // a board that is large enough to share tasks needs no second pass
  job.teamwork = NULL;
  job.count = count;
  job.context = once;
  job.costs = nq_equal_costs(passes * costs->tasks);
  if (costs->group && !nq_costs_allocate(&job.costs, passes * costs->groups))
    return NQ_OUT_OF_MEMORY;
  for (uint64_t i = 0; costs->group && i < job.costs.groups; i++) {
    job.costs.group[i] = costs->group[i % costs->groups];
    job.costs.group[i].first_task += i / costs->groups * costs->tasks;
  }
  const nq_status status = nq_run(&job, NULL, options, outcome);
  nq_costs_free(&job.costs);
  if (status == NQ_OK && outcome->numerator % passes) return NQ_CHECK_FAILED;
  outcome->numerator /= passes;
  return status;
}
