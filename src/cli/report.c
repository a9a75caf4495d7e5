#include "cli/report.h"

#include "cli/settings.h"
#include "cli/units.h"
#include "core/known.h"

#include <inttypes.h>
#include <stdio.h>

const option time_option = {"time", NULL, "say how long it took, and with what"};

exit_status report_failure(nq_status status, uint64_t memory_bytes) {
  if (status == NQ_MEMORY_LIMIT)
    note("%s: it needs at least %s (see --memory)", nq_status_text(status),
         size_phrase((double)memory_bytes).text);
  else if (status == NQ_CHECK_FAILED)
    note("CHECK FAILED: the partial counts are inconsistent, so there is no total");
  else
    note("%s", nq_status_text(status));
  switch (status) {
  case NQ_CHECK_FAILED: return EXIT_CHECK_FAILED;
  case NQ_STOPPED: return EXIT_INCOMPLETE;
  case NQ_OUT_OF_MEMORY:
  case NQ_MEMORY_LIMIT: return EXIT_SYSTEM_ERROR;
  default: return EXIT_BAD_INPUT;
  }
}

static void print_json(const count_report *report, const char *count) {
  static const char *const checks[] = {
      [NQ_CHECK_UNKNOWN] = "unknown", [NQ_CHECK_MATCH] = "match", [NQ_CHECK_MISMATCH] = "mismatch"};
  const nq_result *result = &report->result;
  printf("{\"n\":%d,\"count\":\"%s\",\"check\":\"%s\",\"engine\":\"%s\"", report->board.n, count,
         checks[result->check], result->engine);
  if (result->kernel) // a merge runs none
    printf(",\"kernel\":\"%s\",\"threads\":%d,\"seconds\":%.6f", result->kernel, result->threads,
           result->seconds);
  if (report->is_unique)
    printf(",\"all\":\"%s\",\"half_turn\":\"%" PRIu64 "\",\"quarter_turn\":\"%" PRIu64 "\"",
           NQ_DECIMAL(nq_from_words(result->count)), report->fixed.half_turn,
           report->fixed.quarter_turn);
  puts("}");
}

static void say_check(const count_report *report) {
  const int n = report->board.n;
  nq_known known;
  if (!nq_known_count(&report->board, &known))
    note("N=%d: there is no known value to check against", n);
  else if (report->result.check == NQ_CHECK_MATCH)
    note("N=%d matches the known value (%s)", n, known.source);
  else
    note("MISMATCH: N=%d counted %s, but the known value is %s (%s)", n,
         NQ_DECIMAL(nq_from_words(report->result.count)), NQ_DECIMAL(known.count), known.source);
}

bool has_count(const count_report *report) {
  return report->status == NQ_OK || report->result.check == NQ_CHECK_MISMATCH;
}

exit_status report_count(const arguments *arguments, const count_report *report) {
  const nq_result *result = &report->result;
  const bool mismatch = result->check == NQ_CHECK_MISMATCH;
  if (!has_count(report)) return report_failure(report->status, result->memory_bytes);
  if (mismatch && report->is_unique) { // no unique count follows from a wrong total
    say_check(report);
    return EXIT_CHECK_FAILED;
  }

  char count[NQ_DECIMAL_SIZE];
  nq_decimal(report->is_unique ? nq_to_words(report->unique) : result->count, count);
  if (option_text(arguments, &json_option))
    print_json(report, count);
  else if (report->in_range)
    printf("%d %s\n", report->board.n, count);
  else
    puts(count);

  const bool timed = option_text(arguments, &time_option);
  flush_output();
  if (mismatch || timed || report->say_check) say_check(report);
  if (timed)
    note("N=%d took %.3f s (engine %s, kernel %s, %d thread%s)", report->board.n, result->seconds,
         result->engine, result->kernel, result->threads, result->threads == 1 ? "" : "s");
  return mismatch ? EXIT_CHECK_FAILED : EXIT_DONE;
}
