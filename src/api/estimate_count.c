// nq_estimate_count: what a count would take.
#include "api/count_board.h"
#include "api/engines.h"
#include "api/structs.h"
#include "core/board.h"
#include "core/run/forecast.h"
#include "core/system/clock.h"
#include "util/bits.h"

// A sample of a larger board takes longer, and more hangs on the answer.
static double sampling_seconds(const nq_board *board, const nq_options *options) {
  if (options->seconds > 0) return options->seconds;
  const int open_rows = nq_popcount(nq_board_open_rows(board));
  return 7 + 17 * NQ_MIN(NQ_MAX(open_rows - 24, 0), 6);
}

nq_status nq_estimate_count(const nq_board *board, const nq_options *options,
                            nq_estimate *estimate) {
  if (!NQ_REACHES(estimate, doubt)) return NQ_BAD_ARGUMENT;
  nq_options imported;
  nq_plan plan = {0};
  nq_status status = nq_options_import(&imported, options);
  if (status == NQ_OK) status = nq_check_board(board, &imported);
  const double began = nq_now();
  if (status == NQ_OK) status = nq_plan_for(&plan, board, &imported);
  const double planning = nq_now() - began; // which the count will repeat, on one thread
  nq_estimate found = {.threads = plan.threads, .memory_bytes = nq_plan_memory(&plan)};
  if (status == NQ_OK) {
    found.engine = plan.engine->name;
    found.scheme = plan.scheme.name;
    found.tasks = plan.scheme.tasks;
    found.kernel = nq_kernel_name(plan.kernel);
    status = nq_estimate_plan(&plan, &imported, sampling_seconds(board, &imported), &found);
    found.core_seconds += planning;
    found.wall_seconds += planning;
  }
  nq_plan_close(&plan);
  nq_export(estimate, &found, sizeof found);
  return status;
}
