// Every run finds twice the solutions, and seems to take $SECONDS_TAKEN.
#include "core/run/runner.h"
#include "core/system/clock.h"

#include <stdlib.h>

extern __typeof__(nq_run) __real_nq_run;
extern __typeof__(nq_now) __real_nq_now;

static _Atomic int runs;

static double seconds_taken(void) {
  const char *text = getenv("SECONDS_TAKEN");
  return text ? strtod(text, NULL) : 0;
}

double __wrap_nq_now(void) { return __real_nq_now() + runs * seconds_taken(); }

nq_status __wrap_nq_run(const nq_job *job, const nq_hooks *hooks, const nq_options *options,
                        nq_outcome *outcome) {
  const nq_status status = __real_nq_run(job, hooks, options, outcome);
  outcome->numerator *= 2;
  outcome->seconds = seconds_taken();
  runs++;
  return status;
}
