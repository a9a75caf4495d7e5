// Every run takes 15% longer: the slowdown that scripts/compare must catch.
#include "core/runner.h"

#include <omp.h>

nq_status __real_nq_run(const nq_plan *, const nq_options *, const nq_job *, nq_tally *);

nq_status __wrap_nq_run(const nq_plan *plan, const nq_options *options, const nq_job *job,
                        nq_tally *tally) {
  const nq_status status = __real_nq_run(plan, options, job, tally);
  const double end = omp_get_wtime() + 0.15 * tally->seconds;
  while (omp_get_wtime() < end) continue;
  return status;
}
