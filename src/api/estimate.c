#include "core/estimate.h"
#include "api/engines.h"

nq_status nq_estimate_count(const nq_board *board, const nq_options *options, double seconds,
                            nq_estimate *estimate) {
  nq_plan plan;
  nq_status status = nq_plan_for(&plan, board, options);
  *estimate =
      (nq_estimate){.threads = plan.threads, .memory_bytes = nq_plan_memory(&plan), .doubt = 1};
  if (status == NQ_OK) {
    estimate->engine = plan.engine->name;
    estimate->kernel = nq_kernel_name(plan.kernel);
    status = nq_estimate_plan(&plan, options, seconds, estimate);
  }
  nq_plan_close(&plan);
  return status;
}
