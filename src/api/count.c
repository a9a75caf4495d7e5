// nq_count: plan, run, check.
#include "api/engines.h"
#include "core/options.h"
#include "util/bits.h"

#include <string.h>

nq_status nq_count(const nq_board *board, const nq_options *options, nq_result *result) {
  const size_t first_version_size = offsetof(nq_result, memory_bytes) + sizeof(uint64_t);
  if (!result || result->size < first_version_size) return NQ_BAD_ARGUMENT;

  nq_options settings;
  nq_plan plan = {0};
  nq_outcome outcome = {0};
  nq_status status = nq_options_import(&settings, options);
  if (status == NQ_OK) status = nq_plan_for(&plan, board, &settings);
  const nq_job job = nq_plan_job(&plan);
  if (status == NQ_OK) status = nq_run(&job, NULL, &settings, &outcome);
  nq_result found = nq_describe_run(&plan, &outcome);
  if (status == NQ_OK) status = nq_plan_total(&plan, outcome.numerator, &found);
  nq_plan_close(&plan);

  found.size = result->size;
  memcpy(result, &found, NQ_MIN(result->size, sizeof found));
  return status;
}
