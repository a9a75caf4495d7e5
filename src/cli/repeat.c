#include "cli/repeat.h"

#include "core/runner.h"

#include <omp.h>

// The repeater is an engine whose tasks are those of the plan in its state, over and over.
static nq_u128 count(nq_worker *worker, uint64_t task) {
  nq_worker inner = *worker;
  inner.plan = worker->plan->state;
  const nq_u128 numerator = inner.plan->engine->count(&inner, task % inner.plan->tasks);
  worker->work = inner.work;
  return numerator;
}

static double cost(const nq_plan *repeated, uint64_t task) {
  const nq_plan *plan = repeated->state;
  return nq_plan_cost(plan, task % plan->tasks);
}

static uint64_t group_start(const nq_plan *repeated, uint64_t group) {
  const nq_plan *plan = repeated->state;
  const uint64_t groups = nq_plan_groups(plan);
  return group / groups * plan->tasks + nq_plan_group_start(plan, group % groups);
}

static const nq_engine repeater = {.count = count, .cost = cost, .group_start = group_start};

uint64_t count_repeatedly(count_report *report, const nq_options *options, uint64_t passes) {
  const double began = omp_get_wtime();
  nq_plan plan;
  nq_tally tally = {0};
  nq_status status = nq_plan_open(&plan, &report->board, options);
  if (status == NQ_OK) {
    nq_plan repeated = plan;
    repeated.engine = &repeater;
    repeated.state = &plan;
    repeated.tasks = passes * plan.tasks;
    repeated.groups = passes * nq_plan_groups(&plan);
    status = nq_run(&repeated, options, NULL, &tally);
  }
  report->result = nq_describe_run(&plan, &tally);
  report->result.seconds = (omp_get_wtime() - began) / (double)passes;
  if (status == NQ_OK && tally.numerator % passes) status = NQ_CHECK_FAILED;
  if (status == NQ_OK) status = nq_plan_total(&plan, tally.numerator / passes, &report->result);
  nq_plan_close(&plan);
  report->status = status;
  return tally.work;
}
