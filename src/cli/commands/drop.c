// nqueens drop: marks the records of a machine, a run or a file as ones to ignore.
#include "cli/outcome.h"
#include "cli/settings.h"

#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const option counted_by_option = {"counted-by", "NAME", "the machine, as `status` names it"};

static const option run_option = {"run", "NUMBER",
                                  "or one run, by the number that a dispute's message gives"};
static const option file_option = {"file", "FILE", "or the records in one of the folders' files"};

static uint32_t read_run(const arguments *arguments) {
  const char *text = option_text(arguments, &run_option);
  if (!text) return 0;
  const uint32_t run = (uint32_t)strtoul(text, NULL, 16);
  if (strlen(text) != 8 || text[strspn(text, "0123456789abcdefABCDEF")] || !run)
    fail(EXIT_BAD_INPUT,
         "--run must be the eight hexadecimal digits after run= in a header, not '%s'", text);
  return run;
}

static exit_status run(const arguments *arguments) {
  require_folders(arguments);
  nq_options options = read_settings(arguments);
  options.counted_by = option_name(arguments, &counted_by_option);
  options.run = read_run(arguments);
  options.file = option_name(arguments, &file_option);
  if (!!options.counted_by + !!options.run + !!options.file != 1)
    fail(EXIT_BAD_INPUT,
         "say what to drop, with one of --counted-by NAME, --run NUMBER and --file FILE");
  signal(SIGXFSZ, SIG_IGN); // so that a limit on file size is a failed write like any other
  uint64_t runs = 0;
  const nq_status status =
      nq_drop_machine(arguments->operands, arguments->operand_count, &options, &runs);
  if (status == NQ_OK && options.counted_by)
    note("dropped %" PRIu64 " run%s of %s; resume its count or audit to do those tasks again", runs,
         runs == 1 ? "" : "s", options.counted_by);
  else if (status == NQ_OK)
    note("dropped the records of that %s; resume its count or audit to do those tasks again",
         options.run ? "run" : "file");
  return report_status(status, 0);
}

const command drop_command = {
    .name = "drop",
    .operands = "DIR...",
    .summary = "Ignore the records of one machine, run or file, so those tasks are counted again",
    .options = (const option *const[]){&counted_by_option, &run_option, &file_option, NULL},
    .most_operands = INT_MAX,
    .run = run,
};
