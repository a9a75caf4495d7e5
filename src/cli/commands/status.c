// nqueens status: says how far a saved count or table has come.
#include "cli/json_members.h"
#include "cli/outcome.h"
#include "cli/quoting.h"
#include "cli/settings.h"
#include "cli/unfinished_shards.h"
#include "cli/units.h"
#include "util/bits.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static void print_members(const nq_summary *summary, nq_machines machines,
                          const shard_list *shards) {
  json_integer("n", (uint64_t)summary->board.n);
  json_text("engine", summary->engine);
  json_text("scheme", summary->scheme);
  json_integer("tasks", summary->tasks);
  json_integer("tasks_done", summary->tasks_done);
  json_fraction("fraction", summary->fraction);
  if (summary->squares) {
    json_integer("squares", (uint64_t)summary->squares);
    json_integer("squares_done", (uint64_t)summary->squares_done);
  }
  json_seconds("core_seconds_spent", summary->core_seconds_spent);
  json_seconds("core_seconds_left", summary->core_seconds_left);
  if (summary->gpu_seconds_spent > 0) {
    json_seconds("gpu_seconds_spent", summary->gpu_seconds_spent);
    json_seconds("gpu_seconds_left", summary->gpu_seconds_left);
  }
  json_seconds("seconds_left", summary->seconds_left);
  json_integer("damaged_lines", summary->damaged_lines);
  if (shards->count) json_unfinished_shards(shards);
  json_board(&summary->board);
  json_begin_array("machines");
  for (size_t i = 0; i < machines.count; i++) {
    json_begin_object(NULL);
    json_machine(&machines.at[i]);
    json_end_object();
  }
  json_end_array();
}

static void print_time(const char *label, double core_seconds, double gpu_seconds) {
  if (core_seconds < 0)
    printf("%-11s unknown", label);
  else
    printf("%-11s %.2f core-hours (%s on one core)", label, core_seconds / 3600,
           duration_phrase(core_seconds).text);
  if (gpu_seconds > 0)
    printf(", and %.2f GPU-hours (%s on one GPU)", gpu_seconds / 3600,
           duration_phrase(gpu_seconds).text);
  putchar('\n');
}

// Several of a machine's setups may have the same GPUs, so take care to name those GPUs only once.
static void print_gpus(const nq_machine *machine) {
  for (size_t i = 0; i < machine->setup_count; i++) {
    const char *name = nq_gpu_of_setup(machine, i)->name;
    size_t first = 0;
    while (strcmp(nq_gpu_of_setup(machine, first)->name, name) != 0) first++;
    if (!*name || first < i) continue;
    fputs(", with ", stdout);
    print_plain_text(name);
  }
}

static void print_machine(const nq_machine *machine, int64_t now) {
  printf("machine     %7s by ", share_phrase(machine->fraction).text);
  print_plain_text(*machine->name ? machine->name : "(no name)");
  print_gpus(machine);
  const int64_t age = now - machine->last_date, TOLERANCE = 60;
  if (age < -TOLERANCE)
    printf(", last saved at an unknown time: its clock is at least %s ahead",
           duration_phrase((double)-age).text);
  else if (machine->last_date)
    printf(", last saved %s ago (%s)", duration_phrase((double)NQ_MAX(age, 0)).text,
           date_phrase(machine->last_date).text);
  putchar('\n');
}

static void print_text(const nq_summary *summary, nq_machines machines, const shard_list *shards) {
  printf("%-11s N=%d%s, engine %s, scheme %s\n", summary->squares ? "table" : "count",
         summary->board.n, is_empty_board(&summary->board) ? "" : " with queens or blocks",
         summary->engine, summary->scheme);
  printf("done        %s of the work, ", share_phrase(summary->fraction).text);
  if (summary->squares)
    printf("%d of %d squares\n", summary->squares_done, summary->squares);
  else
    printf("%" PRIu64 " of %" PRIu64 " tasks\n", summary->tasks_done, summary->tasks);
  print_time("spent", summary->core_seconds_spent, summary->gpu_seconds_spent);
  print_time("left", summary->core_seconds_left, summary->gpu_seconds_left);
  if (summary->seconds_left > 0)
    printf("time left   %s at the recent pace\n", duration_phrase(summary->seconds_left).text);
  else if (summary->seconds_left < 0)
    puts("time left   unknown: nothing was saved lately");
  const int64_t now = time(NULL);
  for (size_t i = 0; i < machines.count; i++) print_machine(&machines.at[i], now);
  if (shards->count) print_unfinished_line(shards);
}

// Most folders hold no table, so the library's note that it found none (NQ_INCOMPLETE) is left out.
static void print_cause(nq_status status, const char *text, void *context) {
  (void)context;
  if (status != NQ_INCOMPLETE) note("%s", text);
}

// Prints the status of the count, or of the table if there is no count. If the folders hold both,
// it calls itself to print the table after the count.
static nq_status print_survey(const arguments *arguments, nq_options options, shard_list *shards) {
  const bool json = option_text(arguments, &json_option);
  nq_summary summary = NQ_SUMMARY_INIT;
  nq_machines machines;
  nq_status status = nq_survey(arguments->operands, arguments->operand_count, &options, &summary,
                               shards->missing, &machines);
  if (status != NQ_OK && status != NQ_CHECK_FAILED) return status;
  if (json) json_begin_object(options.table ? "table" : NULL);
  if (!json && options.table) putchar('\n');
  (json ? print_members : print_text)(&summary, machines, shards);
  nq_machines_free(machines);
  if (!summary.squares) {
    options.table = true;
    options.note = print_cause;
    const nq_status of_table = print_survey(arguments, options, shards);
    if (status == NQ_OK && of_table != NQ_INCOMPLETE) status = of_table;
  }
  if (json) json_end_object();
  return status;
}

static exit_status run(const arguments *arguments) {
  shard_list *shards = read_shard_list(arguments);
  require_folders(arguments);
  nq_options options = read_settings(arguments);
  options.shards = shards->count;
  return report_status(print_survey(arguments, options, shards), 0);
}

const command status_command = {
    .name = "status",
    .operands = "DIR...",
    .summary = "Say how far a saved count or table has come, and on which machines",
    .options = (const option *const[]){&shards_option, &json_option, NULL},
    .most_operands = INT_MAX,
    .run = run,
};
