// nqueens audit: recounts saved tasks, to find results that are wrong.
#include "cli/json.h"
#include "cli/outcome.h"
#include "cli/progress.h"
#include "cli/settings.h"
#include "cli/unfinished_shards.h"
#include "cli/units.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

static const option sample_option = {
    "sample", "M", "recount M tasks, or all (default: as many as fit --seconds, or ten minutes)"};
static const option seed_option = {"seed", "S",
                                   "repeat an earlier sample (default: the saved one, or random)"};

static const option counted_by_option = {"counted-by", "NAME",
                                         "only the tasks that this machine counted"};

static const option table_option = {"table", NULL,
                                    "audit the table, in a folder that holds a count too"};

static uint64_t read_sample_size(const arguments *arguments) {
  const char *text = option_text(arguments, &sample_option);
  if (!text) return 0;
  if (strcmp(text, "all") == 0) return UINT64_MAX;
  return parse_number(text, "--sample, unless it is 'all',", 1, UINT32_MAX);
}

static void print_text(const nq_findings *findings) {
  printf("recounted   %" PRIu64 " of %" PRIu64 " saved tasks, with seed %" PRIu64 "\n",
         findings->recounted, findings->tasks_done, findings->seed);
  printf("covered     %s of the whole count's work\n", share_phrase(findings->fraction).text);
  printf("route       %s, kernel %s\n", findings->route, findings->kernel);
  printf("differing   %" PRIu64 "\n", findings->differing);
  if (findings->earlier)
    printf("earlier     %" PRIu64 " of the recounts are from saved audits\n", findings->earlier);
}

static void print_json(const nq_findings *findings) {
  json_begin_object(NULL);
  json_integer("recounted", findings->recounted);
  json_integer("earlier", findings->earlier);
  json_integer("tasks_done", findings->tasks_done);
  json_count("seed", (nq_uint128){.low = findings->seed});
  json_fraction("fraction", findings->fraction);
  json_text("route", findings->route);
  json_text("kernel", findings->kernel);
  json_integer("differing", findings->differing);
  json_integer("conflicts", findings->conflicts);
  json_integer("disputed", findings->disputed);
  json_end_object();
}

static exit_status list_shards(const arguments *arguments, nq_options options, shard_list *shards) {
  if (options.shards) fail(EXIT_BAD_INPUT, "--shards lists all the shards; leave out --shard");
  options.shards = shards->count;
  const nq_status status =
      nq_audit_shards(arguments->operands, arguments->operand_count, &options, shards->missing);
  if (status != NQ_OK) return report_status(status, 0);
  if (option_text(arguments, &json_option)) {
    json_begin_object(NULL);
    json_unfinished_shards(shards);
    json_end_object();
  } else {
    print_unfinished_line(shards);
  }
  return EXIT_DONE;
}

static exit_status audit(const arguments *arguments, nq_options options) {
  progress_display display;
  progress_begin(&display, arguments, "audit", &options);
  nq_findings findings = NQ_FINDINGS_INIT;
  const nq_status status =
      nq_audit(arguments->operands, arguments->operand_count, &options, &findings);
  progress_end(&display);
  if (findings.route) (option_text(arguments, &json_option) ? print_json : print_text)(&findings);
  flush_output();
  if (status == NQ_STOPPED && options.save) leave_to_resume();
  return report_status(status, findings.memory_bytes);
}

static exit_status run(const arguments *arguments) {
  nq_options options = read_settings(arguments);
  const uint64_t seed = option_number(arguments, &seed_option, 0, UINT64_MAX, 0);
  if (option_text(arguments, &seed_option)) options.seed = &seed;
  options.sample = read_sample_size(arguments);
  options.counted_by = option_name(arguments, &counted_by_option);
  options.table = option_text(arguments, &table_option) != NULL;
  read_folder_to_save(arguments, &options);
  require_folders(arguments);
  shard_list *shards = read_shard_list(arguments);
  return shards->count ? list_shards(arguments, options, shards) : audit(arguments, options);
}

const command audit_command = {
    .name = "audit",
    .operands = "DIR...",
    .summary = "Recount a sample of a saved count or table, to find wrong results",
    .options =
        (const option *const[]){&sample_option, &seconds_option, &seed_option, &counted_by_option,
                                &table_option, &save_option, &machine_option, &shard_option,
                                &shards_option, &kernel_option, &threads_option, &memory_option,
                                &json_option, &progress_option, &no_progress_option, NULL},
    .most_operands = INT_MAX,
    .run = run,
};
