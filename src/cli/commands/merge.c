// nqueens merge: adds up the results in a count's journals.
#include "cli/outcome.h"
#include "cli/settings.h"

#include <limits.h>

static exit_status run(const arguments *arguments) {
  require_folders(arguments);
  const nq_options options = read_settings(arguments);
  count_report report = {.result = NQ_RESULT_INIT, .say_check = true};
  report.status = nq_merge(arguments->operands, arguments->operand_count, &options, &report.result);
  return report_count(arguments, &report);
}

const command merge_command = {
    .name = "merge",
    .operands = "DIR...",
    .summary = "Add up a saved count, and check the total",
    .options = (const option *const[]){&json_option, &threads_option, NULL},
    .most_operands = INT_MAX,
    .run = run,
};
