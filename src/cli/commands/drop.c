// nqueens drop
#include "cli/outcome.h"
#include "cli/settings.h"

#include <inttypes.h>
#include <limits.h>
#include <signal.h>

static const option counted_by_option = {"counted-by", "NAME", "the machine, as `status` names it"};

static exit_status run(const arguments *arguments) {
  require_folders(arguments);
  nq_options options = read_settings(arguments);
  options.counted_by = option_name(arguments, &counted_by_option);
  if (!options.counted_by)
    fail(EXIT_BAD_INPUT, "say which machine to drop, with --counted-by NAME");
  signal(SIGXFSZ, SIG_IGN); // so that a limit on file size is a failed write like any other
  uint64_t runs = 0;
  const nq_status status =
      nq_drop_machine(arguments->operands, arguments->operand_count, &options, &runs);
  if (status == NQ_OK)
    note("dropped %" PRIu64 " run%s of %s; resume its count or audit to do those tasks again", runs,
         runs == 1 ? "" : "s", options.counted_by);
  return report_status(status, 0);
}

const command drop_command = {
    .name = "drop",
    .operands = "DIR...",
    .summary = "Set aside all that one machine counted, so that it is counted again",
    .options = (const option *const[]){&counted_by_option, NULL},
    .most_operands = INT_MAX,
    .run = run,
};
