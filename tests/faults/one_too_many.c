// Every run finds one solution too many.
#include "core/runner.h"

nq_status __real_nq_run(const nq_plan *, const nq_options *, const nq_job *, nq_tally *);

nq_status __wrap_nq_run(const nq_plan *plan, const nq_options *options, const nq_job *job,
                        nq_tally *tally) {
  const nq_status status = __real_nq_run(plan, options, job, tally);
  tally->numerator += plan->denominator;
  return status;
}
