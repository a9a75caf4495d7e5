// Every engine has a second route, whose own checks fail at task 5.
#include "core/run/plan.h"

extern __typeof__(nq_plan_open) __real_nq_plan_open;

static const nq_engine *real;

static nq_u128 recount(nq_worker *worker, uint64_t task) {
  if (task == 5) nq_watch_end(worker->watch, NQ_CHECK_FAILED);
  return real->count(worker, task);
}

nq_status __wrap_nq_plan_open(nq_plan *plan, const nq_engine *engine, const nq_scheme_kind *kind,
                              const nq_board *board) {
  static nq_engine faulty;
  real = engine;
  faulty = *engine;
  faulty.recount = recount;
  faulty.sharing = NULL;
  return __real_nq_plan_open(plan, &faulty, kind, board);
}
