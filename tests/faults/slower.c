// Every run takes 15% longer: the slowdown that scripts/compare must catch.
#include "core/runner.h"

#include <omp.h>

extern __typeof__(nq_run) __real_nq_run;

nq_status __wrap_nq_run(const nq_job *job, const nq_hooks *hooks, const nq_options *options,
                        nq_outcome *outcome) {
  const nq_status status = __real_nq_run(job, hooks, options, outcome);
  const double end = omp_get_wtime() + 0.15 * outcome->seconds;
  while (omp_get_wtime() < end) continue;
  return status;
}
