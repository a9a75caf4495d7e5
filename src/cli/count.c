// nqueens count
#include "cli/board_input.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "cli/unique.h"

static void obtain_count(const arguments *arguments, count_report *report) {
  nq_options options = read_settings(arguments);
  progress_display display;
  progress_begin(&display, arguments, report->board.n, &options);
  report->status = nq_count(&report->board, &options, &report->result);
  report->say_check = progress_end(&display);
}

static exit_status count_board(const arguments *arguments, const nq_board *board, bool in_range) {
  const bool unique = unique_is_wanted(arguments, board);
  count_report report = {.board = *board, .result = NQ_RESULT_INIT, .in_range = in_range};
  obtain_count(arguments, &report);
  if (unique) make_unique(arguments, &report);
  return report_count(arguments, &report);
}

static exit_status run(const arguments *arguments) {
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
    .options =
        (const option *const[]){BOARD_OPTIONS, &unique_option, &engine_option, &kernel_option,
                                &threads_option, &memory_option, &time_option, &json_option,
                                &progress_option, &no_progress_option, NULL},
    .most_operands = 1,
    .explain = explain_engines,
    .run = run,
};
