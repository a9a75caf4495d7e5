#include "cli/each_board.h"

#include "cli/board_input.h"
#include "cli/outcome.h"
#include "cli/progress.h"
#include "cli/settings.h"
#include "cli/signals.h"
#include "util/bits.h"

#include <inttypes.h>
#include <stdio.h>

const option each_option = {"each", NULL, "print a count for every board in the file of --board"};

enum { BATCH_BOARDS = 4096 };

// The boards that have been read, and are yet to be counted.
typedef struct {
  const arguments *arguments;
  board_file file;
  nq_options options;
  progress_display display;
  size_t count;
  nq_board boards[BATCH_BOARDS];
  long lines[BATCH_BOARDS];
  uint64_t printed;
  double seconds;        // of the boards that were printed, added up
  uint64_t memory_bytes; // that the last board needed
} batch;

static batch pending;

static int print_result(size_t index, nq_status status, const nq_result *result, void *context) {
  batch *batch = context;
  const count_report report = {.status = status,
                               .result = *result,
                               .is_unique = batch->options.unique,
                               .line = batch->lines[index]};
  erase_progress_bar();
  if (has_answer(&report)) print_count(batch->arguments, &report);
  batch->printed++;
  batch->seconds += result->seconds;
  batch->memory_bytes = result->memory_bytes;
  if (status != NQ_OK && status != NQ_STOPPED)
    note("%s: line %ld: the counting ends at this board", batch->file.name, report.line);
  return 0;
}

// Flush on every poll, so that the counts of small boards do not wait for a large board after them.
static int flush_on_poll(void *context) {
  fflush(stdout);
  return ferror(stdout) || stop_was_signalled(context);
}

static void count_batch(void *context) {
  batch *batch = context;
  defer_stop_signals();
  const nq_status status =
      nq_count_each(batch->boards, batch->count, &batch->options, print_result, batch);
  batch->count = 0;
  erase_progress_bar();
  flush_output();
  if (status != NQ_OK) leave(report_status(status, batch->memory_bytes));
  obey_stop_signals_at_once();
}

static void refuse_other_modes(const arguments *arguments) {
  static const option *const others[] = {&save_option, &shard_option, &prepare_option,
                                         &machine_option, &double_check_option};
  for (size_t i = 0; i < NQ_LENGTH(others); i++)
    if (option_text(arguments, others[i]))
      fail(EXIT_BAD_INPUT, "--%s takes one board, so it cannot go with --each", others[i]->name);
}

exit_status count_each_board(const arguments *arguments) {
  batch *const batch = &pending;
  refuse_other_modes(arguments);
  batch->arguments = arguments;
  batch->options = read_settings(arguments);
  open_boards(&batch->file, arguments);
  batch->file.catch_up = count_batch;
  batch->file.context = batch;
  progress_begin(&batch->display, arguments, "this board", &batch->options);
  batch->options.stop = flush_on_poll;
  obey_stop_signals_at_once();

  for (nq_board board; next_board(&batch->file, &board);) {
    batch->boards[batch->count] = board;
    batch->lines[batch->count++] = batch->file.reader.line;
    if (batch->count == BATCH_BOARDS) count_batch(batch);
  }
  if (!batch->printed) note("%s: it holds no board", batch->file.name);
  if (option_text(arguments, &time_option))
    note("%" PRIu64 " board%s took %.3f s, added up", batch->printed,
         batch->printed == 1 ? "" : "s", batch->seconds);
  return EXIT_DONE;
}
