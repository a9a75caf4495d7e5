// nqueens count
#include "cli/board_input.h"
#include "cli/counting.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/save.h"
#include "cli/settings.h"
#include "cli/unique.h"

static exit_status count_board(const arguments *arguments, const nq_board *board, bool in_range) {
  const bool unique = unique_is_wanted(arguments, board);
  count_report report = {.board = *board, .result = NQ_RESULT_INIT, .in_range = in_range};
  if (option_text(arguments, &double_check_option))
    count_twice(arguments, &report);
  else if (!wants_saving(arguments))
    count_once(arguments, read_settings(arguments), &report);
  else if (!count_and_save(arguments, &report))
    return EXIT_DONE;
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
                                &progress_option, &no_progress_option, &double_check_option,
                                &save_option, &shard_option, &prepare_option, NULL},
    .most_operands = 1,
    .explain = explain_engines,
    .run = run,
};
