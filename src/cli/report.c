#include "cli/report.h"

#include "cli/settings.h"
#include "cli/units.h"

#include <inttypes.h>
#include <stdio.h>

const option time_option = {"time", NULL, "say how long it took, and with what"};

exit_status report_status(nq_status status, uint64_t memory_bytes) {
  switch (status) {
  case NQ_OK:
  case NQ_SAVED: return EXIT_DONE;
  case NQ_CHECK_FAILED: return EXIT_CHECK_FAILED;
  case NQ_BAD_ARGUMENT:
  case NQ_UNKNOWN_SCHEME:
  case NQ_BAD_JOURNAL: return EXIT_BAD_INPUT;
  case NQ_INCOMPLETE: return EXIT_INCOMPLETE;
  case NQ_SYSTEM_ERROR: return EXIT_SYSTEM_ERROR;
  case NQ_MEMORY_LIMIT:
    note("%s: it needs at least %s (see --memory)", nq_status_text(status),
         size_phrase((double)memory_bytes).text);
    return EXIT_SYSTEM_ERROR;
  case NQ_OUT_OF_MEMORY: note("%s", nq_status_text(status)); return EXIT_SYSTEM_ERROR;
  case NQ_STOPPED: note("%s", nq_status_text(status)); return EXIT_INCOMPLETE;
  default: note("%s", nq_status_text(status)); return EXIT_BAD_INPUT;
  }
}

static void print_json(const count_report *report, const char *count) {
  static const char *const checks[] = {
      [NQ_CHECK_UNKNOWN] = "unknown", [NQ_CHECK_MATCH] = "match", [NQ_CHECK_MISMATCH] = "mismatch"};
  const nq_result *result = &report->result;
  printf("{\"n\":%d,\"count\":\"%s\",\"check\":\"%s\",\"engine\":\"%s\"", result->board.n, count,
         checks[result->check], result->engine);
  if (result->kernel) // a merge runs none
    printf(",\"kernel\":\"%s\",\"threads\":%d,\"seconds\":%.6f", result->kernel, result->threads,
           result->seconds);
  if (report->is_unique)
    printf(",\"all\":\"%s\",\"half_turn\":\"%" PRIu64 "\",\"quarter_turn\":\"%" PRIu64 "\"",
           DECIMAL(result->all), result->half_turn, result->quarter_turn);
  puts("}");
}

// The library itself notes a mismatch.
static void say_check(const nq_result *result) {
  if (result->check == NQ_CHECK_UNKNOWN)
    note("N=%d: there is no known value to check against", result->board.n);
  else if (result->check == NQ_CHECK_MATCH)
    note("N=%d matches the known value (%s)", result->board.n, result->source);
}

bool has_count(const count_report *report) {
  return report->status == NQ_OK || report->result.check == NQ_CHECK_MISMATCH;
}

exit_status report_count(const arguments *arguments, const count_report *report) {
  const nq_result *result = &report->result;
  const bool mismatch = result->check == NQ_CHECK_MISMATCH;
  if (!has_count(report)) return report_status(report->status, result->memory_bytes);
  if (mismatch && report->is_unique) return EXIT_CHECK_FAILED; // none follows from a wrong total

  const char *count = DECIMAL(result->count);
  if (option_text(arguments, &json_option))
    print_json(report, count);
  else if (report->in_range)
    printf("%d %s\n", result->board.n, count);
  else
    puts(count);

  const bool timed = option_text(arguments, &time_option);
  flush_output();
  if (timed || report->say_check) say_check(result);
  if (timed)
    note("N=%d took %.3f s (engine %s, kernel %s, %d thread%s)", result->board.n, result->seconds,
         result->engine, result->kernel, result->threads, result->threads == 1 ? "" : "s");
  return mismatch ? EXIT_CHECK_FAILED : EXIT_DONE;
}
