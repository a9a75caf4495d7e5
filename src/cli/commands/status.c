// nqueens status
#include "cli/outcome.h"
#include "cli/settings.h"
#include "cli/unfinished_shards.h"
#include "cli/units.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

static void print_json(const nq_summary *summary, const shard_list *shards) {
  char left[64] = "null";
  if (summary->core_seconds_left >= 0)
    snprintf(left, sizeof left, "%.6f", summary->core_seconds_left);
  printf("{\"n\":%d,\"engine\":\"%s\",\"scheme\":\"%s\",\"tasks\":%" PRIu64
         ",\"tasks_done\":%" PRIu64 ",\"fraction\":%.9f,\"core_seconds_spent\":%.6f,"
         "\"core_seconds_left\":%s,\"damaged_lines\":%" PRIu64,
         summary->board.n, summary->engine, summary->scheme, summary->tasks, summary->tasks_done,
         summary->fraction, summary->core_seconds_spent, left, summary->damaged_lines);
  if (shards->count) {
    putchar(',');
    print_unfinished_member(shards);
  }
  write_board_member(stdout, &summary->board);
  puts("}");
}

static void print_time(const char *label, double seconds) {
  if (seconds < 0)
    printf("%-11s unknown\n", label);
  else
    printf("%-11s %.2f core-hours (%s on one core)\n", label, seconds / 3600,
           duration_phrase(seconds).text);
}

static void print_text(const nq_summary *summary, const shard_list *shards) {
  printf("count       N=%d%s, engine %s, scheme %s\n", summary->board.n,
         is_empty_board(&summary->board) ? "" : " with queens or blocks", summary->engine,
         summary->scheme);
  printf("done        %s of the work, %" PRIu64 " of %" PRIu64 " tasks\n",
         share_phrase(summary->fraction).text, summary->tasks_done, summary->tasks);
  print_time("spent", summary->core_seconds_spent);
  print_time("left", summary->core_seconds_left);
  if (shards->count) print_unfinished_line(shards);
}

static exit_status run(const arguments *arguments) {
  shard_list *shards = read_shard_list(arguments);
  require_folders(arguments);
  nq_options options = read_settings(arguments);
  options.shards = shards->count;
  nq_summary summary = NQ_SUMMARY_INIT;
  const nq_status status = nq_summarize(arguments->operands, arguments->operand_count, &options,
                                        &summary, shards->missing);
  if (status == NQ_OK || status == NQ_CHECK_FAILED)
    (option_text(arguments, &json_option) ? print_json : print_text)(&summary, shards);
  return report_status(status, 0);
}

const command status_command = {
    .name = "status",
    .operands = "DIR...",
    .summary = "Say how far a saved count has come",
    .options = (const option *const[]){&shards_option, &json_option, NULL},
    .most_operands = INT_MAX,
    .run = run,
};
