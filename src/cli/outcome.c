#include "cli/outcome.h"

#include "cli/quoting.h"
#include "cli/settings.h"
#include "cli/units.h"
#include "formats/position.h"

#include <inttypes.h>
#include <stdio.h>

const option time_option = {"time", NULL, "say how long it took, and with what"};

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

const char *check_name(nq_check check) {
  static const char *const names[] = {
      [NQ_CHECK_UNKNOWN] = "unknown", [NQ_CHECK_MATCH] = "match", [NQ_CHECK_MISMATCH] = "mismatch"};
  return names[check];
}

void write_board_member(FILE *file, const nq_board *board) {
  if (is_empty_board(board)) return;
  const position position = position_of(board);
  for (int row = 0; row < board->n; row++) {
    char marks[NQ_MAX_N + 1] = "";
    for (int column = 0; column < board->n; column++)
      marks[column] = mark_of(&position, row, column);
    fprintf(file, "%s\"%s\"", row ? "," : ",\"board\":[", marks);
  }
  fputc(']', file);
}

void print_gpu_members(const char *gpu, double seconds) {
  if (!*gpu) return;
  fputs(",\"gpu\":", stdout);
  print_json_string(gpu);
  printf(",\"gpu_seconds\":%.6f", seconds);
}

void say_gpu_time(const char *gpu, double seconds) {
  if (*gpu) note("%s worked for %.3f s", gpu, seconds);
}

static void print_json(const count_report *report, const char *count) {
  const nq_result *result = &report->result;
  printf("{\"n\":%d,\"count\":\"%s\",\"check\":\"%s\",\"engine\":\"%s\"", result->board.n, count,
         check_name(result->check), result->engine);
  if (result->kernel) // a merge runs none
    printf(",\"kernel\":\"%s\",\"threads\":%d,\"seconds\":%.6f", result->kernel, result->threads,
           result->seconds);
  print_gpu_members(result->gpu, result->gpu_seconds);
  if (report->is_unique)
    printf(",\"all\":\"%s\",\"half_turn\":\"%" PRIu64 "\",\"quarter_turn\":\"%" PRIu64 "\"",
           DECIMAL(result->all), result->half_turn, result->quarter_turn);
  if (report->line) printf(",\"line\":%ld", report->line);
  write_board_member(stdout, &result->board);
  puts("}");
}

// The library itself notes a mismatch.
void say_check(int n, nq_check check, const char *source) {
  if (check == NQ_CHECK_UNKNOWN)
    note("N=%d: there is no known value to check against", n);
  else if (check == NQ_CHECK_MATCH)
    note("N=%d matches the known value (%s)", n, source);
}

bool has_count(const count_report *report) {
  return report->status == NQ_OK || report->result.check == NQ_CHECK_MISMATCH;
}

// No number of unique solutions follows from a wrong total.
bool has_answer(const count_report *report) {
  return report->status == NQ_OK || (has_count(report) && !report->is_unique);
}

void print_count(const arguments *arguments, const count_report *report) {
  const char *count = DECIMAL(report->result.count);
  if (option_text(arguments, &json_option))
    print_json(report, count);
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
