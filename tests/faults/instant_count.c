// Every run ends at once, with the same small total.
#include "core/run/runner.h"

nq_status __wrap_nq_run(const nq_job *job, const nq_hooks *hooks, const nq_options *options,
                        nq_outcome *outcome) {
  *outcome =
      (nq_outcome){.numerator = (nq_u128)2400 * job->worker.scheme->denominator, .threads = 1};
  return NQ_OK;
}
