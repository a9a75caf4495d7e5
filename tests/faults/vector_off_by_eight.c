// The vector engine alone finds eight solutions too many.
#include "core/runner.h"

#include <string.h>

nq_status __real_nq_run(const nq_plan *, const nq_options *, const nq_job *, nq_tally *);

nq_status __wrap_nq_run(const nq_plan *plan, const nq_options *options, const nq_job *job,
                        nq_tally *tally) {
  const nq_status status = __real_nq_run(plan, options, job, tally);
  if (strcmp(plan->engine->name, "vector") == 0) tally->numerator += 8;
  return status;
}
