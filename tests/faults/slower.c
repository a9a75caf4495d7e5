// Every run takes 15% longer: the slowdown that scripts/compare must catch.
#include "core/run/runner.h"
#include "core/system/clock.h"

extern __typeof__(nq_run) __real_nq_run;

nq_status __wrap_nq_run(const nq_job *job, const nq_hooks *hooks, const nq_options *options,
                        nq_outcome *outcome) {
  const nq_status status = __real_nq_run(job, hooks, options, outcome);
  const double end = nq_now() + 0.15 * outcome->seconds;
  while (nq_now() < end) continue;
  return status;
}
