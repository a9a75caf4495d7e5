// Every run finds one solution too many.
#include "core/run/runner.h"

extern __typeof__(nq_run) __real_nq_run;

nq_status __wrap_nq_run(const nq_job *job, const nq_hooks *hooks, const nq_options *options,
                        nq_outcome *outcome) {
  const nq_status status = __real_nq_run(job, hooks, options, outcome);
  if (job->worker.scheme) outcome->numerator += job->worker.scheme->denominator;
  return status;
}
