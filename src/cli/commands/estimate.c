// nqueens estimate: projects the cost of a count or a table from a sample of its work.
#include "cli/board_input.h"
#include "cli/json_members.h"
#include "cli/outcome.h"
#include "cli/progress.h"
#include "cli/quoting.h"
#include "cli/settings.h"
#include "cli/units.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const option job_hours_option = {"job-hours", "H",
                                        "suggest a number of shards for jobs of that length"};
static const option row_option = {"row", "R",
                                  "for table --row R, or for a whole table if R is all"};

// Zero if the option was not given.
static double read_job_hours(const arguments *arguments) {
  const char *text = option_text(arguments, &job_hours_option);
  if (!text) return 0;
  char *end;
  const double hours = strtod(text, &end);
  if (*end || text[strspn(text, "0123456789.")] || !(hours > 0 && isfinite(hours)))
    fail(EXIT_BAD_INPUT, "--job-hours must be a number above zero, such as 12 or 0.5, not '%s'",
         text);
  return hours;
}

// Uses the longest time in the estimate's range, so that few jobs run out of time.
static int shards_for(const nq_estimate *e, double job_hours) {
  const double shards = ceil(e->wall_seconds * e->doubt / 3600 / job_hours);
  const double most = fmax(fmin((double)e->tasks, NQ_MAX_SHARDS), 1);
  if (shards > most)
    note("jobs will take longer than that: this count has at most %.0f shards", most);
  return (int)fmin(fmax(shards, 1), most);
}

static void print_json_range(const char *name, double seconds, double doubt) {
  json_begin_array(name);
  json_number(NULL, seconds / doubt);
  json_number(NULL, seconds * doubt);
  json_end_array();
}

static void print_json(const nq_board *board, const nq_estimate *e, double job_hours) {
  json_begin_object(NULL);
  json_integer("n", (uint64_t)board->n);
  json_text("engine", e->engine);
  json_text("kernel", e->kernel);
  json_integer("threads", (uint64_t)e->threads);
  json_integer("samples", e->samples);
  json_number("core_seconds", e->core_seconds);
  print_json_range("core_seconds_range", e->core_seconds, e->doubt);
  json_number("wall_seconds", e->wall_seconds);
  print_json_range("wall_seconds_range", e->wall_seconds, e->doubt);
  json_integer("memory_bytes", e->memory_bytes);
  json_number("solutions", e->solutions);
  json_number("solutions_error", e->solutions_error);
  json_gpu(e->gpu, e->gpu_seconds);
  if (*e->gpu) print_json_range("gpu_seconds_range", e->gpu_seconds, e->doubt);
  json_board(board);
  if (job_hours > 0) json_integer("shards", (uint64_t)shards_for(e, job_hours));
  json_end_object();
}

static phrase hours_phrase(double seconds) {
  phrase result;
  const double hours = seconds / 3600;
  snprintf(result.text, sizeof result.text,
           hours < 0.1  ? "%.4f"
           : hours < 10 ? "%.2f"
                        : "%.0f",
           hours);
  return result;
}

static void print_hours(const char *label, double seconds, double doubt) {
  printf("%-11s %s (%s to %s)\n", label, hours_phrase(seconds).text,
         hours_phrase(seconds / doubt).text, hours_phrase(seconds * doubt).text);
}

static void print_times(const nq_estimate *e) {
  printf("wall time   %s (%s to %s)\n", duration_phrase(e->wall_seconds).text,
         duration_phrase(e->wall_seconds / e->doubt).text,
         duration_phrase(e->wall_seconds * e->doubt).text);
  print_hours("core-hours", e->core_seconds, e->doubt);
  if (*e->gpu) print_hours("GPU-hours", e->gpu_seconds, e->doubt);
}

static void print_solutions(const nq_estimate *e) {
  if (e->solutions > 0)
    printf("solutions   about %.4g, with a standard error of %.2f%%\n", e->solutions,
           100 * e->solutions_error / e->solutions);
  else
    puts("solutions   none found by sampling");
}

static void print_text(const nq_board *board, const nq_estimate *e, double job_hours) {
  printf("N=%d, engine %s, kernel %s, %d thread%s; projected from %" PRIu64 " samples\n", board->n,
         e->engine, e->kernel, e->threads, e->threads == 1 ? "" : "s", e->samples);
  if (*e->gpu) {
    fputs("GPU         ", stdout);
    print_plain_text(e->gpu);
    putchar('\n');
  }
  if (e->core_seconds + e->gpu_seconds < 0.1)
    puts("wall time   under 0.1 s");
  else
    print_times(e);
  printf("memory      %s at most\n", size_phrase((double)e->memory_bytes).text);
  print_solutions(e);
  if (job_hours > 0)
    printf("shards      %d, for jobs of %g h with these threads\n", shards_for(e, job_hours),
           job_hours);
}

// The user counts rows from 1 at the bottom. Returns the row from 0 at the top, or NQ_ALL_ROWS.
static int read_row(const char *text, int n) {
  if (strcmp(text, "all") == 0) return NQ_ALL_ROWS;
  return n - (int)parse_number(text, "--row, unless it is all,", 1, (uint64_t)n);
}

static exit_status run(const arguments *arguments) {
  const nq_board board = read_board(arguments);
  nq_options options = read_settings(arguments);
  const double job_hours = read_job_hours(arguments);
  const char *row = option_text(arguments, &row_option);

  char label[32];
  snprintf(label, sizeof label, "N=%d, sampling", board.n);
  progress_display display;
  progress_begin(&display, arguments, label, &options);
  nq_estimate estimate = NQ_ESTIMATE_INIT;
  const nq_status status =
      row ? nq_estimate_table(&board, read_row(row, board.n), &options, &estimate)
          : nq_estimate_count(&board, &options, &estimate);
  progress_end(&display);
  if (status != NQ_OK) return report_status(status, estimate.memory_bytes);
  (option_text(arguments, &json_option) ? print_json : print_text)(&board, &estimate, job_hours);
  return EXIT_DONE;
}

const command estimate_command = {
    .name = "estimate",
    .operands = "[N]",
    .summary = "Project a count's time and memory, and roughly its solutions",
    .options = (const option *const[]){BOARD_OPTIONS, &engine_option, &scheme_option,
                                       &kernel_option, &threads_option, &memory_option, &row_option,
                                       &seconds_option, &job_hours_option, &json_option,
                                       &progress_option, &no_progress_option, NULL},
    .most_operands = 1,
    .explain = explain_engines,
    .run = run,
};
