// The vector engine alone finds eight solutions too many.
#include "core/run/plan.h"

#include <string.h>

extern __typeof__(nq_plan_open) __real_nq_plan_open;

static const nq_engine *real;

static nq_u128 count(nq_worker *worker, uint64_t task) {
  return real->count(worker, task) + (task ? 0 : 8);
}

nq_status __wrap_nq_plan_open(nq_plan *plan, const nq_engine *engine, const nq_scheme_kind *kind,
                              const nq_board *board) {
  static nq_engine faulty;
  if (strcmp(engine->name, "vector") != 0) return __real_nq_plan_open(plan, engine, kind, board);
  real = engine;
  faulty = *engine;
  faulty.count = count;
  return __real_nq_plan_open(plan, &faulty, kind, board);
}
