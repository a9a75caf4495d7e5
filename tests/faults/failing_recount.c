// Every engine has a second route, whose own checks fail at task 5.
#include "core/plan.h"

nq_status __real_nq_plan_open(nq_plan *, const nq_board *, const nq_options *);

static nq_u128 recount(nq_worker *worker, uint64_t task, uint64_t *random) {
  if (task == 5) nq_watch_end(worker->watch, NQ_CHECK_FAILED);
  return worker->plan->engine->count(worker, task);
}

nq_status __wrap_nq_plan_open(nq_plan *plan, const nq_board *board, const nq_options *options) {
  static nq_engine engine;
  const nq_status status = __real_nq_plan_open(plan, board, options);
  engine = *plan->engine;
  engine.recount = recount;
  plan->engine = &engine;
  return status;
}
