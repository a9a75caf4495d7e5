// nqueens audit
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "cli/units.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

static const option sample_option = {"sample", "M",
                                     "M tasks, or all (default: ten minutes' worth)"};
static const option seed_option = {"seed", "S", "repeat an earlier sample (default: a random one)"};

static uint64_t read_sample_size(const arguments *arguments) {
  const char *text = option_text(arguments, &sample_option);
  if (!text) return 0;
  if (strcmp(text, "all") == 0) return UINT64_MAX;
  return parse_number(text, "--sample, unless it is 'all',", 1, UINT32_MAX);
}

static void print_findings(const nq_findings *findings) {
  printf("recounted   %" PRIu64 " of %" PRIu64 " saved tasks, with seed %" PRIu64 "\n",
         findings->recounted, findings->tasks_done, findings->seed);
  printf("covered     %s of the whole count's work\n", share_phrase(findings->fraction).text);
  printf("route       %s, kernel %s\n", findings->route, findings->kernel);
  printf("differing   %" PRIu64 "\n", findings->differing);
  flush_output();
}

static exit_status run(const arguments *arguments) {
  nq_options options = read_settings(arguments);
  const uint64_t seed = option_number(arguments, &seed_option, 0, UINT64_MAX, 0);
  if (option_text(arguments, &seed_option)) options.seed = &seed;
  options.sample = read_sample_size(arguments);
  require_folders(arguments);

  progress_display display;
  progress_begin(&display, arguments, "audit", &options);
  nq_findings findings = NQ_FINDINGS_INIT;
  const nq_status status =
      nq_audit(arguments->operands, arguments->operand_count, &options, &findings);
  progress_end(&display);
  if (findings.route) print_findings(&findings);
  return report_status(status, findings.memory_bytes);
}

const command audit_command = {
    .name = "audit",
    .operands = "DIR...",
    .summary = "Recount a sample of a saved count by another route",
    .options = (const option *const[]){&sample_option, &seed_option, &shard_option, &kernel_option,
                                       &threads_option, &memory_option, &progress_option,
                                       &no_progress_option, NULL},
    .most_operands = INT_MAX,
    .run = run,
};
