#include "cli/repeat.h"

#include "core/runner.h"

#include <omp.h>

static uint64_t in_order(const nq_plan *repeated, uint64_t turn) {
  (void)repeated;
  return turn;
}

static nq_u128 count_turn(nq_worker *worker, uint64_t turn) {
  const nq_plan *plan = worker->plan->state;
  const nq_engine *engine = plan->engine;
  nq_worker inner = *worker;
  inner.plan = plan;
  turn %= plan->tasks;
  const nq_u128 numerator =
      engine->count(&inner, engine->task_at ? engine->task_at(plan, turn) : turn);
  worker->work = inner.work;
  return numerator;
}

// Its plan's state is the plan to repeat.
static const nq_engine repeater = {.count = count_turn, .task_at = in_order};

uint64_t count_repeatedly(count_report *report, const nq_options *options, uint64_t passes) {
  const double began = omp_get_wtime();
  nq_plan plan;
  nq_tally tally = {0};
  nq_status status = nq_plan_open(&plan, &report->board, options);
  if (status == NQ_OK) {
    nq_plan repeated = plan;
    repeated.engine = &repeater;
    repeated.state = &plan;
    repeated.tasks *= passes;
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
