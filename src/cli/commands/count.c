// This folder has one file for each command, named after it. A file declares the command's options,
// calls the library and prints the answer. It exports only a `command`, which main.c lists.
//
// nqueens count: counts the solutions of one board, a range of sizes, or a file of boards.
#include "cli/board_input.h"
#include "cli/each_board.h"
#include "cli/outcome.h"
#include "cli/progress.h"
#include "cli/settings.h"

#include <stdio.h>

enum { LEAST_LONG_N = 13 }; // no engine needs an hour for a smaller board

static exit_status count_board(const arguments *arguments, const nq_board *board, bool in_range) {
  nq_options options = read_settings(arguments);
  read_saving(arguments, &options);
  if (options.save && in_range)
    fail(EXIT_BAD_INPUT, "--save takes one N, not the range '%s'", *arguments->operands);
  count_report report = {
      .result = NQ_RESULT_INIT, .is_unique = options.unique, .in_range = in_range};

  char label[16];
  snprintf(label, sizeof label, "N=%d", board->n);
  progress_display display;
  progress_begin(&display, arguments, label, &options);
  if (!options.save && !options.double_check && !in_range && board->n >= LEAST_LONG_N)
    suggest_saving_if_long(&display, arguments, &options);
  report.status = nq_count(board, &options, &report.result);
  report.say_check = progress_end(&display);

  if (report.status == NQ_STOPPED && options.save) leave_to_resume();
  if (report.status == NQ_SAVED && !options.prepare &&
      (report.say_check || option_text(arguments, &time_option))) {
    note("%s: %s %s finished; this run took %.3f s", label, shard_phrase(&options).text,
         options.chosen_shards ? "are" : "is", report.result.seconds);
    say_gpu_time(report.result.gpu, report.result.gpu_seconds);
  }
  return report_count(arguments, &report);
}

static exit_status run(const arguments *arguments) {
  if (option_text(arguments, &each_option)) return count_each_board(arguments);
  nq_board boards[NQ_MAX_N];
  bool is_range;
  const int count = read_boards(arguments, boards, &is_range);
  exit_status status = EXIT_DONE;
  for (int i = 0; i < count && status == EXIT_DONE; i++)
    status = count_board(arguments, &boards[i], is_range);
  return status;
}

const command count_command = {
    .name = "count",
    .operands = "[N | A..B]",
    .summary = "Count the solutions, and check the total against the known value",
    .options = (const option *const[]){BOARD_OPTIONS, &each_option, &unique_option, &engine_option,
                                       &scheme_option, &kernel_option, &threads_option,
                                       &memory_option, &time_option, &json_option, &progress_option,
                                       &no_progress_option, &double_check_option, &save_option,
                                       &shard_option, &prepare_option, &machine_option, NULL},
    .most_operands = 1,
    .explain = explain_engines,
    .run = run,
};
