// nqueens merge
#include "cli/journal_input.h"
#include "cli/settings.h"

#include <inttypes.h>
#include <limits.h>

static exit_status merge(const arguments *arguments, const journal *journal) {
  if (has_conflicts(journal)) return EXIT_CHECK_FAILED;
  const uint64_t missing = journal_missing(journal);
  if (missing) {
    note("no total yet: %" PRIu64 " of %" PRIu64 " tasks are missing; see `nqueens status`",
         missing, journal->plan.scheme.tasks);
    return EXIT_INCOMPLETE;
  }
  count_report report = {
      .board = journal->plan.scheme.board, .result = NQ_RESULT_INIT, .say_check = true};
  report.result.engine = journal->plan.engine->name;
  check_total(journal, journal->numerator, &report);
  return report_count(arguments, &report);
}

static exit_status run(const arguments *arguments) {
  journal journal;
  read_journal(&journal, arguments);
  const exit_status status = merge(arguments, &journal);
  journal_close(&journal);
  return status;
}

const command merge_command = {
    .name = "merge",
    .operands = "DIR...",
    .summary = "Add up a saved count, and check the total",
    .options = (const option *const[]){&json_option, NULL},
    .most_operands = INT_MAX,
    .run = run,
};
