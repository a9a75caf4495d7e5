// nqueens report: writes up the evidence for a saved count. Its two forms are in cli/report/.
#include "cli/report/forms.h"

#include "cli/outcome.h"
#include "cli/settings.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

static const option tasks_option = {"tasks", NULL, "write each task's number and result instead"};

static const option names_option = {"names", NULL,
                                    "name the machines on the page, in place of numbers"};

static int print_task(uint64_t task, nq_uint128 numerator, void *context) {
  (void)context;
  if (printf("%" PRIu64 " %s\n", task, DECIMAL(numerator)) < 0) flush_output();
  return 0;
}

static exit_status run(const arguments *arguments) {
  require_folders(arguments);
  const nq_options options = read_settings(arguments);
  const bool json = option_text(arguments, &json_option);
  if (option_text(arguments, &tasks_option)) {
    if (json) fail(EXIT_BAD_INPUT, "--tasks has one form, so that lists compare; leave out --json");
    return report_status(
        nq_list_tasks(arguments->operands, arguments->operand_count, &options, print_task, NULL),
        0);
  }
  nq_evidence *evidence;
  const nq_status status =
      nq_gather_evidence(arguments->operands, arguments->operand_count, &options, &evidence);
  if (evidence && json) print_evidence_json(evidence);
  if (evidence && !json) print_evidence_page(evidence, option_text(arguments, &names_option));
  nq_evidence_free(evidence);
  return report_status(status, 0);
}

const command report_command = {
    .name = "report",
    .operands = "DIR...",
    .summary = "Write up the evidence in the folders of a count and of its audits",
    .options =
        (const option *const[]){&json_option, &names_option, &tasks_option, &threads_option, NULL},
    .most_operands = INT_MAX,
    .run = run,
};
