#include "cli/repeat.h"

#include "api/engines.h"
#include "core/runner.h"

#include <omp.h>

static nq_u128 count(const void *context, nq_worker *worker, uint64_t task) {
  const nq_job *once = context;
  return once->count(once->context, worker, task % once->costs.tasks);
}

static nq_status run_repeatedly(const nq_job *once, uint64_t passes, const nq_options *options,
                                nq_outcome *outcome) {
  const nq_costs *costs = &once->costs;
  nq_job job = *once;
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
  return status;
}

uint64_t count_repeatedly(count_report *report, const nq_options *options, uint64_t passes) {
  const double began = omp_get_wtime();
  nq_plan plan;
  nq_outcome outcome = {0};
  nq_status status = nq_plan_for(&plan, &report->board, options);
  const nq_job once = nq_plan_job(&plan);
  if (status == NQ_OK) status = run_repeatedly(&once, passes, options, &outcome);
  report->result = nq_describe_run(&plan, &outcome);
  report->result.seconds = (omp_get_wtime() - began) / (double)passes;
  if (status == NQ_OK && outcome.numerator % passes) status = NQ_CHECK_FAILED;
  if (status == NQ_OK) status = nq_plan_total(&plan, outcome.numerator / passes, &report->result);
  nq_plan_close(&plan);
  report->status = status;
  return outcome.work;
}
