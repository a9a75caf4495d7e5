#include "cli/counting.h"

#include "cli/progress.h"
#include "cli/save.h"
#include "cli/settings.h"
#include "cli/units.h"
#include "core/estimate.h"

const option double_check_option = {"double-check", NULL, "count with both split and vector"};

void count_once(const arguments *arguments, nq_options options, count_report *report) {
  progress_display display;
  progress_begin(&display, arguments, report->board.n, &options);
  report->status = nq_count(&report->board, &options, &report->result);
  report->say_check = progress_end(&display);
}

static double rough_seconds(const nq_board *board, const nq_options *options) {
  const double SAMPLING_SECONDS = 0.05;
  nq_estimate estimate = {0};
  nq_estimate_count(board, options, SAMPLING_SECONDS, &estimate); // the count reports any failure
  return estimate.wall_seconds;
}

void count_twice(const arguments *arguments, count_report *report) {
  const double LONG_SECONDS = 30;
  nq_options split = read_settings(arguments), vector = split;
  if (split.engine)
    fail(EXIT_BAD_INPUT, "--double-check counts with split and vector; leave out --engine");
  if (wants_saving(arguments))
    fail(EXIT_BAD_INPUT, "--double-check cannot be saved; check a saved count with nqueens audit");
  split.engine = "split";
  vector.engine = "vector";

  const double seconds = rough_seconds(&report->board, &vector);
  if (seconds > LONG_SECONDS)
    note("N=%d: the second count, with vector, will take about %s", report->board.n,
         duration_phrase(seconds).text);

  count_report second = *report;
  count_once(arguments, split, report);
  if (!has_count(report)) return;
  count_once(arguments, vector, &second);
  if (!has_count(&second)) {
    *report = second;
    return;
  }
  const nq_u128 by_split = nq_from_words(report->result.count);
  const nq_u128 by_vector = nq_from_words(second.result.count);
  if (by_split != by_vector)
    fail(EXIT_CHECK_FAILED, "MISMATCH: N=%d: split counted %s, but vector counted %s",
         report->board.n, NQ_DECIMAL(by_split), NQ_DECIMAL(by_vector));
  note("N=%d: split and vector agree", report->board.n);
  report->result.seconds += second.result.seconds;
}
