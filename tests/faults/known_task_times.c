// Every sample says that its task takes a microsecond, and no engine has a model of its costs.
// The clock moves only for samples, so the range does not depend on the machine.
#include "core/run/plan.h"

extern __typeof__(nq_plan_open) __real_nq_plan_open;

static atomic_int samples;

double __wrap_nq_now(void) { return 3.0 * samples; }

static nq_times sample(nq_worker *worker, uint64_t task, uint64_t *random) {
  samples++;
  return (nq_times){.cpu_seconds = 1e-6};
}

nq_status __wrap_nq_plan_open(nq_plan *plan, const nq_engine *engine, const nq_scheme_kind *kind,
                              const nq_board *board) {
  static nq_engine faulty;
  faulty = *engine;
  faulty.sample = sample;
  faulty.costs = NULL;
  faulty.slowdown = NULL;
  return __real_nq_plan_open(plan, &faulty, kind, board);
}
