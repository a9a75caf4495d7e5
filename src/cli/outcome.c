#include "cli/outcome.h"

#include "cli/json_members.h"
#include "cli/settings.h"
#include "cli/units.h"

#include <stdio.h>

const option time_option = {"time", NULL, "say how long it took, and how it was counted"};

exit_status report_status(nq_status status, uint64_t memory_bytes) {
  switch (status) {
  case NQ_OK:
  case NQ_SAVED: return EXIT_DONE;
  case NQ_CHECK_FAILED: return EXIT_CHECK_FAILED;
  case NQ_BAD_ARGUMENT:
  case NQ_UNKNOWN_KERNEL: // only a GPU's name gets this far, and the library notes what is wrong
  case NQ_UNSUPPORTED_KERNEL:
  case NQ_UNKNOWN_SCHEME:
  case NQ_BAD_JOURNAL: return EXIT_BAD_INPUT;
  case NQ_INCOMPLETE: return EXIT_INCOMPLETE;
  case NQ_SYSTEM_ERROR: return EXIT_SYSTEM_ERROR;
  case NQ_MEMORY_LIMIT:
    note("%s: it needs at least %s (see --memory)", nq_status_text(status),
         size_phrase((double)memory_bytes).text);
    return EXIT_SYSTEM_ERROR;
  case NQ_OUT_OF_MEMORY:
    note("%s; a lower --memory makes a count use less", nq_status_text(status));
    return EXIT_SYSTEM_ERROR;
  case NQ_STOPPED: note("%s", nq_status_text(status)); return EXIT_INCOMPLETE;
  default: note("%s", nq_status_text(status)); return EXIT_BAD_INPUT;
  }
}

void leave_to_resume(void) {
  fail(EXIT_INCOMPLETE, "stopped; the finished tasks are saved, and the same command resumes");
}

void say_gpu_time(const char *gpu, double seconds) {
  if (*gpu) note("%s worked for %.3f s", gpu, seconds);
}

static void print_json(const count_report *report) {
  const nq_result *result = &report->result;
  json_begin_object(NULL);
  json_integer("n", (uint64_t)result->board.n);
  json_count("count", result->count);
  json_check(result->check);
  json_estimate_check(result->estimate_check);
  json_text("engine", result->engine);
  if (result->kernel) { // a merge uses no kernel
    json_text("kernel", result->kernel);
    json_integer("threads", (uint64_t)result->threads);
    json_seconds("seconds", result->seconds);
  }
  json_gpu(result->gpu, result->gpu_seconds);
  if (report->is_unique) {
    json_count("all", result->all);
    json_count("half_turn", (nq_uint128){.low = result->half_turn});
    json_count("quarter_turn", (nq_uint128){.low = result->quarter_turn});
  }
  if (report->line) json_integer("line", (uint64_t)report->line);
  json_board(&result->board);
  json_end_object();
}

// The library itself notes a mismatch.
void say_check(int n, nq_check check, const char *source) {
  if (check == NQ_CHECK_UNKNOWN)
    note("N=%d: there is no known value to check against", n);
  else if (check == NQ_CHECK_MATCH)
    note("N=%d matches the known value (%s)", n, source);
}

// A total that differs from the known value is still printed, but a number of unique solutions that
// was derived from it is not.
bool has_answer(const count_report *report) {
  return report->status == NQ_OK ||
         (report->result.check == NQ_CHECK_MISMATCH && !report->is_unique);
}

void print_count(const arguments *arguments, const count_report *report) {
  const char *count = DECIMAL(report->result.count);
  if (option_text(arguments, &json_option))
    print_json(report);
  else if (report->in_range)
    printf("%d %s\n", report->result.board.n, count);
  else
    puts(count);
}

exit_status report_count(const arguments *arguments, const count_report *report) {
  const nq_result *result = &report->result;
  if (!has_answer(report)) return report_status(report->status, result->memory_bytes);
  print_count(arguments, report);

  const bool timed = option_text(arguments, &time_option);
  flush_output();
  if (timed || report->say_check) say_check(result->board.n, result->check, result->source);
  if (timed)
    note("N=%d took %.3f s (engine %s, kernel %s, %d thread%s)", result->board.n, result->seconds,
         result->engine, result->kernel, result->threads, result->threads == 1 ? "" : "s");
  if (timed) say_gpu_time(result->gpu, result->gpu_seconds);
  return result->check == NQ_CHECK_MISMATCH ? EXIT_CHECK_FAILED : EXIT_DONE;
}
