#include "cli/double_check.h"

#include "cli/progress.h"
#include "cli/settings.h"
#include "cli/units.h"

#include <string.h>

const option double_check_option = {"double-check", NULL, "count with both split and vector"};

static void warn_if_long(const nq_board *board, nq_options vector) {
  const double SAMPLING_SECONDS = 0.05, LONG_SECONDS = 30;
  vector.seconds = SAMPLING_SECONDS;
  vector.progress = NULL;
  vector.note = NULL;
  nq_estimate estimate = NQ_ESTIMATE_INIT;
  nq_estimate_count(board, &vector, &estimate); // the count reports any failure
  if (estimate.wall_seconds > LONG_SECONDS)
    note("N=%d: the second count, with vector, will take about %s", board->n,
         duration_phrase(estimate.wall_seconds).text);
}

void count_twice(const nq_board *board, const nq_options *options, count_report *report) {
  if (options->engine)
    fail(EXIT_BAD_INPUT, "--double-check counts with split and vector; leave out --engine");
  if (options->save)
    fail(EXIT_BAD_INPUT, "--double-check cannot be saved; check a saved count with nqueens audit");
  nq_options split = *options, vector = *options;
  split.engine = "split";
  vector.engine = "vector";
  vector.scheme = NULL; // one that was asked for is the split's
  if (is_gpu_kernel(vector.kernel)) vector.kernel = NULL;
  vector.unique = false; // only the number of all the solutions is compared
  warn_if_long(board, vector);

  count_report second = *report;
  report->status = nq_count(board, &split, &report->result);
  if (!has_count(report)) return;
  second.status = nq_count(board, &vector, &second.result);
  erase_progress_bar();
  if (!has_count(&second)) {
    *report = second;
    return;
  }
  const nq_uint128 by_split = report->result.all, by_vector = second.result.all;
  if (memcmp(&by_split, &by_vector, sizeof by_split) != 0)
    fail(EXIT_CHECK_FAILED, "MISMATCH: N=%d: split counted %s, but vector counted %s", board->n,
         DECIMAL(by_split), DECIMAL(by_vector));
  note("N=%d: split and vector agree", board->n);
  report->result.seconds += second.result.seconds;
}
